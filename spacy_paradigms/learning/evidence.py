"""Making an extractor's lexemes agree with what the input says, which is always true."""

from collections import Counter
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from ..core.arrays import NONE, Ints, group_best, joint, number, run_starts, tally
from ..core.letters import Letters
from ..core.records import Given, Lexemes, Vocabulary
from ..core.words import key
from .splitting import split, split_lone_forms

FAR_COMMONER = 10  # times as frequent


def settle(vocabulary: Vocabulary, found: Lexemes) -> Lexemes:
    """Give every form its rows, and every row its split, in the order that `Lexemes` promises."""
    left_out = np.flatnonzero(np.bincount(found.form, minlength=len(vocabulary.forms)) == 0)
    lexeme, taken = number(found.lexeme)
    alone = Lexemes.of(left_out, len(taken) + np.arange(len(left_out)))
    lexemes = _ranked(replace(found, lexeme=lexeme).join(alone))
    lexemes = split(vocabulary, _renumbered(lexemes))
    if live := vocabulary.live_analyses():
        lexemes = split(vocabulary, _renumbered(_obey(vocabulary, live, lexemes)))
        lexemes = split_lone_forms(vocabulary, lexemes)
    return _renumbered(_ranked(_merge_repeats(vocabulary, lexemes)))


def regrouped(vocabulary: Vocabulary, settled: Lexemes, lexeme: Ints) -> Lexemes:
    """Settled rows in other lexemes, numbered without gaps. Those that changed are split anew."""
    kept = tally(joint(settled.lexeme, lexeme))
    changed = kept < np.maximum(tally(settled.lexeme), tally(lexeme))
    changed &= ~vocabulary.gives_split[settled.given]
    start, irregular = np.where(changed, NONE, settled.start), settled.irregular & ~changed
    lexemes = split(vocabulary, replace(settled, lexeme=lexeme, start=start, irregular=irregular))
    return _ranked(_merge_repeats(vocabulary, split_lone_forms(vocabulary, lexemes)))


def _obey(vocabulary: Vocabulary, live: dict[int, int], learned: Lexemes) -> Lexemes:
    """Put each form where its statements say, and let the forms grouped with it follow."""
    index = {form: i for i, form in enumerate(vocabulary.forms)}
    statements = [vocabulary.given[i] for i in live]
    form = np.array([index[said.form] for said in statements])
    lexeme = _name_lexemes(statements) + learned.lexeme.max() + 1
    times = np.maximum(list(live.values()), 1)
    start, end = np.array([(said.start, said.end) for said in statements]).T
    stated = Lexemes.of(form, lexeme, start, end, score=times / np.bincount(form, times)[form])
    stated = replace(stated, given=np.array(list(live), np.int32))

    # A leader is a form whose lexeme is known. A corrected lemma may instead be taking its form
    # out of the wrong lexeme: it leads if it is another form of the stem, or if most forms agree.
    first = learned.take(run_starts(learned.form))
    home = first.lexeme
    majority = 2 * tally(joint(home[form], lexeme)) > np.bincount(home)[home[form]]
    leads = majority | [
        said.confirms
        or not (said.corrected and said.lemma)
        or (
            (lemma := key(said.lemma, vocabulary.lang)) != said.form
            and lemma.startswith(said.form[first.start[i] : first.end[i]])
        )
        for said, i in zip(statements, form.tolist(), strict=True)
    ]
    leaders = _ranked(stated.take(leads))
    leaders = leaders.take(run_starts(leaders.form))
    known = np.full(len(index), NONE)
    known[leaders.form] = leaders.lexeme
    is_stated = np.bincount(form, minlength=len(index)) > 0
    lemmas = {said.lemma: its for said, its in zip(statements, lexeme.tolist(), strict=True)}
    for lemma, its in lemmas.items():
        lemma_form = index.get(key(lemma, vocabulary.lang))
        if lemma_form is not None and not is_stated[lemma_form]:
            known[lemma_form] = its

    rest = learned.take(~is_stated[learned.form])
    leader = _nearest_leader(vocabulary.letters, rest, np.flatnonzero(known >= 0), home)
    # A likeness to `niego` does not make the far commoner `nie` a form of `on`. Nor does the
    # correction of `jumta` to `jumts` take `jums` along, which lacks the stem that those share.
    strays, stem = np.zeros(len(index), bool), np.zeros(len(index), int)
    for said, i in zip(statements, form.tolist(), strict=True):
        shared = len(commonprefix([key(said.lemma or said.form, vocabulary.lang), said.form]))
        strays[i], stem[i] = not shared, shared * (said.corrected and not said.confirms)
    unlike = strays[leader] | (vocabulary.unmarked.common_prefix(rest.form, leader) < stem[leader])
    counts = vocabulary.counts
    follows = (leader != NONE) & ~(unlike & (counts[rest.form] > FAR_COMMONER * counts[leader]))
    return stated.join(
        replace(
            rest,
            lexeme=np.where(follows, known[leader], rest.lexeme),
            start=np.where(follows, NONE, rest.start),
            irregular=rest.irregular & ~follows,
        )
    )


def _name_lexemes(statements: list[Given]) -> Ints:
    """Number the lexemes that statements name: by id and lemma, or else by stem."""

    def stem(said: Given) -> str:
        return said.form[said.start : said.end] if said.start != NONE else ""

    # A statement that gives only part of a name borrows the rest from those that give more.
    both = Counter((said.lexeme, said.lemma) for said in statements if said.lexeme and said.lemma)
    fuller = {}
    for (lexeme, lemma), _ in reversed(both.most_common()):
        fuller[lexeme, ""] = fuller["", lemma] = lexeme, lemma
    names = [fuller.get((s.lexeme, s.lemma), (s.lexeme, s.lemma)) for s in statements]
    by_stem = {stem(s): name for s, name in zip(statements, names, strict=True) if any(name)}
    by_stem.pop("", None)

    numbers: dict[object, int] = {}
    return np.array(
        [
            numbers.setdefault(
                name if any(name) else by_stem.get(stem(said), stem(said) or (said.form,)),
                len(numbers),
            )
            for said, name in zip(statements, names, strict=True)
        ]
    )


def _nearest_leader(letters: Letters, rows: Lexemes, leaders: Ints, home: Ints) -> Ints:
    """For each row, the leader in its lexeme that begins most like its form, or NONE."""
    if not len(leaders):
        return np.full(len(rows.form), NONE)
    leaders = leaders[np.argsort(home[leaders], kind="stable")]
    after = np.searchsorted(joint(home[leaders], leaders), joint(rows.lexeme, rows.form))
    sides = leaders[np.clip([after, after - 1], 0, len(leaders) - 1)]
    likeness = np.array([letters.common_prefix(rows.form, side) for side in sides])
    likeness[home[sides] != rows.lexeme] = NONE
    return np.where(likeness.max(axis=0) == NONE, NONE, np.choose(likeness.argmax(axis=0), sides))


def _merge_repeats(vocabulary: Vocabulary, lexemes: Lexemes) -> Lexemes:
    """Rows that agree in form, lexeme and split are one analysis, under the fullest statement."""
    member, _ = number(joint(lexemes.form, lexemes.lexeme))
    analysis, examples = number(joint(member, lexemes.start << 16 | lexemes.end))
    has_lemma = np.array([bool(said.lemma) for said in vocabulary.given] + [False])
    rows = group_best(analysis, has_lemma[lexemes.given] + lexemes.score, len(examples))
    score = np.minimum(np.bincount(analysis, lexemes.score), 1).astype(np.float32)
    return replace(lexemes.take(rows), score=score)


def _ranked(lexemes: Lexemes) -> Lexemes:
    return lexemes.take(np.argsort(2.0 * lexemes.form - lexemes.score, kind="stable"))


def _renumbered(lexemes: Lexemes) -> Lexemes:
    return replace(lexemes, lexeme=number(lexemes.lexeme)[0])

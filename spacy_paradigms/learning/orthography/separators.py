"""Endings that are written after a separator: `Ankara'da`, `NATO-nak`, `EU:ssa`, `1990-ben`."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import NONE, Ints, number, run_starts
from ...core.lexicon import Lexicon
from ...core.records import Lexemes, Vocabulary
from ...core.threads import stacked
from ...core.words import key, last_part, respell, takes_ending
from ..editing import with_rows
from .aside import only, stated_forms
from .capitals import hides_capitals

SHORTEST_HEAD, LONGEST_ENDING = 3, 6  # letters, when searching whole words for endings
LEAST_HEADS, LEAST_HEADS_SHARE = 3, 0.001  # of the forms: how many an ending must be added to
BOUND = 2  # times as frequent on words as alone; the `up` of `setup` and `set-up` is not
HEADS_PER_ENDING = 1.5  # where a separator marks endings; French `l'` has far more tails than heads
INSIDE_HEADS = 0.15  # a separator that more of the heads hold too is a letter: K'iche' `k'ab'aj`
CONTRACTION = 10  # times as frequent as its head: `didn't` is no form of `didn`


@dataclass(frozen=True)
class DetachedForms:
    """Forms that are set aside because they are a head, a separator and an ending."""

    whole: Vocabulary
    rest: Vocabulary
    endings: list[str]  # each with its separator
    heads: dict[int, str]  # by form set aside: the key of what stands before its ending

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "DetachedForms":
        parts = {
            form: last_part(text)
            for form, text in enumerate(vocabulary.forms)
            if not text.isalpha()
        }
        parts = {form: (head, tail) for form, (head, tail) in parts.items() if head}
        endings = _endings(vocabulary, parts)
        stated = stated_forms(vocabulary)
        heads = {
            form: head
            for form, (head, tail) in parts.items()
            if tail in endings and not stated[form] and takes_ending(vocabulary.spelled[form])
        }
        if len(heads) == len(vocabulary.forms):
            heads = {}
        kept = np.delete(np.arange(len(vocabulary.forms)), list(heads))
        return cls(vocabulary, only(vocabulary, kept, vocabulary.counts), sorted(endings), heads)

    def put_back(self, lexicon: Lexicon) -> Lexicon:
        """Split each form at its separator, and put it with its head. It adds no cell.

        A name must be its lexeme's base form. Where its lexeme has cut it (`mı-sır`) or has
        another lemma, the forms with endings make a lexeme of their own.
        """
        lexicon = replace(lexicon, detached_endings=self.endings)
        if not self.heads:
            return lexicon
        best = np.flatnonzero(run_starts(lexicon.rows.form)).tolist()
        row_of = dict(zip(self.rest.forms, best, strict=True))
        known = {**lexicon.lemmas, **lexicon.given_lemmas}
        is_bare = (lexicon.rows.start == 0) & (lexicon.suffix == 0)
        any_may_be_name = hides_capitals(self.whole)
        lexeme_of: dict[str, int] = {}
        lemmas, unused = {}, len(lexicon.paradigm_of)
        for form in sorted(self.heads, key=lambda form: -self.whole.counts[form]):
            if (head := self.heads[form]) in lexeme_of:
                continue
            spelling = respell(last_part(self.whole.spelled[form])[0] or head)
            if (row := row_of.get(head)) is not None:
                lexeme = lexeme_of[head] = int(lexicon.rows.lexeme[row])
                is_name = any_may_be_name or not spelling.islower()
                if not is_name or lexicon.rows.given[row] != NONE:
                    continue
                if key(known.get(lexeme, ""), self.whole.lang) == head:
                    continue
                if is_bare[row] and lexeme not in known:
                    known[lexeme] = lemmas[lexeme] = self.rest.spelled[lexicon.rows.form[row]]
                    continue
            lexeme_of[head], lemmas[unused] = unused, spelling
            unused += 1

        heads = self.heads.values()
        lexemes, ends = [lexeme_of[head] for head in heads], [len(head) for head in heads]
        added = replace(
            Lexemes.of(list(self.heads), lexemes, 0, ends), irregular=np.ones(len(ends), bool)
        )
        kept = np.delete(np.arange(len(self.whole.forms)), list(self.heads))
        rows = replace(lexicon.rows, form=kept[lexicon.rows.form])
        return with_rows(lexicon, self.whole, rows.join(added), lemmas)


def _endings(vocabulary: Vocabulary, parts: dict[int, tuple[str, str]]) -> set[str]:
    """The endings, with their separators, from the head and tail of each form that has one.

    A hyphen or a colon may stand before any ending of the language. An apostrophe may be a letter
    (Ukrainian `сім'я`), so the forms must show that it marks endings.
    """
    suffixes = _productive_suffixes(vocabulary)
    endings = {separator + suffix for separator in "-:" for suffix in suffixes}
    count = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True)) if parts else {}
    heads_of = defaultdict(list)
    for head, tail in parts.values():
        heads_of[tail].append(head)
    for separator in "':":
        tails = {tail: heads for tail, heads in heads_of.items() if tail[0] == separator}
        heads = set().union(*tails.values())
        is_letter = sum(separator in head for head in heads) > INSIDE_HEADS * len(heads)
        if len(heads) > HEADS_PER_ENDING * len(tails) and not is_letter:
            endings |= {tail for tail, its in tails.items() if len(its) > 1}
            endings |= {separator + suffix for suffix in suffixes}

    contracted: Counter[str] = Counter()  # occurrences, less those of the tail's other forms
    for head, tail in parts.values():
        uses = count[head + tail]
        contracted[tail] += uses if uses > CONTRACTION * (count.get(head, 0) + 1) else -uses
    endings -= {tail for tail, balance in contracted.items() if balance > 0 and tail[0] == "'"}

    taught: Counter[str] = Counter()
    for form, lemma in {(said.form, said.lemma) for said in vocabulary.given if said.lemma}:
        head, tail = last_part(form)
        if head:
            taught[tail] += 1 if key(lemma, vocabulary.lang) == head else -1
    return {tail for tail in endings.union(taught) if taught[tail] + (tail in endings) > 0}


def _productive_suffixes(vocabulary: Vocabulary) -> list[str]:
    """What makes one form of another in many cases, and is seldom a word itself: `ben`, `nak`."""
    letters, counts = vocabulary.letters, np.append(vocabulary.counts.clip(1), [0])
    by_key = vocabulary.by_key

    def with_head(size: int) -> dict[str, Ints]:
        form = np.flatnonzero(letters.lengths >= SHORTEST_HEAD + size)
        form = form[by_key.find(letters.piece(form, 0, letters.lengths[form] - size)) != NONE]
        return {"form": form, "end": letters.lengths[form] - size}

    sizes = range(1, LONGEST_ENDING + 1)
    form, end = stacked(with_head, sizes, len(sizes) * len(vocabulary.forms)).values()
    prints = letters.piece(form, end, letters.lengths[form])
    suffix, example = number(prints)
    alone: Ints = counts[by_key.find(prints[example])]
    productive = np.bincount(suffix) >= max(LEAST_HEADS, LEAST_HEADS_SHARE * len(vocabulary.forms))
    example = example[productive & (np.bincount(suffix, counts[form]) >= BOUND * alone)]
    cuts = zip(form[example].tolist(), end[example].tolist(), strict=True)
    return [
        text for its, cut in cuts if not last_part("x" + (text := vocabulary.forms[its][cut:]))[0]
    ]

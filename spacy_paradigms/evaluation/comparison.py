"""Comparing a table's answers with gold ones, for each kind of answer that the gold has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..core.arrays import NONE, Bools
from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.words import key, respell
from ..table import Analysis, Table
from ..table.packing import FIELDS, unpack
from . import scores, soundness
from .completion import completions
from .gold import Gold, read_gold

PARTS = ("learned", "given")

_SHOWN_FORMS = 8


class Mistake(NamedTuple):
    word: str
    found: str
    expected: str


@dataclass
class Result:
    """How one kind of answer did, apart for the items whose answer the table was given."""

    unit: str  # what an item is
    counts: dict[str, int] = field(default_factory=dict)  # of items, by part
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # by part that has items
    mistakes: list[Mistake] = field(default_factory=list)  # on learned items, worst first


class Row(NamedTuple):
    """A gold statement, the table's first analysis of its word, and what the table was told."""

    said: Given
    word: str
    found: Analysis
    told: Sequence[Given]


def evaluate(
    table: Table,
    gold: str | Path,
    *,
    errors: int = 10,
    pos: str | Collection[str] = (),
    columns: str | Sequence[str] = (),
    encoding: str | None = None,
) -> dict[str, dict]:
    """Score a table against a gold file. The answer is what `evaluate --json` prints."""
    return as_dict(compare_with_file(table, gold, errors, pos, columns, encoding))


def compare_with_file(
    table: Table,
    gold: str | Path,
    errors: int,
    pos: str | Collection[str],
    columns: str | Sequence[str],
    encoding: str | None,
) -> dict[str, Result]:
    if not isinstance(table, Table):
        raise ParadigmsError(
            f"Expected a Table, not {type(table).__name__}. "
            'That of a pipeline is nlp.get_pipe("paradigms").table.'
        )
    if errors < 0:
        raise ParadigmsError(f"--errors must be a whole number from 0 up, not {errors}.")
    tags = (pos if isinstance(pos, str) else " ".join(pos)).upper().replace(",", " ").split()
    return compare(table, read_gold(gold, table.lang, encoding, tags, columns=columns), errors)


def as_dict(results: dict[str, Result]) -> dict[str, dict]:
    found: dict[str, dict] = {"learned": {}, "given": {}, "counts": {}, "errors": {}}
    for kind, result in results.items():
        for part, values in result.scores.items():
            found[part].update(values)
        found["counts"][kind] = {"unit": result.unit, "learned": 0, "given": 0, **result.counts}
        found["errors"][kind] = [mistake._asdict() for mistake in result.mistakes]
    return found


def compare(table: Table, gold: Gold, worst: int = 10) -> dict[str, Result]:
    """The result for each kind of answer that the gold has, with so many of its mistakes."""
    rows, lang = _rows(table, gold.statements), table.lang
    split = [row for row in rows if row.said.start != NONE]
    lemmatized = [row for row in rows if row.said.lemma]
    grouped = [row for row in rows if gold_lexeme(row.said, lang)]
    classified = [row for row in rows if row.said.paradigm]
    results = {}
    if split:
        results["split"] = _splits(split, lang, worst)
    if grouped:
        results["lexeme"] = _lexemes(grouped, lang, worst)
    if classified:
        results["paradigm"] = _paradigms(classified, lang, worst)
    if lemmatized:
        results["base_form"] = _base_forms(lemmatized, lang, gold.running_text, worst)
    if grouped and not gold.running_text:
        results["completion"] = _completion(table, grouped, worst)
    if gold.running_text and any(row.said.pos for row in rows):
        results |= _soundness(rows, lang)
    return {kind: result for kind, result in results.items() if result.scores}


def _rows(table: Table, statements: Sequence[Given]) -> list[Row]:
    told = defaultdict(list)
    for said in table.vocabulary().given:
        if not said.is_anchor:
            told[said.form].append(said)
    words = [said.spelling or respell(said.form) for said in statements]
    rows = []
    for said, word, packed in zip(statements, words, table.pack(words), strict=True):
        [found] = unpack(word, packed[:FIELDS])
        # A word in capitals may stand for a stored form with accents, and get its given answer.
        stored = key("".join(found[:3]), table.lang) if told else ""
        rows.append(Row(said, word, found, told.get(stored, ())))
    return sorted(rows, key=lambda row: -row.said.times)


def _splits(rows: list[Row], lang: str, worst: int) -> Result:
    def cut(*parts: str) -> str:
        return "-".join(filter(None, parts))

    def gold(row: Row) -> tuple[str, str]:
        form, start, end = row.said[:3]
        return form[start:end], respell(cut(form[:start], form[start:end], form[end:]))

    items = [
        _Answer(
            Mistake(its[0].word, cut(*its[0].found[:3]), " or ".join(expected.values())),
            right=key(its[0].found.stem, lang) in expected,
            given=any(said.start != NONE for said in its[0].told),
        )
        for its in _grouped(rows, lambda row: row.said.form)
        for expected in [dict(map(gold, its))]
    ]
    return _accuracy("split_acc", "forms", items, worst)


def _base_forms(rows: list[Row], lang: str, running_text: bool, worst: int) -> Result:
    items = []
    for its in ([row] for row in rows) if running_text else _grouped(rows, lambda r: r.said.form):
        said, word, found, told = its[0]
        lemmas = dict.fromkeys(row.said.lemma for row in its)
        if running_text:
            right = found.base_form in lemmas
        else:
            right = any(key(found.base_form, lang) == key(lemma, lang) for lemma in lemmas)
        mistake = Mistake(word, found.base_form, " or ".join(lemmas))
        given = any(statement.lemma for statement in told)
        items.append(_Answer(mistake, right, given, said.times if running_text else 1))
    return _accuracy("base_form_acc", "tokens" if running_text else "forms", items, worst)


class _Answer(NamedTuple):
    if_wrong: Mistake
    right: bool
    given: bool
    weight: int = 1


def _accuracy(name: str, unit: str, items: list[_Answer], worst: int) -> Result:
    mistakes = [item.if_wrong for item in items if not (item.right or item.given)]
    result = Result(unit, mistakes=list(dict.fromkeys(mistakes))[:worst])
    right, given, weight = np.array([item[1:] for item in items]).T
    for part, chosen in _parts(given > 0):
        result.counts[part] = int(weight[chosen].sum())
        result.scores[part] = {name: float(np.average(right[chosen], weights=weight[chosen]))}
    return result


def _lexemes(rows: list[Row], lang: str, worst: int) -> Result:
    form = _numbers(row.said.form for row in rows)
    lexeme = _numbers(gold_lexeme(row.said, lang) for row in rows)
    firsts = [rows[place] for place in np.unique(form, return_index=True)[1]]
    # Guesses that join no known lexeme belong together if they have one base form.
    found = _numbers(
        key(row.found.base_form, lang) if row.found.lexeme is None else row.found.lexeme
        for row in firsts
    )
    given = np.array([any(gold_lexeme(said, lang) for said in row.told) for row in firsts])
    precisions, recalls = scores.form_scores(form, lexeme, found)
    covered, memberships = scores.best_match(form, lexeme, found)

    result = Result("forms")
    for part, chosen in _parts(given):
        precision, recall = float(precisions[chosen].mean()), float(recalls[chosen].mean())
        result.counts[part] = int(chosen.sum())
        result.scores[part] = {
            "lexeme_p": precision,
            "lexeme_r": recall,
            "lexeme_f": scores.f_score(precision, recall),
            "best_match_f1": scores.match_f1(covered[chosen], memberships[chosen]),
        }

    def listed(forms: Iterable[int]) -> str:
        return _listed([firsts[place].word for place in forms])

    # A found lexeme is as bad as all that its forms lose, and is shown by the form that loses most.
    loss = np.where(given, 0, 2 - precisions - recalls)
    losses = np.bincount(found, loss)
    for group in np.argsort(-losses, kind="stable")[: min(worst, np.count_nonzero(losses))]:
        members = np.flatnonzero(found == group)
        loser = members[loss[members].argmax()]
        companions = np.unique(form[np.isin(lexeme, lexeme[form == loser])])
        result.mistakes.append(Mistake(firsts[loser].word, listed(members), listed(companions)))
    return result


def _paradigms(rows: list[Row], lang: str, worst: int) -> Result:
    def member(row: Row) -> Hashable:
        return gold_lexeme(row.said, lang) or row.said.form, row.said.paradigm

    lexemes = _grouped(rows, member)
    gold = np.array([its[0].said.paradigm for its in lexemes], object)
    votes = (Counter(row.found.paradigm for row in its) for its in lexemes)
    found = np.array([its.most_common(1)[0][0] for its in votes], object)
    given = np.array([any(said.paradigm for row in its for said in row.told) for its in lexemes])

    result = Result("lexemes")
    for part, chosen in _parts(given):
        jaccard, rand = scores.pair_scores(gold[chosen], found[chosen])
        result.counts[part] = int(chosen.sum())
        *_, class_f = scores.class_scores(gold[chosen], found[chosen])
        result.scores[part] = {"jaccard": jaccard, "rand": rand, "class_f": class_f}

    # A class and a paradigm that are each other's largest overlap agree. Other overlaps are errors.
    overlaps = _grouped(np.flatnonzero(~given), lambda place: (gold[place], found[place]))
    classes, paradigms = set(), set()
    for places in sorted(overlaps, key=len, reverse=True):
        expected, label = gold[places[0]], found[places[0]]
        if (expected in classes or label in paradigms) and len(result.mistakes) < worst:
            words = _listed([lexemes[place][0].word for place in places])
            result.mistakes.append(Mistake(words, label, expected))
        classes.add(expected)
        paradigms.add(label)
    return result


def _completion(table: Table, rows: list[Row], worst: int) -> Result:
    lexemes = _grouped(rows, lambda row: gold_lexeme(row.said, table.lang))
    found = list(completions(table, [{row.said.form for row in its} for its in lexemes]))
    if not any(its.missing for its in found):
        return Result("lexemes")
    _, missing, predicted = zip(*found, strict=True)
    names = "completion_p", "completion_r", "completion_f"
    values = dict(zip(names, scores.completion_scores(missing, predicted), strict=True))
    result = Result("lexemes", {"learned": len(found)}, {"learned": values})
    wrong = [its for its in found if its.missing != its.predicted]
    for asked, *forms in sorted(wrong, key=lambda its: -len(its.missing ^ its.predicted))[:worst]:
        expected, given = (_listed(sorted(map(respell, its))) for its in forms)
        result.mistakes.append(Mistake(respell(asked), given, expected))
    return result


def _soundness(rows: list[Row], lang: str) -> dict[str, Result]:
    words: soundness.Tagged = Counter()
    for said, *_ in rows:
        words[said.form, key(said.lemma, lang), said.pos] += said.times
    found = {row.said.form: row.found for row in reversed(rows)}  # in its commonest spelling
    given = {row.said.form for row in rows if any(said.lemma for said in row.told)}

    def result(name: str, unit: str, *by_part: soundness.Share) -> tuple[str, Result]:
        shares = {part: its for part, its in zip(PARTS, by_part, strict=False) if its.whole}
        counts = {part: its.whole for part, its in shares.items()}
        values = {part: {name: its.part / its.whole} for part, its in shares.items()}
        return name, Result(unit, counts, values)

    joins = (soundness.wrong_joins(words, found, lang, its) for its in (set(found) - given, given))
    return dict(
        [
            result("wrong_joins", "tokens", *joins),
            result("false_paradigms", "tokens", soundness.false_paradigms(words, found)),
            result("coherence", "lexemes", soundness.coherence(words, found)),
        ]
    )


def gold_lexeme(said: Given, lang: str) -> Hashable:
    """What names a statement's lexeme: its id and lemma, or else its stem, or else nothing."""
    if said.lexeme or said.lemma:
        return said.lexeme, key(said.lemma, lang)
    return said.form[said.start : said.end]


def _parts(given: Bools) -> Iterator[tuple[str, Bools]]:
    return ((part, its) for part, its in zip(PARTS, (~given, given), strict=True) if its.any())


def _grouped(items: Iterable, name: Callable) -> list[list]:
    groups = defaultdict(list)
    for item in items:
        groups[name(item)].append(item)
    return list(groups.values())


def _numbers(names: Iterable[Hashable]) -> np.ndarray:
    """Number names as they first appear."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])


def _listed(words: Sequence[str]) -> str:
    more = len(words) - _SHOWN_FORMS
    return " ".join(words[:_SHOWN_FORMS]) + (f" and {more:,} more" if more > 0 else "")

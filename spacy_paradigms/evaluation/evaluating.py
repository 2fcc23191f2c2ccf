"""Scoring a table against gold, for each kind of answer that the gold has."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..core.arrays import NONE
from ..core.errors import ParadigmsError
from ..table import Table
from .accuracy import score_base_forms, score_splits
from .completion import score_completion
from .gold import Gold, gold_lexeme, read_gold
from .groups import score_lexemes, score_paradigms
from .results import Result, rows_of
from .soundness import score_soundness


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
    if not isinstance(table, Table):
        raise ParadigmsError(
            f"Expected a Table, not {type(table).__name__}. "
            'That of a pipeline is nlp.get_pipe("paradigms").table.'
        )
    if errors < 0:
        raise ParadigmsError(f"--errors must be a whole number from 0 up, not {errors}.")
    tags = (pos if isinstance(pos, str) else " ".join(pos)).upper().replace(",", " ").split()
    return score_table(table, read_gold(gold, table.lang, encoding, tags, columns=columns), errors)


def score_table(table: Table, gold: Gold, worst: int = 10) -> dict[str, dict]:
    """The scores of learned and of given answers, their counts, and the worst mistakes."""
    found: dict[str, dict] = {"learned": {}, "given": {}, "counts": {}, "errors": {}}
    for kind, result in _results(table, gold, worst):
        for part, values in result.scores.items():
            found[part].update(values)
        if result.scores:
            found["counts"][kind] = {"unit": result.unit, "learned": 0, "given": 0, **result.counts}
            found["errors"][kind] = [mistake._asdict() for mistake in result.mistakes]
    return found


def _results(table: Table, gold: Gold, worst: int) -> Iterator[tuple[str, Result]]:
    rows, lang = rows_of(table, gold.statements), table.lang
    if split := [row for row in rows if row.said.start != NONE]:
        yield "split", score_splits(split, lang, worst)
    if members := [row for row in rows if gold_lexeme(row.said, lang)]:
        yield "lexeme", score_lexemes(members, lang, worst)
    if classified := [row for row in rows if row.said.paradigm]:
        yield "paradigm", score_paradigms(classified, lang, worst)
    if lemmatized := [row for row in rows if row.said.lemma]:
        yield "base_form", score_base_forms(lemmatized, lang, gold.running_text, worst)
    if members and not gold.running_text:
        yield "completion", score_completion(table, members, worst)
    if gold.running_text and any(row.said.pos for row in rows):
        yield from score_soundness(rows, lang).items()

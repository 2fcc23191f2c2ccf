"""Which of a full table's forms were not in the input, and which `inflect` gives for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.words import key, respell
from ..table import Table
from . import scores
from .gold import gold_lexeme
from .results import Mistake, Result, Row, grouped, listed

LEAST_FORMS = 2  # that are known and in no other gold table, for a lexeme to be asked about


class Completion(NamedTuple):
    """Forms are keys."""

    asked: str
    missing: set[str]
    predicted: set[str]


def score_completion(table: Table, rows: list[Row], worst: int) -> Result:
    """Compare the forms that are predicted with those that the input lacked."""
    lexemes = grouped(rows, lambda row: gold_lexeme(row.said, table.lang))
    found = list(completions(table, [{row.said.form for row in its} for its in lexemes]))
    if not any(its.missing for its in found):
        return Result("lexemes")
    _, missing, predicted = zip(*found, strict=True)
    names = "completion_p", "completion_r", "completion_f"
    values = dict(zip(names, scores.completion_scores(missing, predicted), strict=True))
    result = Result("lexemes", {"learned": len(found)}, {"learned": values})
    wrong = [its for its in found if its.missing != its.predicted]
    for asked, *forms in sorted(wrong, key=lambda its: -len(its.missing ^ its.predicted))[:worst]:
        expected, given = (listed(sorted(map(respell, its))) for its in forms)
        result.mistakes.append(Mistake(respell(asked), given, expected))
    return result


def completions(table: Table, gold_tables: Sequence[set[str]]) -> Iterator[Completion]:
    """Inflect the commonest known form of each gold table, and keep the forms that are new."""
    vocabulary = table.vocabulary()
    count = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    tables_of = Counter(form for forms in gold_tables for form in forms)
    if tables_of.keys() <= count.keys():
        return  # such gold lists only attested forms, and cannot judge predicted ones
    for forms in gold_tables:
        known = sorted(form for form in forms if form in count and tables_of[form] == 1)
        if len(known) >= LEAST_FORMS:
            asked = max(known, key=count.__getitem__)
            given = (key(inflection.form, table.lang) for inflection in table.inflect(asked))
            missing, predicted = ({f for f in its if f not in count} for its in (forms, given))
            yield Completion(asked, missing, predicted)

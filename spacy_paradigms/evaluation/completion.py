"""Which of a full table's forms were not in the input, and which `inflect` gives for them."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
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
    gold_tables = [{row.said.form for row in its} for its in lexemes]
    vocabulary = table.vocabulary()
    count = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    if all(row.said.form in count for row in rows):
        return Result("lexemes")  # gold of attested forms alone cannot judge predicted ones
    questions = {
        max(sorted(sure), key=count.__getitem__): forms
        for forms, sure in zip(gold_tables, sure_forms(gold_tables, count), strict=True)
        if sure
    }
    found = completions(table, questions, count)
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


def sure_forms(gold_tables: Sequence[Collection[str]], known: Container[str]) -> list[list[str]]:
    """By gold table: its known forms that no other has, or none if they are too few."""
    tables_of = Counter(form for forms in gold_tables for form in forms)
    sure = ([f for f in forms if f in known and tables_of[f] == 1] for forms in gold_tables)
    return [forms if len(forms) >= LEAST_FORMS else [] for forms in sure]


def completions(
    table: Table,
    questions: Mapping[str, set[str]],
    seen: Iterable[str],
    alike: Mapping[int, int] = {},
) -> list[Completion]:
    """Inflect each word of `questions`, and keep the unseen forms of that and of its gold table.

    `alike` translates the letters whose difference does not count.
    """

    def folded(forms: Iterable[str]) -> set[str]:
        return {form.translate(alike) for form in forms} if alike else set(forms)

    seen, found = folded(seen), []
    for asked, forms in questions.items():
        predicted = (key(inflection.form, table.lang) for inflection in table.inflect(asked))
        found.append(Completion(asked, folded(forms) - seen, folded(predicted) - seen))
    return found

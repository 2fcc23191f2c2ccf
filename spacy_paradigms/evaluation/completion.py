"""Which of a full table's forms were not in the input, and which `inflect` gives for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.words import key
from ..table import Table

LEAST_FORMS = 2  # that are known and in no other gold table, for a lexeme to be asked about


class Completion(NamedTuple):
    """Forms are keys."""

    asked: str
    missing: set[str]
    predicted: set[str]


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

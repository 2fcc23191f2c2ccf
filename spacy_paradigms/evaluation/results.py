"""What every kind of score starts from, and what it gives."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.arrays import Bools
from ..core.records import Given
from ..core.words import key, respell
from ..table import Analysis, Table
from ..table.packing import FIELDS, unpack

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


def rows_of(table: Table, statements: Sequence[Given]) -> list[Row]:
    """A row for each statement, most frequent first."""
    told = defaultdict(list)
    for said in table.vocabulary().given:
        if not said.is_anchor:
            told[said.form].append(said)
    words = [said.spelling or respell(said.form) for said in statements]
    rows = []
    for said, word, packed in zip(statements, words, table.pack(words), strict=True):
        # A number such as `22ο` is a word only to a table that was given its lemma.
        [found] = unpack(word, packed[:FIELDS]) or [Analysis("", word, "", word, None, "", 0)]
        # A word in capitals may stand for a stored form with accents, and get its given answer.
        stored = key("".join(found[:3]), table.lang) if told else ""
        rows.append(Row(said, word, found, told.get(stored, ())))
    return sorted(rows, key=lambda row: -row.said.times)


def parts(given: Bools) -> Iterator[tuple[str, Bools]]:
    """Each of `PARTS` that has items, and which those are."""
    return ((part, its) for part, its in zip(PARTS, (~given, given), strict=True) if its.any())


def grouped(items: Iterable, name: Callable) -> list[list]:
    groups = defaultdict(list)
    for item in items:
        groups[name(item)].append(item)
    return list(groups.values())


def listed(words: Sequence[str]) -> str:
    more = len(words) - _SHOWN_FORMS
    return " ".join(words[:_SHOWN_FORMS]) + (f" and {more:,} more" if more > 0 else "")

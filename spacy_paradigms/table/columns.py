"""What a table stores: flat arrays and runs of text, so that loading makes no object per form."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import NONE, Bools, Floats, Ints, offsets
from ..core.index import Index
from ..core.letters import Letters
from ..core.lexicon import CellColumns, GuessColumns
from ..core.words import key

SOURCES = ("learned", "given", "corrected")
CERTAIN = 1000  # scores are stored in thousandths


def thousandths(probabilities: Floats) -> Ints:
    return np.rint(probabilities * CERTAIN).astype(np.int16)


def probabilities(scores: Ints) -> Floats:
    return (scores / CERTAIN).astype(np.float32)


@dataclass(frozen=True)
class Strings:
    """String `i` is `text[bounds[i]:bounds[i + 1]]`."""

    text: str
    bounds: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Strings":
        return cls("".join(strings), offsets(np.fromiter(map(len, strings), np.int32)))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        return self.text[self.bounds[index] : self.bounds[index + 1]]

    def take(self, indices: Ints) -> list[str]:
        text, starts, ends = self.text, self.bounds[indices], self.bounds[1:][indices]
        return [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]

    def tolist(self) -> list[str]:
        return self.take(np.arange(len(self)))


@dataclass(frozen=True)
class FormColumns:
    """One entry per form, in the vocabulary's order."""

    spelling: Strings
    count: Ints
    rows: Ints  # offsets into the rows
    by_key: Index
    by_unmarked_key: Index  # the most frequent form with marks, by its key without them

    def find(self, words: Sequence[str], lang: str) -> Ints:
        """The form with each word's key, or NONE."""
        keys = Letters.of([key("\0".join(words), lang)])
        return self.by_key.find(keys.piece(np.arange(len(words)), 0, keys.lengths))


@dataclass(frozen=True)
class RowColumns:
    """One entry per analysis, ordered by form, best first."""

    form: Ints
    lexeme: Ints
    prefix: Ints  # lengths in the key
    suffix: Ints
    irregular: Bools
    cell: Ints  # NONE for an irregular form, or one that has no paradigm
    tag: Ints  # into `Columns.readings`
    score: Ints
    source: Ints  # into SOURCES
    statement: Ints  # the one behind it, or NONE


@dataclass(frozen=True)
class LexemeColumns:
    """One entry per lexeme, most frequent first."""

    base_form: Strings
    base_prefix: Ints  # its length
    inferred: Bools  # whether the base form is a lemma that was inferred from the given ones
    paradigm: Ints
    open_case: Ints | Bools  # see `Lexicon.open_case`


@dataclass(frozen=True)
class StemColumns:
    """One entry per stem variant of a lexeme, ordered by the stem without its marks."""

    by_unmarked: Index  # gives a run of entries
    runs: Ints  # offsets
    print: Ints
    lexeme: Ints


@dataclass(frozen=True)
class Columns:
    """A whole table. Each field has a line in `schema.SCHEMA`."""

    lang: str
    settings: dict[str, Any]
    labels: list[str]
    named: list[str]  # the labels that users chose
    history: Ints  # see `table.history`
    tree: Floats  # flattened
    affixes: list[Any]  # pairs of a prefix and a suffix, as keys
    tags: list[Any]  # pairs of a part of speech and features; the first is empty
    readings: list[Any]  # see `Tags`
    generator: dict[str, Any]  # see `generation.Network.saved`
    detached_endings: list[str]
    optional_letters: str
    forms: FormColumns
    rows: RowColumns
    lexemes: LexemeColumns
    cells: CellColumns
    stems: StemColumns
    guesses: GuessColumns
    statements: bytes  # packed apart, since only correcting reads them
    chooser: bytes  # likewise, for labelling; empty if there were no annotated sentences

    @property
    def has_tags(self) -> bool:
        """Whether the input gave any part of speech or features."""
        return len(self.tags) > 1

    @cached_property
    def row_affix(self) -> Ints:
        """By row: its cell's affix, or NONE."""
        return np.append(self.cells.affix, np.int32(NONE))[self.rows.cell]

"""What a table stores: flat arrays and runs of text, so that loading makes no object per form."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import group_max, number, offsets
from ..records import NONE, Bools, Floats, Ints
from .tails import Alphabet, Endings

SOURCES = ("learned", "given", "corrected")
CERTAIN = 1000  # scores are stored in thousandths


def thousandths(probabilities: Floats) -> Ints:
    return np.rint(probabilities * CERTAIN).astype(np.int16)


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
class Index:
    """Values by 64-bit fingerprint. Both arrays end with an entry that nothing finds."""

    prints: Ints  # sorted
    values: Ints

    @classmethod
    def of(cls, prints: Ints, values: Ints | None = None) -> "Index":
        """Of equal fingerprints, the first counts. Values default to their positions."""
        same, example = number(prints)
        first = -group_max(same, -np.arange(len(prints)), len(example), -len(prints))
        kept = first if values is None else values[first]
        return cls(np.append(prints[first], 2**63 - 1), np.append(kept, NONE).astype(np.int32))

    def find(self, prints: Ints) -> Ints:
        """The value of each fingerprint, or NONE."""
        shift, directory = self._directory
        wanted = prints.ravel()
        at = directory.take(wanted >> shift)
        there = self.prints.take(at)
        crowded = (there < wanted).nonzero()[0]
        at[crowded] = further = self.prints.searchsorted(wanted[crowded])
        there[crowded] = self.prints[further]
        return np.where(there == wanted, self.values.take(at), NONE).reshape(prints.shape)

    @cached_property
    def _directory(self) -> tuple[int, Ints]:
        """Where the fingerprints with the same top bits begin: it spares most binary searches."""
        bits = len(self.prints).bit_length() + 2
        half = 1 << (bits - 1)
        sizes = np.bincount((self.prints >> (64 - bits)) + half)
        return 64 - bits, np.roll(offsets(sizes)[:-1], -half)


@dataclass(frozen=True)
class FormColumns:
    """One entry per form, in the vocabulary's order."""

    spelling: Strings
    count: Ints
    rows: Ints  # offsets into the rows
    by_key: Index
    by_unmarked_key: Index  # the most frequent form with marks, by its key without them


@dataclass(frozen=True)
class RowColumns:
    """One entry per analysis, ordered by form, best first."""

    form: Ints
    lexeme: Ints
    prefix: Ints  # lengths in the key
    suffix: Ints
    affix: Ints  # NONE for an irregular form, or one that has no paradigm
    score: Ints
    source: Ints  # into SOURCES


@dataclass(frozen=True)
class LexemeColumns:
    """One entry per lexeme, most frequent first."""

    base_form: Strings
    paradigm: Ints
    last_letters: Ints  # of its stem, as `prediction` packs them
    open_case: Bools  # its capital was never shown, and is likely wherever a word has one


@dataclass(frozen=True)
class CellColumns:
    """One entry per affix of a paradigm, ordered by paradigm, best attested first."""

    paradigm: Ints
    affix: Ints
    lexemes: Ints
    use: Floats  # its share of the occurrences of a lexeme that has it
    varies: Bools  # whether the paradigm's lexemes change their stems


@dataclass(frozen=True)
class StemColumns:
    """One entry per stem variant of a lexeme, ordered by the stem without its marks."""

    by_unmarked: Index  # gives a run of entries
    runs: Ints  # offsets
    print: Ints
    lexeme: Ints


@dataclass(frozen=True)
class GuessColumns:
    """The arrays have one entry per guess. The last one leaves a word as it is."""

    alphabet: Alphabet
    beginnings: list[str]  # sorted; the words with each of these prefixes are guessed apart
    by_ending: Endings
    shortest_stem: int
    edits: list[Any]
    prefix: Ints  # lengths
    suffix: Ints
    shortest: Ints  # the length of the shortest word that it applies to
    edit: Ints  # into `edits`: what makes the base form
    paradigm: Ints
    score: Ints


@dataclass(frozen=True)
class Columns:
    """A whole table."""

    lang: str
    settings: dict[str, Any]
    labels: list[str]
    tree: Floats  # flattened
    affixes: list[Any]  # pairs of a prefix and a suffix, as keys
    forms: FormColumns
    rows: RowColumns
    lexemes: LexemeColumns
    cells: CellColumns
    stems: StemColumns
    guesses: GuessColumns
    statements: bytes  # packed apart, since only correcting reads them

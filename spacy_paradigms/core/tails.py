"""Words' last letters packed into one number, so that one search finds the longest known ending.

The last letter takes the highest bits, so the words that share an ending form one range.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import NONE, Ints, run_starts
from .letters import Letters

BITS = 58  # the bits above these are free to set kinds of words apart
MOST_LETTERS = 9
COVERAGE = 0.9995  # of all letters in the forms; the rarest ones share a digit

OUTSIDE, RARE = 0, 1  # the digits for a place before the word, and for a rare letter


@dataclass(frozen=True)
class Alphabet:
    """The letters that have a digit of their own, most frequent first."""

    letters: str

    @classmethod
    def of(cls, forms: Letters) -> "Alphabet":
        counts = np.bincount(forms.codes)[1:]
        codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        needed = np.cumsum(counts[codes]).searchsorted(COVERAGE * counts.sum()) + 1
        room = 2 ** int(needed + RARE).bit_length() - 2
        return cls("".join(map(chr, codes[:room] + 1)))

    @cached_property
    def width(self) -> int:
        """The bits in a digit."""
        return (len(self.letters) + RARE).bit_length()

    @cached_property
    def depth(self) -> int:
        """How many letters a tail holds."""
        return min(BITS // self.width, MOST_LETTERS)

    @cached_property
    def spans(self) -> Ints:
        """By length: how many tails share an ending."""
        return 1 << BITS - self.width * np.arange(self.depth + 1)

    def digits(self, forms: Letters, form: Ints) -> Ints:
        """The digits of the forms' last letters: a row for the last, then the one before it."""
        before = forms.starts[form] - 1
        places = np.maximum(before + forms.lengths[form] - np.arange(self.depth)[:, None], before)
        return self._digit.take(forms.codes.take(places), mode="clip")

    def tails(self, forms: Letters, form: Ints) -> Ints:
        return self.spans[1:] @ self.digits(forms, form)

    def ending(self, tails: Ints, length: Ints | int) -> Ints:
        """The tails cut down to their last letters."""
        return tails & -self.spans[length]

    @cached_property
    def _digit(self) -> Ints:
        codes = list(map(ord, self.letters))
        digit = np.full(max(codes, default=0) + 2, RARE)
        digit[[0, *codes]] = OUTSIDE, *range(RARE + 1, RARE + 1 + len(codes))
        return digit


@dataclass(frozen=True)
class Endings:
    """Tails from `starts[i]` up to the next start have the value `values[i]`."""

    starts: Ints
    values: Ints

    @classmethod
    def of(cls, alphabet: Alphabet, tails: Ints, lengths: Ints, values: Ints) -> "Endings":
        """From distinct endings and their values. The longest one that a word has counts."""
        starts = np.sort(np.concatenate([[0], tails, tails + alphabet.spans[lengths]]))
        starts = starts[run_starts(starts)]
        value: Ints = np.full(len(starts), NONE, np.int32)
        for length in np.unique(lengths).tolist():
            these = np.flatnonzero(lengths == length)
            these = these[np.argsort(tails[these])]
            wanted = alphabet.ending(starts, length)
            nearest = these[tails[these].searchsorted(wanted) % len(these)]
            value = np.where(tails[nearest] == wanted, values[nearest], value)
        changes = run_starts(value)
        return cls(starts[changes], value[changes].astype(np.int32))

    def find(self, tails: Ints) -> Ints:
        """The value of each tail's longest ending, or NONE. Sorted tails are found fastest."""
        return self.values[self.starts.searchsorted(tails, "right") - 1]

"""The values that each gene may take. A gene is a form's stem length."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from spacy_paradigms import Letters, Splits

Array = NDArray

LONGEST_SUFFIX = 12


@dataclass(frozen=True)
class Alleles:
    """One row for each way to cut a form, ordered by form. Every form has at least one."""

    form: Array
    end: Array
    stem: Array  # equal stems have equal numbers, and so do equal suffixes
    suffix: Array
    sampled: Array  # whether the sample has this very split
    familiar: Array  # whether the suffix follows another stem of the sample in the word list

    def take(self, rows: Array) -> "Alleles":
        return Alleles(*(getattr(self, column.name)[rows] for column in fields(self)))

    def firsts(self) -> Array:
        """The first row of each form."""
        return np.flatnonzero(np.diff(self.form, prepend=-1))

    def tails(self, letters: Letters, size: int) -> Array:
        """A fingerprint of so many last letters of each stem."""
        return letters.piece(self.form, np.maximum(self.end - size, 0), self.end)

    def shortfall(self, scores: Array) -> Array:
        """How far each row's score lies below the best one of its form."""
        firsts = self.firsts()
        sizes = np.diff(firsts, append=len(scores))
        return np.repeat(np.maximum.reduceat(scores, firsts), sizes) - scores


def find_alleles(letters: Letters, sample: Splits) -> Alleles:
    """The cuts whose suffix is empty, or follows a stem of the sample in the word list."""
    longest = min(int((letters.lengths[sample.form] - sample.end).max()) + 2, LONGEST_SUFFIX)
    form, end = letters.cuts(1, longest)
    stem = numbered(letters.piece(form, 0, end))
    suffix = numbered(letters.piece(form, end, letters.lengths[form]))
    sampled = np.isin(letters.starts[form] + end, letters.starts[sample.form] + sample.end)
    on_sampled_stem = (np.bincount(stem, sampled) > 0)[stem]
    familiar = np.bincount(suffix, on_sampled_stem)[suffix] > on_sampled_stem
    alleles = Alleles(form, end, stem, suffix, sampled, familiar)
    long_enough = end >= min(sample.end.min(), 2)
    return alleles.take((on_sampled_stem | familiar) & long_enough | (end == letters.lengths[form]))


def numbered(keys: Array) -> Array:
    """Small numbers in place of the keys, equal where the keys are."""
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)

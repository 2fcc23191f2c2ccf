"""What can be seen of a cut: the letters around it, and the suffix set of its stem."""

import numpy as np
from scipy import sparse

from spacy_paradigms import Letters

from .alleles import Alleles, Array

WIDTH = 2**22  # features are hashed to so many columns
LARGEST_SET = 64  # a stem with more suffixes is a mere prefix, and its size says enough
SET_WEIGHT = 3.0  # of a whole suffix set, against one feature of the cut itself


class Features:
    def __init__(self, letters: Letters, alleles: Alleles) -> None:
        self._letters, self._alleles = letters, alleles
        form, end = alleles.form, alleles.end
        opening = letters.piece(form, end, np.minimum(end + 2, letters.lengths[form]))
        # Each suffix is seen whole, by its first letter and by its first two.
        self._views = _hash(alleles.suffix), _hash(letters.at(form, end)), _hash(opening)
        self._by_stem = np.argsort(alleles.stem, kind="stable")
        self._size = np.bincount(alleles.stem)
        self._start = np.cumsum(self._size) - self._size
        stem, first = alleles.stem[self._by_stem], self._views[1][self._by_stem]
        new_branch = (np.diff(stem, prepend=-1) | np.diff(first, prepend=-1)) != 0
        self._branches = np.bincount(stem[new_branch])

    def of(self, rows: Array) -> sparse.coo_array:
        """A row of features for each of these rows of the alleles."""
        cut = self._alleles.take(rows)
        length = self._letters.lengths[cut.form]
        suffix, first, opening = (view[rows] for view in self._views)
        closing = self._letters.piece(cut.form, np.maximum(length - 2, cut.end), length)
        tails = [cut.tails(self._letters, size) for size in (1, 2, 3)]
        size, branches = self._size[cut.stem], self._branches[cut.stem]
        own = [
            *((seen, tail) for seen in (suffix, first, closing) for tail in tails),
            *((opening, tail) for tail in (0, *tails[:2])),
            *((cut.tails(self._letters, size),) for size in (2, 3, 4)),
            (closing, length - cut.end),
            (length - cut.end,),
            (np.minimum(cut.end, 6),),
            (np.minimum(branches, 8),),
            (np.minimum(branches, 3), suffix),
            (np.minimum(branches, 2), (2 * np.log2(size + 1)).astype(int)),
        ]
        row, other = self._neighbours(rows)
        its_suffix, its_first, its_opening = (view[other] for view in self._views)
        paired = [
            *(((seen,), its_suffix) for seen in (0 * first, suffix, first, tails[0])),
            *((seen, its_first) for seen in ((suffix,), (first,), (first, tails[0]))),
            ((opening,), its_opening),
        ]
        columns = [_hash(kind, *parts) for kind, parts in enumerate(own)]
        columns += [_hash(~kind, *parts)[row] ^ its for kind, (parts, its) in enumerate(paired)]
        places = [np.arange(len(rows), dtype=np.int32)] * len(own) + [row] * len(paired)
        values = [np.ones(len(rows), np.float32)] * len(own)
        values += [SET_WEIGHT / np.sqrt(size, dtype=np.float32)[row]] * len(paired)
        return sparse.coo_array(
            (np.concatenate(values), (np.concatenate(places), np.concatenate(columns))),
            shape=(len(rows), WIDTH),
        )

    def _neighbours(self, rows: Array) -> tuple[Array, Array]:
        """Pairs of a place in `rows` and another row of the alleles that has the same stem."""
        stem = self._alleles.stem[rows]
        size = np.where(self._size[stem] <= LARGEST_SET, self._size[stem], 0)
        row = np.repeat(np.arange(len(rows), dtype=np.int32), size)
        shift = self._start[stem] - np.cumsum(size) + size
        other = self._by_stem[np.arange(len(row)) + shift[row]]
        differs = other != rows[row]
        return row[differs], other[differs]


def _hash(*parts: Array | int) -> Array:
    mixed = np.ones(1, np.int64)
    for part in parts:
        mixed = (mixed + part) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
    return (mixed >> 32 & WIDTH - 1).astype(np.int32)

"""Finding values by 64-bit fingerprint, many at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import NONE, Ints, group_max, number, offsets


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
        return cls(np.append(prints[first], [2**63 - 1]), np.append(kept, [NONE]).astype(np.int32))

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

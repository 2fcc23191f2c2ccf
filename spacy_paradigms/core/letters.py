"""Forms as arrays of letters, so that their pieces can be compared all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from unicodedata import combining, normalize

import numpy as np

from .arrays import Ints, ranges

# Odd, so that it has an inverse modulo 2**64. Saved tables hold fingerprints made with it.
_RADIX = 0x9E3779B97F4A7C15


@lru_cache(maxsize=4096)
def unmarked(letter: str) -> str:
    """A letter without its diacritics."""
    parts = normalize("NFD", letter)
    return parts[0] if all(map(combining, parts[1:])) else letter


def without_marks(text: str) -> str:
    """A text without its diacritics, letter for letter."""
    return text if text.isascii() else "".join(map(unmarked, text))


@dataclass(frozen=True)
class Letters:
    """Form `i` is `codes[starts[i]:][:lengths[i]]`, with a zero on either side."""

    codes: Ints
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, forms: Sequence[str]) -> "Letters":
        codes = np.frombuffer("\0".join(["", *forms, "", ""]).encode("utf-32-le"), np.int32)
        gaps = np.flatnonzero(codes == 0).astype(np.int32)[:-1]
        return cls(codes, gaps[:-1] + 1, np.diff(gaps) - 1)

    def unmarked(self) -> "Letters":
        """The same forms without diacritics, letter for letter."""
        plain = np.bincount(self.codes).astype(np.int32)
        for code in np.flatnonzero(plain).tolist():
            plain[code] = ord(unmarked(chr(code)))
        codes = plain[self.codes]
        if np.array_equal(codes, self.codes):
            return self  # with the fingerprints that it has made already
        return Letters(codes, self.starts, self.lengths)

    def without(self, characters: str) -> "Letters":
        """The same forms with these characters left out."""
        kept = ~np.isin(self.codes, list(map(ord, characters)))
        if kept.all():
            return self
        before = np.cumsum(kept, dtype=np.int32) - kept
        starts = before[self.starts]
        return Letters(self.codes[kept], starts, before[self.starts + self.lengths] - starts)

    def mirrored(self) -> "Letters":
        """The same forms spelled backwards."""
        codes = np.roll(self.codes[::-1], -1)
        return Letters(codes, len(codes) - 1 - self.starts - self.lengths, self.lengths)

    def text(self, form: int) -> str:
        start = self.starts[form]
        return self.codes[start : start + self.lengths[form]].tobytes().decode("utf-32-le")

    def at(self, form: Ints, position: Ints | int) -> Ints:
        """The letters at a position; zero just before and just after a form."""
        return self.codes.take(self.starts.take(form) + position)

    def piece(self, form: Ints, start: Ints | int, end: Ints | int) -> Ints:
        """A 64-bit fingerprint of each `forms[form][start:end]`; zero for an empty piece."""
        sums, inverse_powers = self._running_hash
        first = self.starts.take(form)
        return (sums.take(first + end) - sums.take(first + start)) * inverse_powers.take(start)

    def prints(self) -> Ints:
        """The fingerprint of each whole form."""
        return self.piece(np.arange(len(self.lengths)), 0, self.lengths)

    def cuts(self, shortest_stem: int, longest_suffix: int) -> tuple[Ints, Ints]:
        """Every way to cut a form in two. Gives the form and the length of its stem."""
        shortest = np.maximum(self.lengths - longest_suffix, shortest_stem)
        form, end = ranges(shortest, np.maximum(self.lengths + 1 - shortest, 0))
        return form, end.astype(np.int32)

    def common_prefix(self, a: Ints, b: Ints, skip: Ints | int = 0) -> Ints:
        """How many first letters the forms `a` and `b` share, pair by pair.

        `skip` has a row for each of them: how many letters to pass over first.
        """
        shared = np.zeros(len(a), np.int32)
        pairs = np.array([np.arange(len(a)), self.starts[a], self.starts[b]])
        pairs[1:] += skip
        length = 0
        while pairs.size:
            here, there = self.codes[length:].take(pairs[1:])
            pairs = pairs.take(np.flatnonzero((here == there) & (here != 0)), axis=1)
            shared[pairs[0]] = length = length + 1
        return shared

    @cached_property
    def _running_hash(self) -> tuple[Ints, Ints]:
        powers, inverse_powers = _powers(int(self.lengths.max(initial=0)))
        position = np.arange(len(self.codes), dtype=np.int32)
        position -= np.maximum.accumulate(np.where(self.codes == 0, position, 0))
        sums = np.zeros(len(position) + 1, np.uint64)
        sums[1:] = self.codes
        sums[1:] *= powers[position]
        np.cumsum(sums, out=sums)
        return sums.view(np.int64), inverse_powers.view(np.int64)


def joined(first: Ints, length: Ints, second: Ints) -> Ints:
    """The fingerprints of pieces put together, from theirs and the length of the first."""
    powers = _powers(int(length.max(initial=0)))[0].view(np.int64)
    return first + np.append(1, powers).take(length) * second


@cache
def _powers(longest: int) -> np.ndarray:
    exponents = range(1, longest + 2)
    return np.array([[pow(_RADIX, s * n, 2**64) for n in exponents] for s in (1, -1)], np.uint64)

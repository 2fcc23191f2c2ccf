"""Grouping and ranking over flat arrays."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]

NONE = -1  # in an integer column: no split, no paradigm, no statement


def run_starts(values: np.ndarray) -> Bools:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def place_in_run(values: np.ndarray) -> Ints:
    """How far each value is from the start of its run."""
    place = np.arange(len(values))
    return place - np.maximum.accumulate(place * run_starts(values))


def with_run_heads(values: np.ndarray, most: int) -> tuple[Ints, Ints]:
    """Pair each row with those before it among the first `most` of its run. Gives row and head."""
    place = place_in_run(values)
    return ranges(np.arange(len(values)) - place, np.minimum(place, most))


def offsets(sizes: Ints) -> Ints:
    """Where each of a series of runs starts, and where the last one ends."""
    return np.append(0, np.cumsum(sizes)).astype(np.int32)


def ordering(keys: Ints) -> Ints:
    """A stable argsort."""
    return _sorted(keys)[0]


def number(keys: Ints) -> tuple[Ints, Ints]:
    """Number the distinct keys in order. Gives each key's number, and each number's first row."""
    order, in_order = _sorted(keys)
    starts = run_starts(in_order)
    counted = np.cumsum(starts, dtype=np.int32)
    counted -= 1
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = counted
    return numbers, order.take(np.flatnonzero(starts))


def _sorted(keys: Ints) -> tuple[Ints, Ints]:
    """The rows in the order of their keys, and values in that order that are equal as keys are.

    NumPy sorts values several times faster than it finds their order, so rows ride in the keys.
    """
    if not len(keys):
        return np.zeros(0, np.int64), keys
    bits, least = len(keys).bit_length(), keys.min()
    lost = max(0, (int(keys.max()) - int(least)).bit_length() + bits - 64)
    packed = np.subtract(keys, least, dtype=np.uint64, casting="unsafe")
    if lost:
        packed >>= lost
    packed <<= bits
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    rows = packed.view(np.int64) & (1 << bits) - 1
    if not lost:
        packed >>= bits
        return rows, packed
    keys = keys.take(rows)  # nearly sorted: only the lost bits remain
    if (keys[1:] < keys[:-1]).any():
        order = np.argsort(keys, kind="stable")
        return rows.take(order), keys.take(order)
    return rows, keys


def joint(major: Ints, minor: Ints) -> Ints:
    """One key for two non-negative 32-bit columns, ordered by the first."""
    return major.astype(np.int64) << 32 | minor


def unordered(a: Ints, b: Ints) -> Ints:
    """The same key for a pair, whichever comes first."""
    return joint(np.minimum(a, b), np.maximum(a, b))


def ranks(values: np.ndarray) -> Ints:
    """Each value's place from the lowest. Equal values keep their order."""
    return np.argsort(np.argsort(values, kind="stable"))


def ranges(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Spell out ranges. Gives, for each element, which range it is from and its value."""
    which = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return which, np.arange(len(which)) + np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)


def group_max(group: Ints, values: np.ndarray, groups: int, empty: float = 0) -> np.ndarray:
    """The largest value in each group, and at least `empty`."""
    largest = np.full(groups, empty, values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def group_best(group: Ints, values: Floats | Ints, groups: int) -> Ints:
    """The row with the largest value in each group: the last on a tie, -1 for an empty group."""
    largest = group_max(group, values, groups, values.min(initial=0).item())
    rows = np.flatnonzero(values == largest.take(group))
    return group_max(group[rows], rows, groups, -1)


def group_mean(group: Ints, values: np.ndarray, groups: int = 0) -> Floats:
    """The mean value in each group; 0 for an empty one."""
    sizes = np.bincount(group, minlength=groups).clip(1)
    return (np.bincount(group, values, groups) / sizes).astype(np.float32)


def tally(keys: Ints, weights: np.ndarray | None = None) -> np.ndarray:
    """For each row, how many rows have its key, or their total weight."""
    numbers, _ = number(keys)
    return np.bincount(numbers, weights).take(numbers)


def set_fingerprints(group: Ints, member: Ints) -> Ints:
    """For each group, a number that stands for its set of members, in whatever order they come.

    Members are numbered from 0. Each has a random mark, and a set's fingerprint is their sum.
    """
    marks = np.random.default_rng(0).integers(2**63, size=int(member.max(initial=0)) + 1)
    sums = np.zeros(group.max(initial=NONE) + 1, np.int64)
    np.add.at(sums, group, marks[member])
    return sums


def scramble(fingerprints: Ints) -> Ints:
    """Mix the bits, so that sums of different fingerprints do not coincide."""
    bits = fingerprints.astype(np.uint64)
    bits = (bits ^ bits >> 29) * np.uint64(0xBF58476D1CE4E5B9) + 77
    return (bits ^ bits >> 32).view(np.int64)

"""Doing independent array work side by side, which NumPy allows by releasing the GIL.

How work is divided never depends on the number of threads, so neither does any result.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread
from typing import TypeVar

import numpy as np

from .arrays import Ints, run_starts

THREADS = 2  # each holds its own intermediate arrays, so more would cost memory
BATCH = 2**16  # rows: enough to repay a call, and few enough to stay in the processor's cache

T = TypeVar("T")
R = TypeVar("R")


def each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The result for each item, in order."""
    return list(_results(work, items))


def together(*jobs: Callable[[], R]) -> list[R]:
    """The result of each job, in order."""
    return each(lambda job: job(), jobs)


def stacked(
    work: Callable[[T], Mapping[str, np.ndarray]], items: Sequence[T], most: int
) -> dict[str, np.ndarray]:
    """The named columns that the items give, end to end. They have at `most` so many rows.

    Each part is copied as it comes: kept to the end, the parts would stay in the threads' heaps.
    """
    columns: dict[str, np.ndarray] = {}
    ends: dict[str, int] = {}
    for part in _results(work, items):
        columns = columns or {name: np.empty(most, its.dtype) for name, its in part.items()}
        for name, values in part.items():
            ends[name] = end = ends.get(name, 0) + len(values)
            columns[name][end - len(values) : end] = values
    return {name: column[: ends[name]] for name, column in columns.items()}


def slices(rows: int) -> list[slice]:
    """Divide so many rows into batches. There is always one."""
    return [slice(start, start + BATCH) for start in range(0, rows or 1, BATCH)]


def batches(group: Ints, weight: int = 1) -> list[Ints]:
    """Deal the rows into batches, each in order, never dividing a group.

    `weight` is how many rows of work each one makes.
    """
    sizes = np.bincount(group)
    starts = np.cumsum(sizes) - sizes
    batch = (starts * weight // BATCH).astype(np.uint16)  # NumPy sorts these in linear time
    rows = np.argsort(batch[group], kind="stable").astype(np.int32)
    return np.split(rows, starts[run_starts(batch)][1:])


def _results(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    if len(items) < 2 or current_thread().name.startswith(__name__):  # our threads start no more
        yield from map(work, items)
        return
    with ThreadPoolExecutor(THREADS, __name__) as pool:
        yield from pool.map(work, items)

"""The chance of each edit at each ending, where an ending leans on the next shorter one.

If `cities` and `ponies` are the examples, `-ies` gives most of its chance to `ies → y`. The rest
it shares out as `-es` does, and that as `-s` does. This is interpolated absolute discounting.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import Floats, Ints, run_starts
from ...core.letters import Letters
from ...core.tails import BITS, RARE, Alphabet
from ...table.guessing import beginning_of
from .examples import Examples

DISCOUNT = 0.5  # taken off the count of each edit at an ending, and left to the shorter ending
SMOOTHING = 1.5  # examples' worth that is left to the shorter ending besides
UNKNOWN = 0.5  # the chance that a word with no known ending is a base form
LEAST_CHANCE = 0.01  # a smaller one is forgotten


@dataclass(frozen=True)
class Level:
    """The endings of one length."""

    length: int
    tail: Ints  # by ending, as `Alphabet` packs it
    shorter: Ints  # by ending: that of the level before which it leans on
    chances: csr_array  # (endings, edits)
    example: Ints  # those that reach this level
    ending: Ints  # by each of them
    vote: Floats  # by each of them: its weight, or 0 if its analysis needs a longer ending


def levels(
    letters: Letters, examples: Examples, alphabet: Alphabet, beginnings: list[str], weight: Floats
) -> Iterator[Level]:
    """From the empty ending to the longest. Words with each of the `beginnings` count apart."""
    beginning = beginning_of(beginnings, letters, examples.form)
    digits = alphabet.digits(letters, examples.form)
    tails = alphabet.spans[1:] @ digits | beginning << BITS
    # An example teaches only if its tail holds all the letters that its analysis names.
    legible = np.logical_and.accumulate(digits > RARE).sum(axis=0)
    fits = (examples.front <= np.array([*map(len, beginnings)])[beginning]) & (
        examples.back <= legible
    )
    example = np.flatnonzero(fits)[np.argsort(tails[fits], kind="stable")]

    edits, ending = len(examples.edits), np.zeros(len(example), int)
    chances = csr_array(([UNKNOWN], ([0], [0])), (1, edits))
    for length in range(alphabet.depth + 1):
        tail, longer = (
            alphabet.ending(tails[example], min(n, alphabet.depth)) for n in (length, length + 1)
        )
        starts = run_starts(tail)
        shorter, ending = ending[starts], np.cumsum(starts) - 1
        # Words that share the letter before as well often share a root, so each counts for less.
        kin = np.cumsum(run_starts(longer)) - 1
        vote = weight[example] * (examples.back[example] <= length) / np.sqrt(np.bincount(kin))[kin]

        seen = csr_array((vote, (ending, examples.edit[example])), (len(shorter), edits))
        total = seen.sum(axis=1) + SMOOTHING
        seen.data -= DISCOUNT * np.minimum(seen.data, 1)
        chances = _scaled(seen, 1 / total) + _scaled(chances[shorter], 1 - seen.sum(axis=1) / total)
        chances.data[chances.data < LEAST_CHANCE] = 0
        chances.eliminate_zeros()
        yield Level(length, tail[starts], shorter, chances, example, ending, vote)

        # A lone example has no more to teach once its ending agrees with it.
        goes_on = legible[example] > length
        if len(lone := np.flatnonzero(np.bincount(ending)[ending] == 1)):
            agrees = chances[ending[lone], examples.edit[example[lone]]] > 0.5
            goes_on[lone] &= ~agrees | (vote[lone] == 0)
        example, ending = example[goes_on], ending[goes_on]


def _scaled(matrix: csr_array, by_row: Floats) -> csr_array:
    data = matrix.data * by_row.repeat(np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)

"""The vocabulary as the extractor reads it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....core.arrays import Bools, Floats, Ints, number, ranks
from ....core.letters import Letters
from ....core.records import Vocabulary
from ...network import log

_FITTED_FORMS = 110_000  # in the largest lesson
_OPENING = 3  # letters: the longest prefix that can be part of a circumfix


@dataclass(frozen=True)
class Forms:
    """The vocabulary, read in one direction."""

    letters: Letters
    plain: Letters  # without diacritics
    frequency: Floats  # the log of a form's count over the lowest count
    counted: Bools
    capital: Bools  # usually begins with one

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Forms":
        letters, counts = vocabulary.letters, vocabulary.counts
        lowest = counts.min(where=counts > 0, initial=counts.max(initial=1))
        frequency = np.log(np.maximum(counts / lowest, 1), dtype=np.float32)
        counted = (counts > 0) & frequency.any()  # equal counts say nothing
        capitals = {form for form, usual in vocabulary.spellings.items() if usual[0].isupper()}
        capital = np.fromiter(map(capitals.__contains__, vocabulary.forms), bool, len(counts))
        return cls(letters, vocabulary.unmarked, frequency, counted, capital)

    def mirrored(self) -> "Forms":
        letters = self.letters.mirrored()
        plain = letters if self.plain is self.letters else self.plain.mirrored()
        return replace(self, letters=letters, plain=plain)

    def log_count(self, count: Ints | Floats) -> Floats:
        """The log of a count, scaled down to the sizes that the networks were fitted on."""
        return log(count * min(1, _FITTED_FORMS / len(self))).clip(0)

    def prominence(self, frequency: Floats) -> Floats:
        """How far a frequency is above that of the top fiftieth: such words seldom inflect."""
        return (frequency - self.top_frequency).clip(0)

    def surprise(self) -> Callable[[Ints, Ints], Floats]:
        """From forms and ends: how unlikely another form is to begin so by chance, in nats."""
        uses, before = np.bincount(self.plain.codes), self.plain.starts - 1
        sums = np.log(uses[1:].sum() / np.maximum(uses, 1))[self.plain.codes]
        np.cumsum(sums, out=sums)
        return lambda form, end: (
            sums[before[form] + end] - sums[before[form]] - np.log(len(self))
        ).astype(np.float32)

    def beginning_with(self, form: Ints, end: Ints) -> Floats:
        """Two rows: how many forms begin with a form's first `end` letters, and their `use`."""
        return self._trie.take(self.plain.starts.take(form) + end - 1, axis=1)

    def first_letters(self, size: int) -> Ints:
        """Numbers the forms by how they begin."""
        lengths = self.plain.lengths
        return number(self.plain.piece(np.arange(len(self)), 0, lengths.clip(max=size)))[0]

    def last_letters(self, size: int) -> Ints:
        """Numbers the forms by how they end, from the commonest way."""
        lengths = self.plain.lengths
        tail, _ = number(self.plain.piece(np.arange(len(self)), (lengths - size).clip(0), lengths))
        return ranks(-np.bincount(tail)).astype(np.int32)[tail]

    @cached_property
    def use(self) -> Floats:
        """Nearly a form's count: `Haus` outweighs the hundreds of rare words that it begins."""
        return np.exp(0.8 * self.frequency)

    @cached_property
    def beginning(self) -> Ints:
        return self.first_letters(3)

    @cached_property
    def first_two(self) -> tuple[Ints, Floats]:
        """Numbers the forms by their first two letters, and gives the share of each number."""
        numbers = self.first_letters(2)
        return numbers, (np.bincount(numbers) / len(self)).astype(np.float32)

    @cached_property
    def openings(self) -> Ints:
        """Row `n` numbers the forms by their first `n` letters, diacritics and all."""
        everyone, lengths = np.arange(len(self)), self.letters.lengths
        pieces = (self.letters.piece(everyone, 0, lengths.clip(max=n)) for n in range(_OPENING + 1))
        return np.array([number(piece)[0] for piece in pieces])

    @cached_property
    def short_tail(self) -> Ints:
        return self.last_letters(2)

    @cached_property
    def top_frequency(self) -> np.float32:
        return np.float32(np.quantile(self.frequency, 1 - min(0.02, 300 / len(self))))

    @cached_property
    def _trie(self) -> Floats:
        """(2, letters): the number and use of the forms that begin like this one, up to here."""
        plain = self.plain
        totals = np.tile(np.array([[len(self)], [self.use.sum()]], np.float32), len(plain.codes))
        form = np.arange(len(self))
        for end in range(1, plain.lengths.max() + 1):
            form = form[plain.lengths[form] >= end]
            node, _ = number(plain.piece(form, 0, end))
            for row, weights in zip(totals, (None, self.use[form]), strict=True):
                row[plain.starts[form] + end - 1] = np.bincount(node, weights).take(node)
        return totals

    def __len__(self) -> int:
        return len(self.frequency)

"""Random choices for remixing a language. Every affix is a piece of one of its own words."""

from collections.abc import Callable, Sequence
from typing import TypeVar
from zlib import crc32

import numpy as np

T = TypeVar("T")


class Dice:
    def __init__(self, stems: Sequence[str], forms: Sequence[str], random: np.random.Generator):
        self.stems, self.forms, self.random = stems, forms, random

    def chance(self, p: float) -> bool:
        return self.random.random() < p

    def between(self, low: float, high: float) -> float:
        """Each order of magnitude is as likely."""
        return low * (high / low) ** self.random.random()

    def count(self, low: int, high: int) -> int:
        return int(self.between(low, high + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.random.integers(len(options))]

    def shares(self, size: int) -> np.ndarray:
        """Uneven shares of a whole, from the largest."""
        shares = np.arange(1, size + 1) ** -self.between(0.6, 1.8)
        return shares / shares.sum()

    def lottery(self) -> Callable[[str], float]:
        """Gives each text a lot from 0 to 1, and the same one each time."""
        factor = 2 * int(self.random.integers(2**31)) + 1
        return lambda text: crc32(text.encode()) * factor % 2**32 / 2**32

    def suffix(self, longest: int) -> str:
        return self.pick(self.pick([self.forms, self.stems]))[-self.count(1, longest) :]

    def prefix(self) -> str:
        return self.pick(self.forms)[: self.pick([1, 2, 2, 3])]

"""Rules. Each makes a word's lemma and gives its tag: `-ies` to `-y`, a noun in the plural."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...core.arrays import Bools, Floats, Ints, number
from ...core.edits import Edit
from ...core.letters import Letters, joined
from ...core.spelling import capitalized, edited
from ...core.words import lower, tidy
from ..features import features_of


class Casing(IntEnum):
    """What a lemma does with the word's capitals."""

    SMALL = 0
    KEPT = 1
    CAPITAL = 2
    NO_LEMMA = 3  # the input gave only the tag


class Rule(NamedTuple):
    tag: int
    casing: int
    edit: Edit


def lemma_of(word: str, lang: str, casing: int, edit: Edit) -> str:
    word = tidy(word)
    lemma = edited(word if casing == Casing.KEPT else lower(word, lang), edit)
    return capitalized(lemma, lang) if casing == Casing.CAPITAL else lemma


@dataclass(frozen=True)
class Rules:
    """Arrays are by rule, unless they say otherwise."""

    rules: Sequence[Rule]
    tags: Sequence[tuple[str, str]]  # a part of speech and features; some may both be empty
    kind: Ints  # by tag: a number for its part of speech and inherent features, as a noun's gender

    @cached_property
    def tag(self) -> Ints:
        return np.array([rule.tag for rule in self.rules])

    @cached_property
    def casing(self) -> Ints:
        return np.array([rule.casing for rule in self.rules])

    @cached_property
    def pos(self) -> Ints:
        """By tag: a number for its part of speech."""
        return np.unique([pos for pos, _ in self.tags], return_inverse=True)[1]

    def is_pos(self, tag: Ints) -> Bools:
        """(parts of speech, tags): which one each of these tags has."""
        return self.pos[tag] == np.arange(self.pos.max() + 1)[:, None]

    @cached_property
    def part_names(self) -> dict[str, int]:
        """A number for each part of speech and each feature."""
        names = {part for tag in self.tags for part in _parts(*tag)}
        return {name: place for place, name in enumerate(sorted(names))}

    @cached_property
    def parts(self) -> Floats:
        """(tags, parts): 1 where a tag has that part of speech or feature."""
        parts = np.zeros((len(self.tags), len(self.part_names)), np.float32)
        for row, tag in zip(parts, self.tags, strict=True):
            row[[self.part_names[part] for part in _parts(*tag)]] = 1
        return parts

    @cached_property
    def _ends(self) -> Letters:
        return Letters.of([end.casefold() for rule in self.rules for end in rule.edit[:4]])

    @cached_property
    def lengths(self) -> Ints:
        """(4, rules): of the front, the new front, the back and the new back."""
        return self._ends.lengths.reshape(-1, 4).T.copy()

    @cached_property
    def _prints(self) -> tuple[Ints, ...]:
        """Likewise their fingerprints, and those without marks."""
        views = self._ends, self._ends.unmarked()
        return tuple(view.prints().reshape(-1, 4).T.copy() for view in views)

    @cached_property
    def change(self) -> Ints:
        """A number for the edit."""
        return number(np.array([3, 5, 7, 11]) @ self._prints[0])[0]

    def fit(self, rule: Ints, letters: Letters, word: Ints) -> Bools:
        """Whether each word has its rule's two ends, and something between them."""
        front, back, length = self.lengths[0][rule], self.lengths[2][rule], letters.lengths[word]
        fits = letters.piece(word, np.maximum(length - back, 0), length) == self._prints[0][2][rule]
        some = np.flatnonzero(front)
        start = letters.piece(word[some], 0, np.minimum(front[some], length[some]))
        fits[some] &= start == self._prints[0][0][rule[some]]
        return fits & (front + back < length)

    def lemmas(
        self, rule: Ints, letters: Letters, word: Ints, marks: bool = False, last: int = 0
    ) -> Ints:
        """The fingerprint of each lemma. With `last`, of about so many of its last letters.

        Without `marks`, the letters are unmarked too, so that a moving accent changes nothing.
        """
        prints, (front, new_front, back, new_back) = self._prints[not marks], self.lengths
        length = letters.lengths[word]
        end = np.maximum(length - back[rule], 0)
        start = np.clip(end + new_back[rule] - last if last else front[rule], 0, end)
        rest = joined(letters.piece(word, start, end), end - start, prints[3][rule])
        return rest if last else joined(prints[1][rule], new_front[rule], rest)


def _parts(pos: str, features: str) -> list[str]:
    return [pos, *(feature.tag for feature in features_of(features))]

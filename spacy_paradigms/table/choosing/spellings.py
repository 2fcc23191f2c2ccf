"""What the chooser sees of a token's text: its key, its shape and its ends, as fingerprints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ...core.arrays import Ints, scramble
from ...core.letters import Letters
from ...core.words import MAX_LENGTH, key

ENDINGS, BEGINNINGS, SHAPED_ENDINGS = 9, 4, 3  # how many lengths of each are compared
# The places of `Spellings.chains`.
BY_WORD, BY_SHAPED_WORD, BY_ENDING, BY_SHAPED_ENDING, BY_BEGINNING = range(5)

_DIGIT = re.compile(r"\d")
_ADDRESS = re.compile(r"\w@\w|://|www\.")


class Shape(IntEnum):
    SMALL = 0  # or of a script without capitals
    CAPITAL = 1
    FORCED_CAPITAL = 2  # as at a sentence's start
    CAPITALS = 3
    FORCED_CAPITALS = 4
    DIGITS = 5
    SIGNS = 6


def shape_of(text: str, own_case: bool) -> Shape:
    if not text.isalpha():
        if _DIGIT.search(text):
            return Shape.DIGITS
        if not any(map(str.isalpha, text)):
            return Shape.SIGNS
    if not text[0].isupper():
        return Shape.SMALL
    return Shape((Shape.CAPITALS if text[1:].isupper() else Shape.CAPITAL) + (not own_case))


def is_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def marked(prints: Ints, *marks: Ints | int) -> Ints:
    """Fingerprints of pieces of text together with some small numbers."""
    mark = sum(np.asarray(its, np.int64) << 20 * place for place, its in enumerate(marks))
    return prints + scramble(np.atleast_1d(mark))


@dataclass(frozen=True)
class Spellings:
    """Some words. All digits are alike, and so are all addresses."""

    letters: Letters
    shape: Ints

    @classmethod
    def of(cls, texts: Sequence[str], own_case: Sequence[bool], lang: str) -> "Spellings":
        joined = "\0".join(text[-MAX_LENGTH:].replace("\0", "") for text in texts)
        keys = _DIGIT.sub("0", key(joined.encode(errors="replace").decode(), lang))
        if "@" in keys or "/" in keys or "www." in keys:
            keys = "\0".join("@" if is_address(its) else its for its in keys.split("\0"))
        return cls(Letters.of([keys]), np.array(list(map(shape_of, texts, own_case))))

    @cached_property
    def unmarked(self) -> Letters:
        return self.letters.unmarked()

    @cached_property
    def whole(self) -> Ints:
        return self.letters.prints()

    @cached_property
    def chains(self) -> list[Ints]:
        """Series of clues, each (words, clues) and from the least telling: `s`, `ts`, `ats`.

        They are the word, the word in its shape, its endings, those in its shape, and its
        beginnings. A clue that is longer than the word is 0.
        """
        word, lengths = np.arange(len(self.shape))[:, None], self.letters.lengths[:, None]
        shape, whole = self.shape[:, None], self.whole[:, None]
        back, front = np.arange(ENDINGS), np.arange(1, BEGINNINGS + 1)
        endings = self.letters.piece(word, np.maximum(lengths - back, 0), lengths)
        beginnings = self.letters.piece(word, 0, np.minimum(front, lengths))
        return [
            marked(whole, 1),
            marked(whole, 2, shape),
            marked(endings, 3) * (back <= lengths),
            (marked(endings, 4, shape) * (back <= lengths))[:, :SHAPED_ENDINGS],
            marked(beginnings, 5) * (front <= lengths),
        ]

    @cached_property
    def clues(self) -> Ints:
        """Those that the sentence's network is shown. The first is the word itself."""
        word, _, endings, shaped, beginnings = self.chains
        return np.hstack([word, endings[:, 1:5], shaped[:, :1], beginnings[:, :3]])

"""What a language's own words show of its letters: which are vowels, and which go together."""

from collections.abc import Sequence
from itertools import pairwise
from unicodedata import combining

import numpy as np

MOST_NOVELTY = 0.005  # the share of letter triples seen once, for an unseen one to be a misspelling


def vowels_of(words: Sequence[str]) -> str:
    """Sukhotin's algorithm: vowels are the letters that stand least beside each other."""
    words = ["".join(letter for letter in word if not combining(letter)) for word in words]
    letters = sorted(set("".join(words)))
    place = {letter: i for i, letter in enumerate(letters)}
    pairs = [(place[a], place[b]) for word in words for a, b in pairwise(word) if a != b]
    beside = np.zeros((len(letters), len(letters)))
    np.add.at(beside, tuple(np.array(pairs, int).reshape(-1, 2).T), 1)
    beside += beside.T
    excess, vowels = beside.sum(axis=1), ""
    while letters and excess[best := excess.argmax()] > 0:
        vowels += letters[best]
        excess -= 2 * beside[best]
        excess[best] = 0
    return vowels


def sounds(letters: str, vowels: str) -> str:
    """Vowel, Mark or Consonant for each letter."""
    return "".join("V" if c in vowels else "M" if combining(c) else "C" for c in letters)


class Spelling:
    """Tells whether a word is spelled as the known ones are. It takes many of them to say no."""

    def __init__(self, words: Sequence[str]) -> None:
        text = "\0".join(["", *words, ""]).lower()
        codes = np.frombuffer(text.encode("utf-32-le"), np.int32).astype(np.int64)
        triples = codes[:-2] << 42 | codes[1:-1] << 21 | codes[2:]
        _, first, times = np.unique(triples, return_index=True, return_counts=True)
        self._triples = {text[at : at + 3] for at in first.tolist()}
        self._is_sure = np.count_nonzero(times == 1) < MOST_NOVELTY * len(text)

    def allows(self, word: str) -> bool:
        text = f"\0{word.lower()}\0"
        return not self._is_sure or self._triples.issuperset(
            [text[at : at + 3] for at in range(len(text) - 2)]
        )

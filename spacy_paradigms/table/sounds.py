"""What a language's own words show of its letters: which are vowels, and which go together."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import combining

import numpy as np

LEAST_TIMES = 3  # that three letters occur in a row, for it to be more than a typing error
MOST_RARE = 0.02  # the share of rarer triples, for words to be judged by them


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
        triples, times = np.unique(triples, return_counts=True)
        usual = triples[times >= LEAST_TIMES, None] >> [42, 21, 0] & (1 << 21) - 1
        joined = usual.astype("<i4").tobytes().decode("utf-32-le")
        self._triples = {joined[at : at + 3] for at in range(0, len(joined), 3)}
        self._is_sure = times[times < LEAST_TIMES].sum() < MOST_RARE * len(text)

    def allows(self, word: str, own: Iterable[str]) -> bool:
        """Whether any three letters in a row are usual, or are in the lexeme's `own` forms."""
        text = f"\0{word.lower()}\0"
        odd = {text[at : at + 3] for at in range(len(word))} - self._triples
        if odd and self._is_sure:
            return all(map("\0".join(["", *own, ""]).lower().__contains__, odd))
        return True

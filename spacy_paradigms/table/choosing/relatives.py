"""Known lemmas that no rule leads to, but whose forms begin as a word does.

No annotated word may have lost `-jel`, but `fejjel` begins with the lemma `fej`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import NONE, Ints, joint, number, place_in_run
from ...core.letters import Letters
from ...core.words import key
from .counts import LEMMA, LOST_ENDING, Counts
from .spellings import Shape, Spellings

SHORTEST, LONGEST = 2, 16  # letters of a beginning
MOST = 3  # for a word: those that share its longest beginnings


@dataclass(frozen=True)
class Lemmas:
    """The lemmas of the sentences, once for each part of speech."""

    spelling: Sequence[str]
    tag: Ints  # one that it was seen with
    lang: str

    @cached_property
    def letters(self) -> Letters:
        return Letters.of([key(lemma, self.lang) for lemma in self.spelling])

    @cached_property
    def unmarked(self) -> Letters:
        return self.letters.unmarked()

    @cached_property
    def capital(self) -> np.ndarray:
        return np.array([lemma[0].isupper() for lemma in self.spelling], bool)


def relatives(words: Spellings, asked: Ints, counts: Counts) -> tuple[Ints, Ints, Ints]:
    """Each of the `asked` words and a lemma, and the length of the beginning that links them."""
    sizes, lengths = np.arange(LONGEST, SHORTEST - 1, -1), words.letters.lengths[asked, None]
    found = counts.stems.find(words.unmarked.piece(asked[:, None], 0, np.minimum(sizes, lengths)))
    place, size = np.nonzero((found != NONE) & (sizes <= lengths))
    lemma = found[place, size]
    first = np.sort(number(joint(place, lemma))[1])
    first = first[place_in_run(place[first]) < MOST]
    return asked[place[first]], lemma[first], sizes[size[first]]


def relative_inputs(
    words: Spellings, word: Ints, shared: Ints, lemmas: Lemmas, lemma: Ints, counts: Counts
) -> list[np.ndarray]:
    """What the network is shown of each."""
    length, its_length = words.letters.lengths[word], lemmas.letters.lengths[lemma]
    common = np.minimum(shared, its_length)
    same = words.unmarked.piece(word, 0, common) == lemmas.unmarked.piece(lemma, 0, common)
    exact = words.letters.piece(word, 0, common) == lemmas.letters.piece(lemma, 0, common)
    forms = counts.about(LEMMA, lemmas.unmarked.piece(lemma, 0, its_length))
    # How many words lose just the rest of this one, or a letter or two more or less.
    starts = (common + np.arange(-1, 3)[:, None]).clip(0, length)
    losing = counts.about(LOST_ENDING, words.letters.piece(word, starts, length))
    has_capital = (words.shape[word] > Shape.SMALL) & (words.shape[word] < Shape.DIGITS)
    return [
        *(np.array([shared, length - shared, its_length - common, shared - common]).clip(0, 8) / 4),
        *np.log1p([forms, *losing]) / 2,
        np.ones(len(word)),
        same,
        exact,
        its_length == common,
        lemmas.capital[lemma],
        has_capital,
        words.shape[word] == Shape.CAPITAL,
    ]

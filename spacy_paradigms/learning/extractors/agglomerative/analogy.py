"""Do words that end like one form have a partner like the other, whatever group they are in?"""

from functools import cached_property

import numpy as np

from ....core.arrays import Bools, Floats, Ints, ordering, scramble
from ....core.letters import joined
from .forms import Forms

# Places away in a rhyming dictionary. The nearest words often share a root, and its oddities.
_STEPS = -6, -3, -1, 1, 3, 6
_DIGIT, _DEPTH = 6, 10  # bits for a letter, and the letters that order the dictionary
_SLACK = 2  # in log frequency: how much rarer than expected a form may be
_LONGEST_DROP, _SHORTEST_WORD = 15, 3  # letters
_ROOM = 32  # places for each form in the table of those that exist


class Rhymes:
    """The forms, ordered by how they end."""

    def __init__(self, forms: Forms) -> None:
        self._plain = plain = forms.plain
        everyone, self._backwards = np.arange(len(forms)), plain.mirrored()
        digit = np.cumsum(np.bincount(plain.codes) > 0) % 2**_DIGIT
        key = np.zeros(len(forms), np.int64)
        for place in range(_DEPTH):
            letter = self._backwards.at(everyone, plain.lengths.clip(max=place))
            key = key << _DIGIT | digit[letter]
        self._order = ordering(key)
        self._place = np.argsort(self._order)
        self._keys = key[self._order]
        self._frequency = forms.frequency
        self._levels = np.zeros(1 << (_ROOM * len(forms)).bit_length(), np.uint8)
        slot = self._slot(plain.prints())
        np.maximum.at(self._levels, slot, (forms.frequency + 1.5).astype(np.uint8))

    def agreement(self, form: Ints, partner: Ints, stem: Ints) -> Floats:
        """Of the nearest rhymes with a form's ending, the share that have its partner's too."""
        plain, order, frequency = self._plain, self._order, self._frequency
        ending = plain.lengths[form] - stem
        other = plain.piece(partner, stem, plain.lengths[partner])
        place, rise = self._place[form], frequency[partner] - frequency[form]
        key = self._keys[place]
        # The bits of the key that a rhyme need not share.
        free = np.where(ending > _DEPTH, 0, _DIGIT * (_DEPTH - ending.clip(1)))
        found, asked = np.zeros((2, len(form)), np.float32)
        for step in _STEPS:
            there = (place + step) % len(order)
            rows = np.flatnonzero(((self._keys[there] ^ key) >> free == 0) & (there != place))
            rhyme = order[there[rows]]
            end = (plain.lengths[rhyme] - ending[rows]).clip(0)
            word = joined(plain.piece(rhyme, 0, end), end, other[rows])
            weight = (1 + frequency[rhyme]) ** 2  # a frequent word's gaps are real
            found[rows] += weight * self.exist(word, frequency[rhyme] + rise[rows])
            asked[rows] += weight
        return found / (asked + 1)

    def shared(self, a: Ints, b: Ints) -> Ints:
        """How many last letters these forms share, pair by pair."""
        return self._backwards.common_prefix(a, b)

    def exist(self, fingerprints: Ints, expected: Floats) -> Bools:
        """Whether these are forms, but for diacritics, and not far rarer than expected.

        In a long list nearly any string occurs. About one in fifty that do not passes too.
        """
        return self._levels.take(self._slot(fingerprints)) > (expected - _SLACK).clip(0)

    def root_length(self, a: Ints, b: Ints, stem: Ints) -> Ints:
        """What is left of a stem without the longest prefix that both forms can drop.

        `absagen` and `absehen` share three letters, but `sagen` and `sehen` only one.
        """
        within = (2 << stem.clip(max=_LONGEST_DROP)) - 1
        droppable = self._droppable.take(a) & self._droppable.take(b) & within
        return stem + 1 - np.frexp(droppable | 1)[1]

    @cached_property
    def _droppable(self) -> Ints:
        """By form: bit `n` says that a word as common is left without its first `n` letters."""
        plain, form = self._plain, np.arange(len(self._order))
        bits = np.zeros(len(form), np.int32)
        for start in range(1, min(_LONGEST_DROP + 1, int(plain.lengths.max()))):
            form = form[plain.lengths[form] - start >= _SHORTEST_WORD]
            rest = plain.piece(form, start, plain.lengths[form])
            bits[form[self.exist(rest, self._frequency[form] + _SLACK - 1)]] |= 1 << start
        return bits

    def _slot(self, fingerprints: Ints) -> Ints:
        return scramble(fingerprints) & len(self._levels) - 1

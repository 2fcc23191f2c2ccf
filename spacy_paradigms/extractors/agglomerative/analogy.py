"""Do words that end like one form have a partner like the other, whatever group they are in?"""

import numpy as np

from ...arrays import ordering, scramble
from ...letters import joined
from ...records import Bools, Floats, Ints
from .forms import Forms

# Places away in a rhyming dictionary. The nearest words often share a root, and its oddities.
_NEAR, _FAR = (-3, -1, 1, 3), (-90, -15, 15, 90)
_DIGIT, _DEPTH = 6, 10  # bits for a letter, and the letters that order the dictionary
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
        self._weight = (1 + forms.frequency) ** 2  # a frequent word's gaps are real
        self._exists = np.zeros(1 << (_ROOM * len(forms)).bit_length(), bool)
        self._exists[self._slot(plain.piece(everyone, 0, plain.lengths))] = True

    def agreement(self, form: Ints, partner: Ints, stem: Ints) -> tuple[Floats, Floats]:
        """Of the near and the far rhymes with a form's ending, the share with its partner's too."""
        plain, order = self._plain, self._order
        ending = plain.lengths[form] - stem
        other = plain.piece(partner, stem, plain.lengths[partner])
        place = self._place[form]
        key = self._keys[place]
        # The bits of the key that a rhyme need not share.
        free = np.where(ending > _DEPTH, 0, _DIGIT * (_DEPTH - ending.clip(1)))

        def share(steps: tuple[int, ...]) -> Floats:
            found, asked = np.zeros((2, len(form)), np.float32)
            for step in steps:
                there = (place + step) % len(order)
                rhymes = (self._keys[there] ^ key) >> free == 0
                rows = np.flatnonzero(rhymes & (there != place))
                rhyme = order[there[rows]]
                end, weight = (plain.lengths[rhyme] - ending[rows]).clip(0), self._weight[rhyme]
                word = joined(plain.piece(rhyme, 0, end), end, other[rows])
                found[rows] += weight * self.exist(word)
                asked[rows] += weight
            return found / (asked + 1)

        return share(_NEAR), share(_FAR)

    def shared(self, a: Ints, b: Ints) -> Ints:
        """How many last letters these forms share, pair by pair."""
        return self._backwards.common_prefix(a, b)

    def exist(self, fingerprints: Ints) -> Bools:
        """Whether these are forms, but for diacritics. About one in fifty others passes too."""
        return self._exists[self._slot(fingerprints)]

    def _slot(self, fingerprints: Ints) -> Ints:
        return scramble(fingerprints) & len(self._exists) - 1

"""Finding the lexeme that may hide inside another, as an adjective does in its noun."""

import numpy as np

from ....core.arrays import group_best, number, ranges, scramble
from ...network import log
from .groups import REACH, Groups

_SMALLEST = 3  # forms that can show a paradigm of their own
_LEAST_GAIN = 1.5  # the log of how much commoner their endings must become


def divide(groups: Groups) -> Groups:
    """Take from each group the branch whose endings are far commoner after a longer stem.

    `kolor-owy, kolor-owa, kolor-owego` are odd for a noun, and usual as `kolorow-y`. The next round
    judges the branch afresh against the rest, now that both are complete.
    """
    forms, home = groups.forms, groups.of_form
    lengths, stem = forms.letters.lengths, groups.stem[home]
    room = (lengths - stem).clip(0, REACH) * (groups.size[home] > _SMALLEST + 1)
    form, end = ranges(stem + 1, room)
    branch, example = number(forms.plain.piece(form, 0, end) + scramble(home)[form])
    group, size = home[form[example]], np.bincount(branch)

    there = groups.uses[groups.find(forms.letters.piece(form, end, lengths[form]))]
    here = (groups.uses[groups.ending[form]] - 1).clip(0)
    gain = np.bincount(branch, log((there + 0.3) / (here + 0.3)) - _LEAST_GAIN)
    worthy = (gain > 0) & (size >= _SMALLEST) & (groups.size[group] - size > 1)
    best = group_best(group, gain * worthy, len(groups))[group] == np.arange(len(group))
    leaves = np.bincount(form, (best & worthy)[branch], len(forms)) > 0
    return Groups(forms, number(2 * home + leaves)[0])

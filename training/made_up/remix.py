"""Changing the grammar of a language at random."""

import numpy as np

from .derivations import compounds, derivation, without_relatives
from .dice import Dice
from .inflections import (
    circumfix,
    defective_script,
    harmony,
    marked_block,
    moods,
    prefix_slot,
    suffix_slot,
)
from .words import Words


def remix(words: Words, random: np.random.Generator) -> Words:
    """Real words, with more or less derivation and other ways to inflect."""
    stems = [word.stem for word in words if len(word.stem) > 2]
    dice = Dice(stems, [word.form for word in words], random)
    words = without_relatives(words, dice) if dice.chance(0.2) else words
    for _ in range(dice.pick([0, 0, 2, 5])):
        words = derivation(words, dice)
    return vary(words, dice, slots=0.6)


def vary(words: Words, dice: Dice, slots: float = 0.4) -> Words:
    """Add compounds, stem changes and prefixes. Words with counts may get more affixes too."""
    changes = [harmony] * dice.chance(0.3) + [circumfix] * dice.pick([0, 1, 1, 2])
    changes += [compounds] * dice.chance(0.45)
    changes += [marked_block] * dice.pick([0, 1, 2, 3, 4])
    if any(word.count for word in words):
        changes += [suffix_slot] * dice.chance(slots) * dice.pick([1, 1, 2])
        changes += [prefix_slot] * dice.chance(slots / 3) * dice.pick([1, 2])
    for place in dice.random.permutation(len(changes)):
        words = changes[place](words, dice)
    words = moods(words, dice) if dice.chance(0.12) else words
    return defective_script(words, dice) if dice.chance(0.12) else words

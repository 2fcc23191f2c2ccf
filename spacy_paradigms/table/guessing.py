"""Guessing a word from its ending, and from any prefix that it seems to begin with."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import NONE, Ints
from ..core.letters import Letters
from ..core.lexicon import GuessColumns
from ..core.tails import BITS


def guess(guesses: GuessColumns, letters: Letters, form: Ints, tails: Ints) -> Ints:
    """For each form, the guess at its longest known ending that leaves it a stem.

    NONE picks the last guess, which leaves a word as it is.
    """
    beginning = beginning_of(guesses.beginnings, letters, form)
    tails = tails | beginning << BITS
    found, lengths = guesses.by_ending.find(tails), letters.lengths[form]
    if len(short := (guesses.shortest[found] > lengths).nonzero()[0]):
        room = np.minimum(
            np.maximum(lengths[short] - guesses.shortest_stem, 0), guesses.alphabet.depth
        )
        other = guesses.by_ending.find(guesses.alphabet.ending(tails[short], room))
        found[short] = np.where(guesses.shortest[other] > lengths[short], NONE, other)
    return found


def beginning_of(beginnings: Sequence[str], letters: Letters, form: Ints) -> Ints:
    """Which of these prefixes, sorted from "", is the longest that each form begins with."""
    longest = np.zeros(len(form), np.int64)
    for number, beginning in enumerate(beginnings[1:], 1):
        longest[begins_with(beginning, letters, form)] = number
    return longest


def begins_with(beginning: str, letters: Letters, form: Ints) -> Ints:
    """The places in `form` of those that begin so."""
    places = np.arange(len(form))
    for position, letter in enumerate(beginning):
        if not len(places := places[letters.at(form[places], position) == ord(letter)]):
            break
    return places

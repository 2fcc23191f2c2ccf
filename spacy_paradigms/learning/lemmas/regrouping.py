"""Lemmas correct lexemes: forms with one lemma are one lexeme, and a stray form leaves."""

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, group_best, group_max, number
from ...core.index import Index
from ...core.lexicon import Lexicon
from ...core.records import Lexemes
from ..evidence import regrouped
from .candidates import Candidates

LOYALTY = 3  # how much likelier a form must find another lemma, to leave its lexeme's
# Added to a vote, since a few lemmas cannot show every way that a form may change: the least for an
# ending whose lemmas all agree, and the most for one that says nothing.
LEAST_DOUBT, MOST_DOUBT = 0.005, 0.08


def regroup(
    lexicon: Lexicon, found: Candidates, chance: Floats, taught: list[int], lemmas: Ints
) -> tuple[Lexemes, Ints]:
    """The new lexemes, and the candidate that names each, or NONE.

    `lemmas` are the fingerprints of those given for the `taught` lexemes.
    """
    old, count = lexicon.rows.lexeme, len(lexicon.paradigm_of)
    stated = (np.bincount(old, lexicon.rows.given != NONE) > 0)[
        old
    ]  # these lexemes stay as they are
    choice = _choices(old, found, chance, ~stated)
    rows = np.flatnonzero(choice != NONE)
    word = found.word[choice[rows]]
    host = Index.of(lemmas, np.array(taught)).find(word)
    new = old.copy()
    new[rows] = np.where(host == NONE, count + number(word)[0], host)
    new, example = number(np.where(stated, old, new))
    best = group_best(new[rows], chance[choice[rows]], len(example))
    return regrouped(lexicon.vocabulary, lexicon.rows, new), np.append(choice[rows], NONE)[best]


def _choices(lexeme: Ints, found: Candidates, chance: Floats, free: Bools) -> Ints:
    """By row: its lexeme's likeliest lemma, unless its own ending speaks for another.

    An adverb that was put with its adjective then keeps itself, as the given adverbs do.
    """
    winner = group_best(lexeme[found.row], chance, lexeme.max() + 1)
    choice = np.where(chance[winner] > 0, winner, NONE)[lexeme]
    voter, candidate, vote = found.ballots
    loyal = np.where(candidate == choice[voter], LOYALTY, 1)
    doubt = np.interp(group_max(voter, vote, len(lexeme)), (0, 1), (MOST_DOUBT, LEAST_DOUBT))
    merit = loyal * chance[candidate] * (vote + doubt[voter])
    best = group_best(voter, merit, len(lexeme))
    moves = free & (best != NONE) & (merit[best] > LOYALTY * chance[choice] * doubt)
    return np.where(moves, candidate[best], choice)

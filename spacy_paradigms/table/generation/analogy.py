"""Doing to a base form what is done to those that end like it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import groupby
from math import exp
from os.path import commonprefix

from ..sounds import sounds
from .actions import COPY, MOVES, SKIP, Actions, actions_between, letters_of, spelled

NEIGHBOURS = 25  # models on either side of a word, in the order of their endings
MOST_PLANS = 8

# What each likeness adds to the logarithm of a model's weight.
ENDING = (0, 1.3, 2.5, 2.9, 3.8)  # by the number of last letters in common
PER_SOUND = 0.5  # of the last four, each a vowel or a consonant
PER_VOWEL = 1.1  # of the last two, for vowel harmony
LENGTH = 1.1
PER_FIRST_LETTER = 1.1  # of the first two, if the model changes its beginning
SAME_LOSS = 1.2  # the word would lose a letter that the model loses
OTHER_LOSS = -2.1  # it would lose another
OTHER_SOUND = -1.9  # and that a vowel for a consonant, or the reverse
# And what the form itself adds.
PER_ODD_RUN = -0.7  # two or three letters in a row that no stated word has
UNCHANGED = -1.4  # any model that changes nothing fits any word, so they are too many

Plan = tuple[Actions, ...]  # by place in a base form: the letters to write there, then a move


def neighbours(endings: Sequence[str], word: str) -> Iterator[str]:
    """Those of some words that end most like this one. `endings` has them reversed and sorted."""
    place = bisect_left(endings, word[::-1])
    return (other[::-1] for other in endings[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS])


@lru_cache(maxsize=1 << 14)
def likeness(word: str, model: str, vowels: str) -> float:
    """In nats."""
    ending, shape, nuclei = map(_shared, _outline(word, vowels), _outline(model, vowels))
    same_length = len(word) == len(model)
    return ENDING[ending] + PER_SOUND * shape + PER_VOWEL * nuclei + LENGTH * same_length


@lru_cache(maxsize=1 << 14)
def _outline(word: str, vowels: str) -> tuple[str, str, str]:
    """Its last four letters, their sounds, and its last two vowels; each from the end."""
    kinds = sounds(word, vowels)
    nuclei = "".join(letter for letter, kind in zip(word, kinds, strict=True) if kind != "C")
    return word[:-5:-1], kinds[:-5:-1], nuclei[:-3:-1]


def _shared(one: str, other: str) -> int:
    return len(commonprefix([one, other]))


def runs(word: str) -> set[str]:
    """Any two or three letters in a row, with a space for either end."""
    word = f" {word} "
    return {word[at : at + size] for size in (2, 3) for at in range(len(word) + 1 - size)}


def plans(
    word: str, models: Sequence[tuple[str, str]], vowels: str, usual: Set[str]
) -> list[tuple[Plan, float]]:
    """What the models, each a base form and its form, would do to a word; with their weights.

    What happens before and after a model's longest unchanged stretch happens at the word's two
    ends: `machen`, `gemacht` makes `gespielt` of `spielen`. `usual` are the stated words' `runs`.
    """
    votes: dict[Plan, float] = defaultdict(float)
    for base, form in models:
        front, back, losses = _changes(base, form)
        if (room := len(word) + 1 - len(front) - len(back)) >= 0:
            fit = likeness(word, base, vowels) + sum(
                _loss(word[p], base[p], vowels) for p in losses
            )
            fit += PER_FIRST_LETTER * bool(front) * _shared(word[:2], base)
            votes[front + ((COPY,),) * room + back] += exp(fit)
    for plan in votes:
        form = letters_of(spelled(word, sum(plan, ())))
        odd = runs(form) - usual - runs(word)
        votes[plan] *= exp(PER_ODD_RUN * len(odd) + UNCHANGED * (form == word))
    return sorted(votes.items(), key=lambda its: -its[1])[:MOST_PLANS]


def _loss(ours: str, theirs: str, vowels: str) -> float:
    if ours == theirs:
        return SAME_LOSS
    return OTHER_LOSS + OTHER_SOUND * (sounds(ours, vowels) != sounds(theirs, vowels))


@lru_cache(maxsize=1 << 14)
def _changes(base: str, form: str) -> tuple[Plan, Plan, list[int]]:
    """A model's plan before and after its longest stretch, and the places of the letters it loses.

    Places after the stretch count from the end.
    """
    plan: list[Actions] = [()]
    for action in actions_between(base, form):
        plan[-1] += (action,)
        plan += [()] * (action in MOVES)
    plan.pop()
    start = end = 0
    for unchanged, run in groupby(range(len(plan)), lambda place: plan[place] == (COPY,)):
        if unchanged and len(places := list(run)) > end - start:
            start, end = places[0], places[-1] + 1
    lost = [place for place, actions in enumerate(plan) if actions[-1] == SKIP]
    return tuple(plan[:start]), tuple(plan[end:]), [p - len(base) * (p >= end) for p in lost]


def fourth(first: str, second: str, third: str) -> str:
    """What is to the third as the second is to the first; "" if their changes collide.

    `wasip` : `wasikunap` = `wasimanta` : `wasikunamanta`.
    """
    (start, end, new), (later, last, other) = sorted(_difference(first, f) for f in (second, third))
    if end > later or (start == last and new and other):
        return ""
    return first[:start] + new + first[end:later] + other + first[last:]


def _difference(old: str, new: str) -> tuple[int, int, str]:
    """The span of `old` that changes, and what it becomes."""
    start = _shared(old, new)
    after = _shared(old[start:][::-1], new[start:][::-1])
    return start, len(old) - after, new[start : len(new) - after]

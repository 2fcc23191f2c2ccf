"""Doing to a base form what is done to those that end like it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import exp
from os.path import commonprefix

from ..sounds import sounds
from .actions import COPY, MOVES, SKIP, Actions, actions_between

NEIGHBOURS = 25  # models on either side of a word, in the order of their endings
MOST_PLANS = 8

# What each likeness adds to the logarithm of a model's weight.
ENDING = (0, 1.6, 2.6, 3, 3.4, 3.8)  # by the number of last letters in common
LAST_SOUND = 0.9  # both end in a vowel, or neither does
PER_VOWEL = 0.7  # of the last two, for vowel harmony
PER_FIRST_LETTER = 0.3  # of the first two
LENGTH = 0.3
SAME_LOSS = 0.7  # the word has a letter that the model loses
PER_OTHER_LOSS = -1.9  # it would lose another letter than the model does

Plan = tuple[Actions, ...]  # by place in a base form: the letters to write there, then a move


def neighbours(endings: Sequence[str], word: str) -> Iterator[str]:
    """Those of some words that end most like this one. `endings` has them reversed and sorted."""
    place = bisect_left(endings, word[::-1])
    return (other[::-1] for other in endings[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS])


@lru_cache(maxsize=1 << 14)
def likeness(word: str, model: str, vowels: str) -> float:
    ending, sound, nuclei, beginning = (
        len(commonprefix(pair))
        for pair in zip(_outline(word, vowels), _outline(model, vowels), strict=True)
    )
    return exp(
        ENDING[min(ending, len(ENDING) - 1)]
        + LAST_SOUND * sound
        + PER_VOWEL * nuclei
        + PER_FIRST_LETTER * beginning
        + LENGTH * (len(word) == len(model))
    )


@lru_cache(maxsize=1 << 14)
def _outline(word: str, vowels: str) -> tuple[str, str, str, str]:
    kinds = sounds(word, vowels)
    nuclei = "".join(letter for letter, kind in zip(word, kinds, strict=True) if kind != "C")
    return word[::-1], kinds.rstrip("M")[-1:], nuclei[:-3:-1], word[:2]


def plans(word: str, models: Sequence[tuple[str, str]], vowels: str) -> list[tuple[Plan, float]]:
    """What the models, each a base form and its form, would do to a word; with their weights.

    What happens before and after a model's longest unchanged stretch happens at the word's two
    ends: `machen`, `gemacht` makes `gespielt` of `spielen`.
    """
    votes: Counter[Plan] = Counter()
    for base, form in models:
        front, back, losses = _changes(base, form)
        if (room := len(word) + 1 - len(front) - len(back)) >= 0:
            same = sum(word[place] == base[place] for place in losses)
            fit = exp(SAME_LOSS * bool(same) + PER_OTHER_LOSS * (len(losses) - same))
            votes[front + ((COPY,),) * room + back] += fit * likeness(word, base, vowels)  # type: ignore[assignment]
    return list(votes.most_common(MOST_PLANS))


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
    start = len(commonprefix([old, new]))
    after = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    return start, len(old) - after, new[start : len(new) - after]

"""Naming cells: what the input says of some forms spreads to the words that inflect like them.

Stated forms make `models`, such as `ros-a ros-ae ros-am` with their features. Each other form has
`matches` with the models' affixes, however it was cut itself, and a network judges those.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from ...core.arrays import NONE, Ints, group_best
from ...core.lexicon import Lexicon, Tags
from ...table.columns import CERTAIN
from ...table.features import Tag, markedness
from ...table.generation.cells import kind_of
from ...table.generation.examples import stated_tags
from ...table.readings import LEAST_SHARE
from ..network import Judge
from .matches import find_matches
from .models import Slot, slots_of

LEAST_CHANCE = 0.4  # under a half, since the fit counts a mere difference of notation as wrong


def name_cells(lexicon: Lexicon, judge: Judge) -> Lexicon:
    """Give each row the readings that the input states, or else those of a model."""
    stated = stated_tags(lexicon)
    if not stated:
        return replace(lexicon, tags=None)
    names = [("", ""), *sorted({tag for its in stated.values() for tag in its})]
    place = {tag: i for i, tag in enumerate(names)}
    numbers: dict[tuple, int] = {(): 0}

    def numbered(tags: Counter[Tag], least: float = 0) -> int:
        kept = [(tag, n) for tag, n in tags.items() if n >= least * max(tags.values())]
        kept.sort(key=lambda its: (-its[1], markedness(its[0])))
        total = sum(n for _, n in kept)
        readings = tuple((place[tag], max(round(CERTAIN * n / total), 1)) for tag, n in kept)
        return numbers.setdefault(readings, len(numbers))

    of_row = np.zeros(len(lexicon.rows.form), np.int32)
    if len(stated) < len(of_row) and (slots := slots_of(lexicon, stated)):
        of_slot = np.array([numbered(slot.tags, LEAST_SHARE) for slot in slots] + [0], np.int32)
        of_row = of_slot[_filled(lexicon, stated, slots, judge)]
    of_row[list(stated)] = list(map(numbered, stated.values()))
    return replace(lexicon, tags=Tags(names, list(numbers), of_row))


def _filled(
    lexicon: Lexicon, stated: dict[int, Counter[Tag]], slots: list[Slot], judge: Judge
) -> Ints:
    """By row: the slot that it fills, or NONE. A lexeme's forms are all of one kind of word."""
    row, slot, evidence = find_matches(lexicon, slots, list(stated))
    chance, lexeme = judge(evidence), lexicon.rows.lexeme[row]
    kinds = {its.kind: i for i, its in enumerate(slots)}
    kind = np.array([kinds[its.kind] for its in slots])[slot]
    wanted = np.append(kind, [NONE])[group_best(lexeme, chance, len(lexicon.paradigm_of))]
    for its, tags in stated.items():
        wanted[lexicon.rows.lexeme[its]] = kinds.get(kind_of(tags.most_common(1)[0][0]), NONE)
    kept = np.flatnonzero((kind == wanted[lexeme]) & (chance >= LEAST_CHANCE))
    best = group_best(row[kept], chance[kept], len(lexicon.rows.form))
    return np.append(slot[kept], [NONE])[best]

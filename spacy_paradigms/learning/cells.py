"""Naming cells: each analysis gets the parts of speech and features that it can have."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from ..core.arrays import NONE, offsets
from ..core.lexicon import Lexicon, Tags
from ..core.records import Given
from ..table.columns import CERTAIN

Tag = tuple[str, str]  # a part of speech and features


def name_cells(lexicon: Lexicon) -> Lexicon:
    """Give each row the readings that the input states."""
    stated = stated_readings(lexicon)
    if not stated:
        return replace(lexicon, tags=None)
    names = [("", ""), *sorted({tag for its in stated.values() for tag in its})]
    place = {tag: i for i, tag in enumerate(names)}
    numbers: dict[tuple, int] = {(): 0}
    of_row = np.zeros(len(lexicon.rows.form), np.int32)
    for row, its in stated.items():
        total = its.total()
        readings = tuple(
            (place[t], max(round(CERTAIN * n / total), 1)) for t, n in its.most_common()
        )
        of_row[row] = numbers.setdefault(readings, len(numbers))
    return replace(lexicon, tags=Tags(names, list(numbers), of_row))


def stated_readings(lexicon: Lexicon) -> dict[int, Counter[Tag]]:
    """By row: how often the input gives it each tag. Tags without a lemma go to the best row."""
    given = lexicon.vocabulary.given
    tagged = [said for said in given if said.pos or said.features]
    if not tagged:
        return {}
    corrected = {said.form for said in tagged if said.corrected}
    first_row = dict(
        zip(
            lexicon.vocabulary.forms, offsets(np.bincount(lexicon.rows.form)).tolist(), strict=False
        )
    )
    row_of = {
        _untagged(given[lexicon.rows.given[row]]): row
        for row in np.flatnonzero(lexicon.rows.given != NONE).tolist()
    }
    stated: dict[int, Counter[Tag]] = defaultdict(Counter)
    for said in tagged:
        if said.corrected or said.form not in corrected:
            row = row_of.get(_untagged(said), first_row[said.form])
            stated[row][said.pos, said.features] += max(said.times, 1)
    return stated


def _untagged(said: Given) -> tuple:
    return said.form, said.start, said.end, said.lemma, said.lexeme

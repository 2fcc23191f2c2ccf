"""Naming cells: each analysis gets the parts of speech and features that it can have."""

from dataclasses import replace

import numpy as np

from ..core.lexicon import Lexicon, Tags
from ..table.columns import CERTAIN
from ..table.generation.examples import stated_tags


def name_cells(lexicon: Lexicon) -> Lexicon:
    """Give each row the readings that the input states."""
    stated = stated_tags(lexicon)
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

"""The cells that a stored form, or an affix of a paradigm, fills."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from ..core.arrays import NONE
from ..core.words import key
from .columns import CERTAIN, Columns
from .features import Cell, cell_of
from .results import Analysis, Reading

LEAST_SHARE = 0.05  # of an affix's readings; rarer ones are those of strangers in the paradigm


def tagged(
    analyses: Sequence[Analysis], readings: Iterable[Sequence[Reading]], wanted: Cell
) -> list[Analysis]:
    """Each analysis with its likeliest reading that has the wanted features.

    Those with no readings follow, and then those whose readings all lack the features.
    """
    ranked = []
    for analysis, its in zip(analyses, readings, strict=True):
        fitting = [reading for reading in its if wanted <= cell_of(reading[:2])]
        pos, features, _ = (fitting or its or [Reading("", "", 0)])[0]
        rank = 0 if fitting or not wanted else 1 + bool(its)
        ranked.append((rank, analysis.tagged(pos, features)))
    return [analysis for _, analysis in sorted(ranked, key=lambda pair: pair[0])]


class Readings:
    """Each answer is likeliest first, and empty where nothing is known."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self.numbered = cache(self._numbered)
        self.of_cell = cache(self._of_cell)

    def of(self, analysis: Analysis, form: int) -> tuple[Reading, ...]:
        """`form` is the stored one that the analysis is of, or NONE."""
        columns = self._columns
        for row in range(*columns.forms.rows[form : form + 2]) if form != NONE else ():
            if columns.rows.lexeme[row] == analysis.lexeme:
                return self.of_row(row)
        prefix, suffix = (key(part, columns.lang) for part in (analysis.prefix, analysis.suffix))
        return self.of_affix(analysis.paradigm, prefix, suffix)

    def of_row(self, row: int) -> tuple[Reading, ...]:
        return self.numbered(int(self._columns.rows.tag[row]))

    def of_affix(self, label: str, prefix: str, suffix: str) -> tuple[Reading, ...]:
        """For a form that is not stored. The prefix and suffix are keys."""
        return self.of_cell(self._cells.get((label, prefix, suffix), NONE))

    def _numbered(self, number: int) -> tuple[Reading, ...]:
        return tuple(self._reading(tag, n / CERTAIN) for tag, n in self._columns.readings[number])

    def _reading(self, tag: int, share: float) -> Reading:
        pos, features = self._columns.tags[tag]
        return Reading(pos, features, round(share, 3))

    def _of_cell(self, cell: int) -> tuple[Reading, ...]:
        """The readings of all forms with this paradigm and affix, pooled."""
        pooled: Counter[int] = Counter()
        for number, times in self._numbers_by_cell.get(cell, ()):
            for tag, share in self._columns.readings[number]:
                pooled[tag] += times * share
        least = LEAST_SHARE * max(pooled.values(), default=0)
        kept = [(tag, n) for tag, n in pooled.most_common() if n >= least]
        total = sum(n for _, n in kept) or 1
        return tuple(self._reading(tag, n / total) for tag, n in kept)

    @cached_property
    def _numbers_by_cell(self) -> dict[int, list[tuple[int, int]]]:
        rows = self._columns.rows
        known = np.flatnonzero((rows.tag > 0) & (rows.cell != NONE))
        pairs = Counter(zip(rows.cell[known].tolist(), rows.tag[known].tolist(), strict=True))
        found: dict[int, list[tuple[int, int]]] = {}
        for (cell, number), times in pairs.items():
            found.setdefault(cell, []).append((number, times))
        return found

    @cached_property
    def _cells(self) -> dict[tuple[str, ...], int]:
        columns = self._columns
        return {
            (columns.labels[columns.cells.paradigm[i]], *columns.affixes[columns.cells.affix[i]]): i
            for i in self._numbers_by_cell
        }

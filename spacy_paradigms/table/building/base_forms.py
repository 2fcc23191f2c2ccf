"""Choosing the form that names each lexeme."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...arrays import group_best
from ...records import NONE, Floats, Ints
from ..columns import offsets
from ..spelling import join_spelling
from ..variants import Change
from .draft import Draft

PER_LETTER = 0.8  # an affix counts as this much less typical for each of its letters
SHORTEST_STEM = 3  # that a base form is made up from
SURPRISE = 20  # a form expected this many times as often as the rarest is missing for a reason
LEAST_FIT = 0.15
STEM_MODELS = 40


@dataclass(frozen=True)
class BaseForms:
    """By lexeme."""

    spelling: list[str]
    prefix: Ints  # its length


def typical_cells(draft: Draft) -> Ints:
    """For each paradigm, the short affix that its lexemes show most, and use most."""
    cells = draft.cells
    length = np.array([len(prefix + suffix) for prefix, suffix in draft.affixes])[cells.affix]
    merit = cells.lexemes * (0.2 + cells.use) * PER_LETTER**length
    return group_best(cells.paradigm, merit, draft.paradigm_of.max() + 1)


def typical_forms(draft: Draft, typical: Ints) -> BaseForms:
    """Each lexeme's form in its paradigm's typical cell, made up where it is missing by chance."""
    rows, cell = draft.rows, draft.cell
    wanted = np.append(typical, NONE)[draft.paradigm_of]
    is_typical = (cell == wanted[rows.lexeme]) & (cell != NONE)
    row = draft.best_rows(np.log(draft.weight) + 100 * is_typical - 50 * rows.irregular)
    bases = BaseForms([draft.spellings[form] for form in rows.form[row].tolist()], rows.start[row])

    lacking = np.flatnonzero((cell[row] != NONE) & ~is_typical[row])
    counts = draft.vocabulary.counts
    expected = (
        np.bincount(rows.lexeme, counts[rows.form])[lacking] * draft.cells.use[wanted[lacking]]
    )
    long_enough = (rows.end - rows.start)[row[lacking]] >= SHORTEST_STEM
    lacking = lacking[long_enough & (expected <= SURPRISE * max(counts.min(), 1))]
    shown = np.where(is_typical[row], row, NONE)
    lacking = lacking[_fit(draft, shown)[lacking] >= LEAST_FIT]
    for lexeme, stem in zip(lacking.tolist(), _stems_like(draft, shown, lacking), strict=True):
        prefix, suffix = draft.affixes[draft.cells.affix[wanted[lexeme]]]
        bases.spelling[lexeme] = "".join(join_spelling(prefix, stem, suffix))
        bases.prefix[lexeme] = len(prefix)
    return bases


def _fit(draft: Draft, shown: Ints) -> Floats:
    """For each lexeme, how often its affixes go with the cell whose rows others have `shown`."""
    lexeme, cell = draft.rows.lexeme[draft.regular], draft.cell[draft.regular]
    together = np.bincount(cell, shown[lexeme] != NONE) / np.bincount(cell)
    cells = np.bincount(lexeme, minlength=len(shown))
    return np.bincount(lexeme, together[cell], len(shown)) / np.maximum(cells, 1)


def _stems_like(draft: Draft, shown: Ints, lexemes: Ints) -> list[str]:
    """The stems that these lexemes would have in the cell whose rows the others have `shown`."""
    rows, cells = draft.regular, len(draft.cells.affix)
    rows = rows[shown[draft.rows.lexeme[rows]] != NONE]
    rows = rows[np.argsort(draft.cell[rows], kind="stable")]
    cell, base = draft.cell[rows], shown[draft.rows.lexeme[rows]]
    pairs = np.bincount(cell, minlength=cells)
    alike = np.bincount(cell, draft.stem[rows] == draft.stem[base], minlength=cells)
    bounds = offsets(pairs)

    @cache
    def change(cell: int) -> Change:
        models = slice(bounds[cell], min(bounds[cell + 1], bounds[cell] + STEM_MODELS))
        return Change(zip(draft.stems(rows[models]), draft.stems(base[models]), strict=True))

    source = draft.best_rows(np.append(alike / (pairs + 1), NONE)[draft.cell])[lexemes]
    stems, cell = draft.stems(source), draft.cell[source]
    for place in np.flatnonzero(alike[cell] < 0.9 * pairs[cell]).tolist():
        _, stems[place] = change(cell[place]).of(stems[place])
    return stems

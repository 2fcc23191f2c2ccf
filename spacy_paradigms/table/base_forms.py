"""Choosing the form that names each lexeme."""

import numpy as np

from ..arrays import group_best
from ..records import NONE, Ints
from .draft import Draft
from .spelling import join_spelling


def given_lemmas(draft: Draft) -> dict[int, str]:
    """The lemma of each lexeme that has one."""
    rows, given = draft.rows.take(draft.rows.given != NONE), draft.vocabulary.given
    pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
    return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}


def typical_cells(draft: Draft) -> Ints:
    """For each paradigm, the cell that its lexemes show most, and most often."""
    cells, cell = draft.cells, draft.cell[draft.regular]
    lexeme, weight = draft.rows.lexeme[draft.regular], draft.weight[draft.regular]
    use = np.bincount(cell, weight / np.bincount(lexeme, weight)[lexeme])
    length = np.array([len(prefix + suffix) for prefix, suffix in draft.affixes])[cells.affix]
    return group_best(
        cells.paradigm, (cells.lexemes + use) * 0.9**length, draft.paradigm_of.max() + 1
    )


def choose_base_forms(draft: Draft, typical: Ints) -> tuple[list[str], Ints]:
    """Each lexeme's base form as spelled, and the length of its prefix."""
    wanted = np.append(typical, NONE)[draft.paradigm_of]
    is_typical = (draft.cell == wanted[draft.rows.lexeme]) & (draft.cell != NONE)
    row = draft.best_rows(np.log(draft.weight) + 100 * is_typical - 50 * draft.rows.irregular)
    bases = [draft.spellings[form] for form in draft.rows.form[row].tolist()]
    start = draft.rows.start[row]
    for lexeme in np.flatnonzero((draft.cell[row] != NONE) & ~is_typical[row]).tolist():
        prefix, suffix = draft.affixes[draft.cells.affix[wanted[lexeme]]]
        bases[lexeme] = "".join(join_spelling(prefix, draft.parts(row[lexeme])[1], suffix))
        start[lexeme] = len(prefix)
    for lexeme, lemma in given_lemmas(draft).items():
        bases[lexeme] = lemma
        start[lexeme] = max(lemma.lower().find(draft.parts(row[lexeme])[1].lower()), 0)
    return bases, start

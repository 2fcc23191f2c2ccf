"""Choosing the form that names each lexeme."""

from dataclasses import dataclass

import numpy as np

from ...arrays import group_best
from ...records import NONE, Ints
from ...words import respell
from .draft import Draft

PER_LETTER = 0.8  # an affix counts as this much less typical for each of its letters
DOUBT = 10  # lexemes; in a paradigm not much larger, the bare stem is favoured
RARER = 200  # a typical form this much rarer than another is likelier a stray word
SHORTEST_STEM = 4  # that is a base form without having been seen


@dataclass(frozen=True)
class BaseForms:
    """By lexeme."""

    spelling: list[str]
    prefix: Ints  # its length


def typical_cells(draft: Draft) -> Ints:
    """For each paradigm, the short affix that its lexemes show most, and use most."""
    cells = draft.cells
    length = np.array([len(prefix + suffix) for prefix, suffix in draft.affixes])[cells.affix]
    size = np.bincount(draft.paradigm_of + 1)[cells.paradigm + 1]
    merit = (
        cells.lexemes * (0.2 + cells.use) * np.where(length, PER_LETTER**length, 1 + DOUBT / size)
    )
    return group_best(cells.paradigm, merit, draft.paradigm_of.max() + 1)


def _typical_forms(draft: Draft, typical: Ints) -> BaseForms:
    """Each lexeme's form in its paradigm's typical cell, or else its most frequent one.

    Only a bare stem is made up, since that takes no guess at how the stem is spelled there.
    """
    rows, cell = draft.rows, draft.cell
    wanted = np.append(typical, NONE)[draft.paradigm_of]
    is_typical = (cell == wanted[rows.lexeme]) & (cell != NONE)
    row = draft.best_rows(np.log(draft.weight) + np.log(RARER) * is_typical - 50 * rows.irregular)
    bases = BaseForms([draft.spellings[form] for form in rows.form[row].tolist()], rows.start[row])

    is_bare = np.array([affix == ["", ""] for affix in draft.affixes], bool)[draft.cells.affix]
    lacks = (
        (cell[row] != NONE)
        & (np.bincount(rows.lexeme, is_typical) == 0)
        & np.append(is_bare, False)[wanted]
    )
    lacking = np.flatnonzero(lacks & ((rows.end - rows.start)[row] >= SHORTEST_STEM))
    for lexeme, stem in zip(lacking.tolist(), draft.stems(row[lacking]), strict=True):
        bases.spelling[lexeme], bases.prefix[lexeme] = respell(stem), 0
    return bases


def given_lemmas(draft: Draft) -> dict[int, str]:
    """The lemma of each lexeme that has one."""
    rows, given = draft.rows.take(draft.rows.given != NONE), draft.vocabulary.given
    pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
    return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}


def base_forms(draft: Draft, typical: Ints, lemmas: dict[int, str]) -> BaseForms:
    """Each lexeme's lemma, or else its form in its paradigm's `typical` cell."""
    bases = _typical_forms(draft, typical)
    for lexeme, stem in zip(lemmas, draft.stems(draft.main_row[list(lemmas)]), strict=True):
        bases.spelling[lexeme] = lemma = lemmas[lexeme]
        bases.prefix[lexeme] = max(lemma.lower().find(stem.lower()), 0)
    return bases

"""Choosing the form that names each lexeme."""

from dataclasses import replace

import numpy as np

from ..core.arrays import NONE, Ints, group_best
from ..core.lexicon import BaseForms, Lexicon
from ..core.words import respell

PER_LETTER = 0.8  # an affix counts as this much less typical for each of its letters
DOUBT = 10  # lexemes; in a paradigm not much larger, the bare stem is favoured
RARER = 200  # a typical form this much rarer than another is likelier a stray word
SHORTEST_STEM = 4  # that is a base form without having been seen


def typical_cells(lexicon: Lexicon) -> Ints:
    """For each paradigm, the short affix that its lexemes show most, and use most."""
    cells = lexicon.cells
    length = np.array([len(prefix + suffix) for prefix, suffix in lexicon.affixes])[cells.affix]
    size = np.bincount(lexicon.paradigm_of + 1)[cells.paradigm + 1]
    merit = (
        cells.lexemes * (0.2 + cells.use) * np.where(length, PER_LETTER**length, 1 + DOUBT / size)
    )
    return group_best(cells.paradigm, merit, lexicon.paradigm_of.max() + 1)


def _typical_forms(lexicon: Lexicon, typical: Ints) -> BaseForms:
    """Each lexeme's form in its paradigm's typical cell, or else its most frequent one.

    Only a bare stem is made up, since that takes no guess at how the stem is spelled there.
    """
    rows, cell = lexicon.rows, lexicon.cell
    wanted = np.append(typical, NONE)[lexicon.paradigm_of]
    is_typical = (cell == wanted[rows.lexeme]) & (cell != NONE)
    row = lexicon.best_rows(
        np.log(lexicon.weight) + np.log(RARER) * is_typical - 50 * rows.irregular
    )
    bases = BaseForms(
        [lexicon.vocabulary.spelled[form] for form in rows.form[row].tolist()], rows.start[row]
    )

    is_bare = np.array([affix == ["", ""] for affix in lexicon.affixes], bool)[lexicon.cells.affix]
    lacks = (
        (cell[row] != NONE)
        & (np.bincount(rows.lexeme, is_typical) == 0)
        & np.append(is_bare, False)[wanted]
    )
    lacking = np.flatnonzero(lacks & ((rows.end - rows.start)[row] >= SHORTEST_STEM))
    for lexeme, stem in zip(lacking.tolist(), lexicon.stems(row[lacking]), strict=True):
        bases.spelling[lexeme], bases.prefix[lexeme] = respell(stem), 0
    return bases


def choose_base_forms(lexicon: Lexicon) -> Lexicon:
    """Give each lexeme its lemma, or else its form in its paradigm's typical cell."""
    bases, lemmas = (
        _typical_forms(lexicon, typical_cells(lexicon)),
        {**lexicon.lemmas, **lexicon.given_lemmas},
    )
    for lexeme, stem in zip(lemmas, lexicon.stems(lexicon.main_row[list(lemmas)]), strict=True):
        bases.spelling[lexeme] = lemma = lemmas[lexeme]
        bases.prefix[lexeme] = max(lemma.lower().find(stem.lower()), 0)
    return replace(lexicon, bases=bases)

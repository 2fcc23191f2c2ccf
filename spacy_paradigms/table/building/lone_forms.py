"""Guessing the rare forms that stand alone only because their other forms were not seen."""

from dataclasses import replace

import numpy as np

from ...records import NONE, Bools, Ints
from ..columns import CERTAIN, GuessColumns
from ..edits import Edit
from ..guessing import guess
from ..spelling import edited
from .base_forms import BaseForms
from .draft import Draft

LEAST_SCORE = 0.5
SMALLEST_PARADIGM = 10  # lexemes
LEAST_CAPITALS = 0.25  # the share of a paradigm's base forms, for it to take in a name


def rare_lone_rows(draft: Draft) -> Bools:
    """The lone forms that are no more frequent than the usual inflected one."""
    counts = draft.vocabulary.counts[draft.rows.form]
    usual = np.median(counts[draft.regular]) if len(draft.regular) else 0
    only_row = np.bincount(draft.rows.form)[draft.rows.form] == 1
    return draft.alone & only_row & (draft.rows.given == NONE) & (counts > 0) & (counts <= usual)


def guess_lone_forms(
    draft: Draft, bases: BaseForms, guesses: GuessColumns, rows: Ints, taught: bool
) -> tuple[Draft, BaseForms]:
    """Split those of these rows that have a telling ending, and give them a paradigm.

    Only a table that was `taught` lemmas makes up their base forms.
    """
    form, lexeme = draft.rows.form[rows], draft.rows.lexeme[rows]
    found = guess(guesses, draft.letters, form, guesses.alphabet.tails(draft.letters, form))
    paradigm = guesses.paradigm[found]
    sizes = np.bincount(draft.paradigm_of + 1)
    capital = np.array([base[0].isupper() for base in bases.spelling])
    takes_names = np.bincount(draft.paradigm_of + 1, capital) >= LEAST_CAPITALS * sizes
    telling = (guesses.score[found] >= LEAST_SCORE * CERTAIN) & (paradigm != NONE)
    telling &= guesses.prefix[found] + guesses.suffix[found] > 0  # any word could be a bare stem
    telling &= (sizes[paradigm + 1] >= SMALLEST_PARADIGM) & (
        takes_names[paradigm + 1] | ~capital[lexeme]
    )
    rows, lexeme, found = rows[telling], lexeme[telling], found[telling]

    start, end, score = draft.rows.start.copy(), draft.rows.end.copy(), draft.rows.score.copy()
    start[rows] = guesses.prefix[found]
    end[rows] -= guesses.suffix[found]
    score[rows] = guesses.score[found] / CERTAIN
    paradigm_of, spelling = draft.paradigm_of.copy(), bases.spelling.copy()
    paradigm_of[lexeme] = guesses.paradigm[found]
    attested = set(draft.spellings)
    edits, changed = [Edit(*edit) for edit in guesses.edits], guesses.edit[found] != 0
    for its, edit in zip(
        lexeme[changed].tolist(), guesses.edit[found[changed]].tolist(), strict=True
    ):
        base = edited(spelling[its], edits[edit])
        spelling[its] = base if taught or base in attested else spelling[its]
    guessed = replace(draft.rows, start=start, end=end, score=score)
    return draft.with_rows(guessed, paradigm_of), replace(bases, spelling=spelling)

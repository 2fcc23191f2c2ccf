"""Guessing the rare forms that stand alone only because their other forms were not seen."""

from dataclasses import replace

import numpy as np

from ...core.arrays import NONE, Bools
from ...core.edits import Edit
from ...core.lexicon import Lexicon
from ...core.spelling import edited
from ...table.columns import CERTAIN
from ...table.guessing import guess

LEAST_SCORE = 0.5  # likelier right than wrong
SMALLEST_PARADIGM = 10  # lexemes; a smaller one is too often a chance likeness
LEAST_CAPITALS = 0.25  # the share of a paradigm's base forms, for it to take in a name


def rare_lone_rows(lexicon: Lexicon) -> Bools:
    """The lone forms that are no more frequent than the usual inflected one."""
    counts = lexicon.vocabulary.counts[lexicon.rows.form]
    usual = np.median(counts[lexicon.regular]) if len(lexicon.regular) else 0
    only_row = np.bincount(lexicon.rows.form)[lexicon.rows.form] == 1
    return (
        lexicon.alone & only_row & (lexicon.rows.given == NONE) & (counts > 0) & (counts <= usual)
    )


def guess_lone_forms(lexicon: Lexicon) -> Lexicon:
    """Split the rare lone forms that have a telling ending, and give them a paradigm.

    An inferred lemma stays, and no other base form is made up.
    """
    bases, guesses = lexicon.bases, lexicon.guesses
    assert bases is not None and guesses is not None
    rows = np.flatnonzero(rare_lone_rows(lexicon))
    form, lexeme = lexicon.rows.form[rows], lexicon.rows.lexeme[rows]
    found = guess(guesses, lexicon.letters, form, guesses.alphabet.tails(lexicon.letters, form))
    paradigm = guesses.paradigm[found]
    sizes = np.bincount(lexicon.paradigm_of + 1)
    capital = np.array([base[0].isupper() for base in bases.spelling])
    takes_names = np.bincount(lexicon.paradigm_of + 1, capital) >= LEAST_CAPITALS * sizes
    telling = (guesses.score[found] >= LEAST_SCORE * CERTAIN) & (paradigm != NONE)
    telling &= guesses.prefix[found] + guesses.suffix[found] > 0  # any word could be a bare stem
    telling &= (sizes[paradigm + 1] >= SMALLEST_PARADIGM) & (
        takes_names[paradigm + 1] | ~capital[lexeme]
    )
    rows, lexeme, found = rows[telling], lexeme[telling], found[telling]

    old = lexicon.rows
    start, end, score = old.start.copy(), old.end.copy(), old.score.copy()
    start[rows] = guesses.prefix[found]
    end[rows] -= guesses.suffix[found]
    is_open = ~np.isin(lexeme, list(lexicon.lemmas))
    score[rows[is_open]] = guesses.score[found[is_open]] / CERTAIN
    paradigm_of, spelling = lexicon.paradigm_of.copy(), bases.spelling.copy()
    paradigm_of[lexeme] = guesses.paradigm[found]
    attested = set(lexicon.vocabulary.spelled)
    edits, changed = [Edit(*edit) for edit in guesses.edits], is_open & (guesses.edit[found] != 0)
    for its, edit in zip(
        lexeme[changed].tolist(), guesses.edit[found[changed]].tolist(), strict=True
    ):
        base = edited(spelling[its], edits[edit])
        spelling[its] = base if base in attested else spelling[its]
    guessed = replace(old, start=start, end=end, score=score)
    bases = replace(bases, spelling=spelling)
    return replace(lexicon, rows=guessed, paradigm_of=paradigm_of, bases=bases)

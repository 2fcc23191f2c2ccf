"""Changing the rows of a lexicon that already has its paradigms."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..core.arrays import NONE, Bools
from ..core.lexicon import Lexicon
from ..core.records import Lexemes, Vocabulary


def with_rows(
    lexicon: Lexicon, vocabulary: Vocabulary, rows: Lexemes, lemmas: Mapping[int, str] = {}
) -> Lexicon:
    """The lexicon with other rows. Every lexeme must keep a row; further ones get no paradigm."""
    paradigm_of = np.full(rows.lexeme.max() + 1, NONE)
    paradigm_of[: len(lexicon.paradigm_of)] = lexicon.paradigm_of
    rows = rows.take(np.argsort(rows.form, kind="stable"))
    new = Lexicon.of(vocabulary, rows, paradigm_of, {**lexicon.lemmas, **lemmas})
    fields = {name: getattr(new, name) for name in ("vocabulary", "rows", "paradigm_of", "lemmas")}
    return replace(lexicon, **fields)


def set_apart(lexicon: Lexicon, leaves: Bools) -> Lexicon:
    """Give these rows a lexeme each. They stay whole, as does a form that is left behind alone."""
    if not leaves.any():
        return lexicon
    rows, leaves = lexicon.rows, leaves.copy()
    has_lost = np.bincount(rows.lexeme, leaves) > 0
    leaves[lexicon.main_row[np.bincount(rows.lexeme, ~leaves) == 0]] = False  # keeps the number
    is_last = has_lost & (np.bincount(rows.lexeme, ~leaves) == 1) & (lexicon.paradigm_of == NONE)
    alone = leaves | is_last[rows.lexeme]
    rows = replace(
        rows,
        lexeme=np.where(leaves, len(has_lost) + np.cumsum(leaves) - 1, rows.lexeme),
        start=np.where(alone, 0, rows.start),
        end=np.where(alone, lexicon.letters.lengths[rows.form], rows.end),
        irregular=rows.irregular & ~alone,
    )
    return with_rows(lexicon, lexicon.vocabulary, rows)

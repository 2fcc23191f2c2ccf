"""Letting the paradigms correct the lexemes."""

import numpy as np

from ...core.arrays import NONE
from ...core.lexicon import Lexicon
from ..editing import set_apart

_SURE = 0.75  # the score at which a form is irregular, and not just another word


def eject_strangers(lexicon: Lexicon) -> Lexicon:
    """Set a form apart if no paradigm has a place for it and the extractor was in doubt."""
    rows = lexicon.rows
    is_open = np.bincount(rows.lexeme) > 1
    is_open[[*lexicon.lemmas, *rows.lexeme[rows.given != NONE]]] = False
    leaves = (rows.irregular | (lexicon.paradigm == NONE)) & (rows.score < _SURE)
    leaves &= is_open[rows.lexeme] & (np.bincount(rows.form)[rows.form] == 1)
    return set_apart(lexicon, leaves)

"""Parting names from the ordinary words that they look like: `Banks` from `bank`."""

import numpy as np

from ...core.lexicon import Lexicon
from ..editing import set_apart
from .capitals import NOUNS_HAVE_CAPITALS

LEAST_COUNT = 3  # fewer capitals may be a title's: `the Banks of England and France`


def part_names(lexicon: Lexicon) -> Lexicon:
    """Take the one form with a capital out of a lexeme in small letters, and leave it whole.

    Several such forms inflect, and are mostly an ordinary word in a title, so they stay.
    """
    rows, vocabulary = lexicon.rows, lexicon.vocabulary
    capital = np.array([text != text.lower() for text in vocabulary.spelled])[rows.form]
    inflects = np.bincount(rows.lexeme) > 1
    if capital[lexicon.main_row][inflects].sum() >= NOUNS_HAVE_CAPITALS * inflects.sum():
        return lexicon
    mixed = np.bincount(rows.lexeme, capital) == 1
    mixed &= np.bincount(rows.lexeme, ~capital & ~rows.irregular) > 0
    mixed[[*lexicon.lemmas, *rows.lexeme[rows.given >= 0]]] = False
    is_name = capital & mixed[rows.lexeme] & (vocabulary.counts[rows.form] >= LEAST_COUNT)
    return set_apart(lexicon, is_name)

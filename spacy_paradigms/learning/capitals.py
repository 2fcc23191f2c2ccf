"""Telling which lexemes may be names, where a list in small letters was most of the input."""

from dataclasses import replace

import numpy as np

from ..core.arrays import number
from ..core.letters import Letters
from ..core.lexicon import Lexicon

EVEN_RANK = 100_000  # before any lemma is seen, a lexeme this rare is as likely a name as not
DOUBT = 4  # lemmas
LEAST_FACTOR = 0.3  # on the odds of a name: a page without any does not show that there are none


def find_names(lexicon: Lexicon) -> Lexicon:
    """Mark the lexemes for which a word's capital is likelier its own than a sentence's.

    The given lemmas show how capitals go with paradigm, size, ending and frequency.
    """
    assert lexicon.bases is not None
    bases, lemmas = lexicon.bases.spelling, lexicon.given_lemmas
    given, spellings = lexicon.vocabulary.given, lexicon.vocabulary.spellings
    stated = {said.form for said in given}
    capital = np.array([lemma[0].isupper() for lemma in lemmas.values()])
    shown = sum(form not in stated and usual[0].isupper() for form, usual in spellings.items())
    listed = len(lexicon.vocabulary.spelled) - len(stated)
    if not lemmas or listed <= max(100 * shown, len(stated)):
        return lexicon

    letters = Letters.of([base[-2:].replace("\0", "") for base in bases])
    features = (
        np.zeros(len(bases), int),
        lexicon.paradigm_of + 1,
        np.log2(np.bincount(lexicon.rows.lexeme)).astype(int),
        number(letters.piece(np.arange(len(bases)), 0, letters.lengths))[0],
        np.log10(lexicon.weight[lexicon.main_row] + 1).astype(int),
    )
    # The rarer a word, the likelier a name. Each feature then corrects what is expected so far.
    prior = np.sqrt(np.arange(1, len(bases) + 1) / EVEN_RANK)
    taught, odds = list(lemmas), prior.copy()
    for feature in features:
        expected = odds[taught] / (1 + odds[taught])
        large, likely_large, small, likely_small = (
            np.bincount(feature[taught], weight, feature.max() + 1) + DOUBT
            for weight in (capital, expected, ~capital, 1 - expected)
        )
        odds *= (large / likely_large * likely_small / small)[feature]
    opening = [said.spelling[:1].isupper() for said in given if said.lemma[:1].islower()]
    odds = np.maximum(odds, LEAST_FACTOR * prior)
    odds[taught] = 0
    return replace(lexicon, open_case=odds > (sum(opening) + 1) / (len(opening) + 10))

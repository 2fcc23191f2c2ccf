"""Telling which lexemes may be names, where a list in small letters was most of the input."""

import numpy as np

from ...arrays import number
from ...letters import Letters
from ...records import Bools
from .draft import Draft

EVEN_RANK = 100_000  # before any lemma is seen, a lexeme this rare is as likely a name as not
DOUBT = 4  # lemmas
LEAST_FACTOR = 0.3  # on the odds of a name: a page without any does not show that there are none


def open_case(draft: Draft, bases: list[str], lemmas: dict[int, str]) -> Bools:
    """The lexemes for which a word's capital is likelier its own than a sentence's.

    The given lemmas show how capitals go with paradigm, size, ending and frequency.
    """
    given, spellings = draft.vocabulary.given, draft.vocabulary.spellings
    stated = {said.form for said in given}
    capital = np.array([lemma[0].isupper() for lemma in lemmas.values()])
    shown = sum(form not in stated and usual[0].isupper() for form, usual in spellings.items())
    listed = len(draft.spellings) - len(stated)
    if not lemmas or listed <= max(100 * shown, len(stated)):
        return np.zeros(len(bases), bool)

    letters = Letters.of([base[-2:].replace("\0", "") for base in bases])
    features = (
        np.zeros(len(bases), int),
        draft.paradigm_of + 1,
        np.log2(np.bincount(draft.rows.lexeme)).astype(int),
        number(letters.piece(np.arange(len(bases)), 0, letters.lengths))[0],
        np.log10(draft.weight[draft.main_row] + 1).astype(int),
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
    return odds > (sum(opening) + 1) / (len(opening) + 10)

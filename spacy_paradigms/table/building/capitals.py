"""Telling which lexemes may be names, where a list in small letters was most of the input."""

import numpy as np

from ...arrays import number
from ...letters import Letters
from ...records import Bools
from .draft import Draft

DOUBT = 5  # how many lemmas the overall share of capitals counts as


def open_case(draft: Draft, bases: list[str], lemmas: dict[int, str]) -> Bools:
    """The lexemes for which a word's capital is likelier its own than a sentence's.

    The given lemmas show how capitals go with frequency, paradigm, size and ending.
    """
    given, spellings = draft.vocabulary.given, draft.vocabulary.spellings
    stated = {said.form for said in given}
    capital = np.array([lemma[0].isupper() for lemma in lemmas.values()])
    shown = sum(form not in stated and usual[0].isupper() for form, usual in spellings.items())
    listed = len(draft.spellings) - len(stated)
    if not capital.any() or listed <= max(100 * shown, len(stated)):
        return np.zeros(len(bases), bool)

    letters = Letters.of([base[-2:].replace("\0", "") for base in bases])
    features = (
        np.log10(draft.weight[draft.main_row] + 1).astype(int),
        draft.paradigm_of + 1,
        np.log2(np.bincount(draft.rows.lexeme)).astype(int),
        number(letters.piece(np.arange(len(bases)), 0, letters.lengths))[0],
    )
    taught, overall = list(lemmas), capital.sum() / (len(capital) + 1)
    odds = np.full(len(bases), prior := overall / (1 - overall))
    for feature in features:
        some = (np.bincount(feature[taught], w, feature.max() + 1) for w in (capital, ~capital))
        large, small = (n + DOUBT * p for n, p in zip(some, (overall, 1 - overall), strict=True))
        odds *= (large / small / prior)[feature]
    opening = [said.spelling[:1].isupper() for said in given if said.lemma[:1].islower()]
    odds[taught] = 0
    return odds > (sum(opening) + 1) / (len(opening) + 10)

"""The splits that the stemmer learns from."""

import numpy as np

import spacy_paradigms
from spacy_paradigms import Splits, Vocabulary

CONSULTED = 10_000  # forms among which the surest are picked
SUREST = 0.5  # the share of them that is kept


def given_splits(vocabulary: Vocabulary) -> Splits:
    """The splits that the input gives. A corrected form's other statements do not count."""
    index = {form: place for place, form in enumerate(vocabulary.forms)}
    corrected = {said.form for said in vocabulary.given if said.corrected}
    return _splits(
        {
            (index[said.form], said.start, said.end)
            for said in vocabulary.given
            if said.start >= 0 and (said.corrected or said.form not in corrected)
        }
    )


def surest_splits(vocabulary: Vocabulary, rng: np.random.Generator) -> Splits:
    """The splits that a table learned with the default settings is surest of."""
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    table = spacy_paradigms.learn(counts, lang=vocabulary.lang)
    consulted = rng.permutation(len(counts))[:CONSULTED].tolist()
    found = [
        (form, best) for form in consulted for best in table.analyze(vocabulary.forms[form])[:1]
    ]
    least = np.quantile([best.score for _, best in found], 1 - SUREST)
    return _splits(
        {
            (form, len(best.prefix), len(best.prefix + best.stem))
            for form, best in found
            if best.score >= least
        }
    )


def _splits(rows: set[tuple[int, int, int]]) -> Splits:
    return Splits(*np.array(sorted(rows), np.int32).reshape(-1, 3).T)

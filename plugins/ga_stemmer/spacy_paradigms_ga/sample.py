"""The splits that the stemmer learns from."""

import numpy as np

import spacy_paradigms
from spacy_paradigms import Splits, Vocabulary

CONSULTED = 10_000  # forms among which the surest are picked
DOUBTED = 0.2  # the share of them that is left out


def take_sample(vocabulary: Vocabulary, given: Splits, rng: np.random.Generator) -> Splits:
    """The given splits, or else those that a table learned with the defaults is surest of."""
    # Corrections are exceptions: alone, they would make a poor example for every other form.
    if any(said.start >= 0 and not said.corrected for said in vocabulary.given):
        return given
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    table = spacy_paradigms.learn(counts, lang=vocabulary.lang)
    consulted = rng.permutation(len(counts))[:CONSULTED].tolist()
    found = {form: table.analyze(vocabulary.forms[form])[0] for form in consulted}
    least = np.quantile([best.score for best in found.values()], DOUBTED, method="lower")
    spans = {
        form: (len(best.prefix), len(best.prefix + best.stem))
        for form, best in found.items()
        if best.score >= least
    }
    spans.update(zip(given.form, zip(given.start, given.end, strict=True), strict=True))
    return Splits.of((form, *span) for form, span in spans.items())

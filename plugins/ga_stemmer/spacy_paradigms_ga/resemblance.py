"""How much a cut, and the suffix set of its stem, resemble the splits of the sample.

This is a conditional logit over each form's cuts, fitted to the sample on every run.
"""

import numpy as np

from spacy_paradigms import Letters, logistic_regression

from .alleles import Alleles, Array, numbered
from .features import Features

MOST_EXAMPLES = 15_000  # forms that the fit looks at
PENALTY = 0.005
BLOCK = 20_000  # rows whose features are in memory at once


def resemblance(letters: Letters, alleles: Alleles, rng: np.random.Generator) -> Array:
    """The log odds of each allele against the likeliest one of its form."""
    features = Features(letters, alleles)
    # A split whose suffix the sample has nowhere else would teach that rare suffixes are right.
    taught = np.unique(alleles.form[alleles.sampled & alleles.familiar])
    taught = rng.permutation(taught)[:MOST_EXAMPLES]
    if not len(taught):
        return np.zeros(len(alleles.form), np.float32)
    rows = np.flatnonzero(np.isin(alleles.form, taught))
    form, sampled = numbered(alleles.form[rows]), alleles.sampled[rows]
    chosen = sampled / np.bincount(form, sampled)[form]
    weights = logistic_regression(features.of(rows), form, chosen, PENALTY)
    blocks = np.array_split(np.arange(len(alleles.form)), len(alleles.form) // BLOCK + 1)
    return -alleles.shortfall(np.concatenate([features.of(rows) @ weights for rows in blocks]))

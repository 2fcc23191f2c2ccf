"""How much a cut, and the suffix set of its stem, resemble the splits of the sample.

This is a conditional logit over each form's cuts, fitted to the sample on every run.
"""

import numpy as np
from scipy import optimize, sparse

from spacy_paradigms import Letters

from .alleles import Alleles, Array, numbered
from .features import WIDTH, Features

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
    weights = _fit(features.of(rows), alleles.take(rows))
    blocks = np.array_split(np.arange(len(alleles.form)), len(alleles.form) // BLOCK + 1)
    return -alleles.shortfall(np.concatenate([features.of(rows) @ weights for rows in blocks]))


def _fit(features: sparse.coo_array, examples: Alleles) -> Array:
    """The weights under which the sampled cuts are likeliest, with a penalty on their size."""
    used = np.flatnonzero(np.bincount(features.col))
    column = np.zeros(WIDTH, np.int32)
    column[used] = np.arange(len(used))
    x = sparse.csr_array(
        (features.data, (features.row, column[features.col])),
        shape=(features.shape[0], len(used)),
        dtype=float,
    )
    form = numbered(examples.form)
    wanted = examples.sampled / np.bincount(form, examples.sampled)[form]
    # Frequent features take smaller steps, so that few steps are enough.
    step = (PENALTY + 0.1 * x.power(2).sum(axis=0)) ** -0.35

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * step
        shortfall = examples.shortfall(x @ weights)
        odds = np.exp(-shortfall)
        total = np.bincount(form, odds)
        cost = (wanted * shortfall).sum() + np.log(total).sum() + PENALTY / 2 * (weights**2).sum()
        return cost, step * (x.T @ (odds / total[form] - wanted) + PENALTY * weights)

    options = {"maxiter": 40, "maxcor": 5}
    best = optimize.minimize(
        loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options=options
    )
    weights = np.zeros(WIDTH, np.float32)
    weights[used] = best.x * step
    return weights

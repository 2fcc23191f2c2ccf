"""Logistic regression on sparse features, for what is fitted anew to each input."""

import numpy as np
from scipy import sparse

from ..core.arrays import Floats, Ints, group_max

STEPS = 40  # of L-BFGS


def logistic_regression(
    features: sparse.coo_array, choice: Ints, chosen: Floats, penalty: float
) -> Floats:
    """Weights such that `features @ weights` gives the log odds of each choice's options.

    `features` is (options, columns), and may be very wide. By option, `choice` numbers the choice
    that it belongs to, from 0 without gaps, and `chosen` says how often it was taken. A choice of
    yes or no is one whose second option has no features. `penalty` weighs the squared weights.
    """
    from scipy.optimize import minimize  # slow to import, and seldom needed

    used = np.flatnonzero(np.bincount(features.col))
    column = np.zeros(features.shape[1], np.int32)
    column[used] = np.arange(len(used))
    places, shape = (features.row, column[features.col]), (len(choice), len(used))
    x = sparse.csr_array((features.data, places), shape, float)
    times = np.bincount(choice, chosen)
    # Frequent features take smaller steps, so that few steps are enough.
    step = (penalty + 0.1 * x.power(2).sum(axis=0)) ** -0.35

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * step
        log_odds = x @ weights
        log_odds -= group_max(choice, log_odds, len(times), -np.inf)[choice]
        odds = np.exp(log_odds)
        total = np.bincount(choice, odds)
        cost = times @ np.log(total) - chosen @ log_odds + penalty / 2 * weights @ weights
        return cost, step * (x.T @ (odds * (times / total)[choice] - chosen) + penalty * weights)

    options = {"maxiter": STEPS, "maxcor": 5}
    best = minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options=options)
    weights = np.zeros(features.shape[1], np.float32)
    weights[used] = best.x * step
    return weights

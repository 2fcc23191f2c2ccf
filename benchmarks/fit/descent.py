"""Gradient descent for the small networks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit

from spacy_paradigms.network import Network
from spacy_paradigms.records import Floats

HIDDEN = (32, 16)
BATCH = 512
RATE = 0.01
DECAY = 0.6  # strong, because the networks must serve languages that they have not seen


def train(names: Sequence[str], rows: Floats, truth: Floats, steps: int, seed: int = 0) -> Network:
    """Minimise cross-entropy by Adam with weight decay."""
    random = np.random.default_rng(seed)
    rows = rows.astype(np.float32)
    mean, scale = rows.mean(axis=0), 1 / (rows.std(axis=0) + 1e-3)
    rows = (rows - mean) * scale
    shapes = list(pairwise([len(names), *HIDDEN, 1]))
    weights = [random.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes]
    biases = [np.zeros(shape[1], np.float32) for shape in shapes]
    parameters = [*weights, *biases]
    first, second = ([np.zeros_like(p) for p in parameters] for _ in range(2))

    for step in range(1, steps + 1):
        batch = random.integers(len(rows), size=BATCH)
        signals = [rows[batch]]
        for weight, bias in zip(weights[:-1], biases, strict=False):
            signals.append(np.maximum(signals[-1] @ weight + bias, 0))
        errors = [(expit(signals[-1] @ weights[-1] + biases[-1]) - truth[batch, None]) / BATCH]
        for weight, signal in zip(weights[:0:-1], signals[:0:-1], strict=True):
            errors.insert(0, errors[0] @ weight.T * (signal > 0))
        gradients = [signal.T @ error for signal, error in zip(signals, errors, strict=True)]
        gradients += [error.sum(axis=0) for error in errors]

        rate = RATE * (1 - step / steps) * min(step / 50, 1)
        for weight in weights:
            weight *= 1 - rate * DECAY
        for parameter, gradient, m, v in zip(parameters, gradients, first, second, strict=True):
            m += 0.1 * (gradient - m)
            v += 0.01 * (gradient**2 - v)
            parameter -= rate * m / (np.sqrt(v) + 1e-7)
            parameter[np.abs(parameter) < 1e-12] = 0  # subnormal numbers are very slow

    weights[0] *= scale[:, None]
    biases[0] -= mean @ weights[0]
    return Network(names, [np.vstack(layer).T for layer in zip(weights, biases, strict=True)])


def averaged(networks: Sequence[Network]) -> Network:
    """One wider network that gives the mean of these networks' log odds."""
    first, middle, last = zip(*(network.layers for network in networks), strict=True)
    biases = np.concatenate([layer[:, -1] for layer in middle])
    layers = [
        np.vstack(first),
        np.c_[block_diag(*(layer[:, :-1] for layer in middle)), biases],
        np.c_[np.hstack([layer[:, :-1] for layer in last]), sum(last)[:, -1]] / len(networks),
    ]
    return Network(networks[0].features, layers)

"""Finding the cluster under which each stem's affixes are likeliest.

A stem shows an affix with log-odds of its exposure plus the cluster's weight for that affix, so
a missing form counts against a frequent stem and hardly against a rare one. The exposure is
unknown, and is summed out around the value that the stem's rank by count suggests.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from ...core.arrays import Floats, Ints, joint, number
from ..clustering.vectors import Stems, members, one_hot

_EXPOSURES = np.linspace(-3, 3, 5)
_BANDS = 6  # of stems that are about equally frequent
_WEIGHTS = np.linspace(-14, 9, 47)  # where the chance of showing an affix is tabulated
_STRAY = 0.02  # stems' worth of belief that a cluster takes any affix as often as all stems do
_ENDING_PRIOR = 3  # stems' worth of belief that its stems end as all stems do
_BLOCK = 64  # clusters scored at once


class Assignment(NamedTuple):
    cluster: Ints
    probability: Floats
    misfit: Floats  # log-odds that affixes drawn at random explain the stem better


def ending_log_odds(stems: Stems, in_cluster: csr_array) -> Floats:
    """How much likelier each last letter is in each cluster than among all stems."""
    overall = stems.endings.sum(axis=0) / len(stems.lexeme)
    counts = (in_cluster @ stems.endings).toarray() + _ENDING_PRIOR * overall
    return np.log(counts / counts.sum(axis=1, keepdims=True) / overall)


def assign(stems: Stems, cluster: Ints) -> Assignment:
    """Place every stem, from the clusters of those that have one."""
    count, affixes = stems.vectors.shape
    taken = np.diff(stems.vectors.indptr)
    overall = stems.vectors.sum(axis=0) / count
    band, prior = _exposure_prior(stems.counts)
    # The number of affixes taken says all that a vector can about the exposure.
    kind, example = number(joint(band, taken))
    exposure = taken[example] * _EXPOSURES[:, None] + np.log(prior[band[example]]).T

    in_cluster = members(cluster)
    sizes = np.diff(in_cluster.indptr)
    weights = _affix_weights(in_cluster @ stems.vectors, in_cluster @ prior[band])
    stray = _STRAY / (sizes + 1)
    normalizer = np.exp(_EXPOSURES)[:, None] * stray * overall.sum() + np.add.reduceat(
        np.logaddexp(0, _EXPOSURES[:, None] + weights.data), weights.indptr[:-1], axis=1
    )
    endings = ending_log_odds(stems, in_cluster)

    # Scores are relative to affixes drawn at random, which leaves a stray one a constant cost.
    weights.data -= np.log(overall[weights.indices] * np.repeat(stray, np.diff(weights.indptr)))
    features = hstack([stems.vectors, stems.endings, one_hot(kind)], format="csr")
    best, top, total = np.zeros(count, np.int32), np.full(count, -np.inf), np.zeros(count)
    for start in range(0, len(sizes), _BLOCK):
        block = slice(start, start + _BLOCK)
        table = np.empty((features.shape[1], len(sizes[block])), np.float32)
        table[:affixes] = weights[block].T.toarray(order="C")
        table[affixes : -len(example)] = endings[block].T
        table[-len(example) :] = (
            np.logaddexp.reduce(exposure[:, :, None] - normalizer[:, None, block])
            + np.outer(taken[example], np.log(stray[block]))
            + np.log(sizes[block] / sizes.sum())
        )
        scores = features @ table
        place = scores.argmax(axis=1)
        peak = scores[np.arange(count), place]
        best = np.where(peak > top, start + place, best)
        higher = np.maximum(top, peak)
        scores -= higher.astype(np.float32)[:, None]
        np.exp(np.maximum(scores, -50, out=scores), out=scores)  # underflow is slow
        total = total * np.exp(top - higher) + np.einsum("ij->i", scores)
        top = higher

    absent = np.log1p(-overall * count / (count + 1))
    at_random = absent.sum() - stems.vectors @ absent
    return Assignment(best, 1 / total, at_random - top)


def _exposure_prior(counts: Floats) -> tuple[Ints, Floats]:
    """Each stem's band, and each band's chances of the exposures."""
    band, example = number(np.searchsorted(np.sort(counts), counts) * _BANDS // len(counts))
    means = np.linspace(-1.5, 1.5, len(example)) * (len(example) > 1)
    prior = np.exp(-((_EXPOSURES - means[:, None]) ** 2) / 2)
    return band, prior / prior.sum(axis=1, keepdims=True)


def _affix_weights(seen: csr_array, exposed: Floats) -> csr_array:
    """The weights at which clusters of stems so exposed would show each affix so often."""
    sizes = exposed.sum(axis=1)
    expected = exposed @ (1 / (1 + np.exp(-_EXPOSURES[:, None] - _WEIGHTS)))
    curves = np.log(expected / (sizes[:, None] - expected))
    row = np.repeat(np.arange(len(sizes)), np.diff(seen.indptr))
    observed = np.log(seen.data / (sizes[row] - seen.data + 0.5))
    # Lifting each cluster's curve above the last lets one call invert them all.
    lift = 100.0 * np.arange(len(sizes))
    curves += lift[:, None]
    weights = np.interp(observed + lift[row], curves.ravel(), np.tile(_WEIGHTS, len(sizes)))
    return csr_array((weights.astype(np.float32), seen.indices, seen.indptr), seen.shape)

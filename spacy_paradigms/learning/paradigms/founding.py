"""Finding the clusters: the best-attested stems found them, and the rest join or found more."""

from collections.abc import Callable

import numpy as np

from ...core.arrays import NONE, Floats, Ints, group_best, joint, number, ranks
from ..clustering.vectors import Stems, unique_rows
from .assigning import assign
from .merging import Clusters

# Of pairs of a small and a large cluster: the probability that they are one paradigm.
Judge = Callable[[Clusters, Ints, Ints], Floats]

_FOUNDERS = 1000  # distinct sets of affixes that may start clusters at once
_WAVES = 2  # of new clusters, after the first
_MISFIT = 5.0  # log odds against all clusters at which a stem starts a new one
_SURE = 0.9  # the probability at which a stem shapes its cluster
_ROUNDS = 5  # of merging, after each wave
# The probability that a merge needs, by the stems of the smaller cluster. A few stems are better
# placed on a guess than left out, but a wrong merge of hundreds lumps nouns with adjectives.
_SIZES, _LIKELY = (7, 400), (0.3, 0.4)


def find_clusters(stems: Stems, judge: Judge) -> Ints:
    """Each stem's cluster."""
    vector, _ = unique_rows(stems.vectors)
    cluster = _merged(stems, _founders(stems, vector), judge)
    for _ in range(_WAVES):
        cluster, probability, misfit = assign(stems, cluster)
        # Stems that could be from anywhere would make all clusters look alike.
        cluster[probability < min(_SURE, float(probability.max()))] = NONE
        # Stems that nothing explains start clusters, the worst explained vectors first.
        excess = np.maximum(misfit - _MISFIT, 0)
        worst = np.argsort(-np.bincount(vector, excess), kind="stable")[:_FOUNDERS]
        cluster = np.where((excess > 0) & np.isin(vector, worst), len(vector) + vector, cluster)
        cluster = _merged(stems, number(cluster)[0] - (NONE in cluster), judge)
    return number(assign(stems, cluster).cluster)[0]


def with_count(stems: Stems, cluster: Ints, count: int) -> Ints:
    """Just so many clusters, or else one for each set of affixes in each cluster.

    The stems of the smallest clusters join the likeliest others. Or the commonest sets of affixes
    leave their clusters, but for each cluster's own commonest.
    """
    sizes = np.bincount(cluster)
    if len(sizes) >= count:
        rank = ranks(-sizes)[cluster]
        kept = np.where(rank < count, rank, NONE)
        return np.where(kept == NONE, assign(stems, kept).cluster, kept)
    part, example = number(joint(cluster, unique_rows(stems.vectors)[0]))
    sizes_of_parts = np.bincount(part)
    sizes_of_parts[group_best(cluster[example], sizes_of_parts, len(sizes))] = 0
    leaves = (ranks(-sizes_of_parts) < count - len(sizes)) & (sizes_of_parts > 0)
    return number(np.where(leaves[part], len(sizes) + part, cluster))[0]


def _founders(stems: Stems, vector: Ints) -> Ints:
    """A cluster for each vector of the most frequent stems. Without counts, of the fullest."""
    merit = np.bincount(vector)[vector] * np.diff(stems.vectors.indptr).astype(np.int64) ** 2
    order = np.lexsort((vector, -merit, -stems.counts))
    arrivals = np.sort(np.unique(vector[order], return_index=True)[1])
    first = order[: arrivals[_FOUNDERS]] if len(arrivals) > _FOUNDERS else order
    cluster = np.full(len(vector), NONE)
    cluster[first] = number(vector[first])[0]
    return cluster


def _merged(stems: Stems, cluster: Ints, judge: Judge) -> Ints:
    """Move small clusters into large ones, surest first. One that has grown is judged anew."""
    for _ in range(_ROUNDS):
        clusters = Clusters.of(stems, cluster)
        pairs = np.array(clusters.likest_larger())
        p = judge(clusters, *pairs) if pairs.size else np.zeros(0)
        needed = np.interp(np.log(clusters.sizes[pairs[0]]), np.log(_SIZES), _LIKELY)
        if not len(likely := np.flatnonzero(p > needed)):
            break
        home, grown = np.arange(len(clusters.sizes)), set()
        for small, large in pairs.T[likely[np.argsort(-p[likely], kind="stable")]].tolist():
            if small not in grown and home[large] == large:
                home[small] = large
                grown.add(large)
        cluster = np.append(number(home)[0], [NONE])[cluster]
    return cluster

"""The automatic cut: the tree of the best-attested stems, mended and extended to all."""

from collections.abc import Callable

import numpy as np

from ...core.arrays import NONE, Floats, Ints, number
from ..clustering.distances import Between
from ..clustering.tree import Linkage, grow_tree
from ..clustering.vectors import Stems, unique_rows
from .assigning import assign
from .merging import Clusters, same_paradigm

Judge = Callable[[Clusters, Ints, Ints], Floats]

_FOUNDERS = 500  # distinct vectors that may start clusters at once
_WAVES = 2  # of new clusters, after those of the tree
_MISFIT = 5.0  # log-odds against all clusters at which a stem starts a new one
_SURE = 0.9  # the probability at which a stem shapes its cluster
_ROUNDS = 5  # of merging, after each wave
_ODDS = np.log(0.55)  # below even: a merge raises a Jaccard of J if it is right at odds above J


def automatic_cut(
    stems: Stems, between: Between, linkage: Linkage, judge: Judge = same_paradigm
) -> tuple[Ints, Floats]:
    """Each stem's cluster, and the probability that it belongs there."""
    kind, _ = unique_rows(stems.vectors)
    cluster = _merged(
        stems, _pruned_tree(stems, _core(stems, kind), between, linkage, judge), judge
    )
    for _ in range(_WAVES):
        cluster, probability, misfit = assign(stems, cluster)
        # Stems that could be from anywhere would make all clusters look alike.
        cluster[probability < min(_SURE, probability.max())] = NONE
        # Stems that nothing explains start clusters, the worst explained vectors first.
        excess = np.maximum(misfit - _MISFIT, 0)
        worst = np.argsort(-np.bincount(kind, excess), kind="stable")[:_FOUNDERS]
        cluster = np.where((excess > 0) & np.isin(kind, worst), len(kind) + kind, cluster)
        cluster = _merged(stems, number(cluster)[0] - (NONE in cluster), judge)
    return assign(stems, cluster)[:2]


def _core(stems: Stems, kind: Ints) -> Ints:
    """A cluster for each vector of the most frequent stems. Without counts, of the fullest."""
    merit = np.bincount(kind)[kind] * np.diff(stems.vectors.indptr).astype(np.int64) ** 2
    order = np.lexsort((kind, -merit, -stems.counts))
    arrivals = np.sort(np.unique(kind[order], return_index=True)[1])
    core = order[: arrivals[_FOUNDERS]] if len(arrivals) > _FOUNDERS else order
    cluster = np.full(len(kind), NONE)
    cluster[core] = number(kind[core])[0]
    return cluster


def _pruned_tree(
    stems: Stems, leaf: Ints, between: Between, linkage: Linkage, judge: Judge
) -> Ints:
    """Keep those merges of the tree whose branches' heaviest leaves may be one paradigm."""
    leaves = Clusters.of(stems, leaf)
    vectors = stems.vectors[leaves.members.indices[leaves.members.indptr[:-1]]]
    heaviest, pairs = list(range(len(leaves.sizes))), []
    for branches in grow_tree(vectors, leaves.sizes, between, linkage)[:, :2].astype(int):
        pairs.append(sorted((heaviest[node] for node in branches), key=leaves.sizes.item))
        heaviest.append(pairs[-1][1])
    return _join(leaf, leaves, np.array(pairs, int).reshape(-1, 2).T, judge)


def _merged(stems: Stems, cluster: Ints, judge: Judge) -> Ints:
    for _ in range(_ROUNDS):
        clusters = Clusters.of(stems, cluster)
        cluster = _join(cluster, clusters, np.array(clusters.likest_larger()), judge)
        if cluster.max() + 1 == len(clusters.sizes):
            break
    return cluster


def _join(cluster: Ints, clusters: Clusters, pairs: Ints, judge: Judge) -> Ints:
    """Move small clusters into large ones, surest first. One that has grown is judged anew."""
    if not pairs.size:
        return cluster
    odds = np.where(clusters.too_unlike(*pairs), -np.inf, judge(clusters, *pairs))
    home, grown = np.arange(len(clusters.sizes)), set()
    for small, large in pairs.T[np.argsort(-odds, kind="stable")[: (odds > _ODDS).sum()]].tolist():
        if small not in grown and home[large] == large:
            home[small] = large
            grown.add(large)
    return np.append(number(home)[0], [NONE])[cluster]

"""Agglomerative clustering of weighted vectors, as Detorakis and Tambouratzis give it."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import Bools, Floats, Ints
from .vectors import Between

Linkage = Callable[[Floats, Floats, Floats, Floats], Floats]

_BLOCK = 512  # rows handed to a distance at once


def grow_tree(vectors: csr_array, weights: Ints, between: Between, linkage: Linkage) -> Floats:
    """Merge the nearest clusters until one is left. The result is laid out as SciPy's linkage.

    Pairs that tie for nearest merge in the same step, as long as they share no cluster.
    Vectors at distance zero merge at height zero, also along a chain.
    """
    distances = _pairwise(vectors, between)
    leaves = len(distances)
    weight = weights.astype(np.float32)
    node, size = list(range(leaves)), [1] * leaves
    is_left = np.ones(leaves, bool)
    # Merging brings nothing nearer, so an outdated distance to the nearest is a lower bound.
    nearest = distances.min(axis=1, initial=np.inf)
    tree: list[tuple[int, int, float, int]] = []

    def merge(a: int, b: int) -> None:
        is_left[a] = is_left[b] = False
        others = is_left.nonzero()[0]
        merged = _link(linkage, distances[a][others], distances[b][others], weight[a], weight[b])
        distances[a][others] = distances[:, a][others] = merged
        is_left[a], nearest[b] = True, np.inf
        weight[a] += weight[b]
        size[a] += size[b]
        tree.append((min(node[a], node[b]), max(node[a], node[b]), nearest[a], size[a]))
        node[a] = leaves + len(tree) - 1

    def step(waiting: list[int], height: float) -> list[int]:
        is_free, grown = is_left.copy(), []
        for a in waiting:
            if is_free[a]:
                row = np.where(is_left, distances[a], np.inf)
                nearest[a] = row[row.argmin()]
                if nearest[a] == height and len(tied := ((row == height) & is_free).nonzero()[0]):
                    merge(a, tied[0])
                    is_free[a] = is_free[tied[0]] = False
                    grown.append(a)
        return grown

    while len(tree) < leaves - 1:
        height = nearest[nearest.argmin()]
        waiting = (nearest == height).nonzero()[0].tolist()
        while waiting:  # any tie that outlasts a step involves a cluster that grew in it
            waiting = step(waiting, height)
    return np.array(tree, np.float64).reshape(-1, 4)


def cut_tree(tree: Floats, clusters: int) -> Ints:
    """Each leaf's cluster, once the last merges are undone to leave so many.

    Merges at height zero are never undone, so there may be fewer.
    """
    return branches(tree, (np.arange(len(tree)) <= len(tree) - clusters) | (tree[:, 2] == 0))


def branches(tree: Floats, kept: Bools) -> Ints:
    """Each leaf's cluster under the kept merges, which must include all merges below them."""
    leaves = len(tree) + 1
    top = np.arange(2 * leaves - 1)
    top[tree[kept, :2].astype(int)] = leaves + np.flatnonzero(kept)[:, None]
    while (top != top[top]).any():
        top = top[top]
    return np.unique(top[:leaves], return_inverse=True)[1]


def nearest_branch(to_leaves: Floats, weights: Ints, kept: Ints, linkage: Linkage) -> Ints:
    """For vectors outside a tree, a leaf of the branch that is nearest by the linkage.

    `to_leaves` is leaves by vectors, and is used up. `kept` has a row for each kept merge, in
    order: a leaf of each of its two branches, the first of which then stands for both.
    """
    weight = weights.astype(np.float32)
    for a, b in kept.tolist():
        to_leaves[a] = _link(linkage, to_leaves[a], to_leaves[b], weight[a], weight[b])
        to_leaves[b] = np.inf
        weight[a] += weight[b]
    return to_leaves.argmin(axis=0)


def first_leaves(tree: Floats) -> Ints:
    """By merge: the first leaf of each of its two branches."""
    children, first = tree[:, :2].astype(int), list(range(len(tree) + 1))
    for a in children[:, 0].tolist():
        first.append(first[a])
    return np.array(first)[children]


def _link(linkage: Linkage, to_a: Floats, to_b: Floats, *weights: Floats) -> Floats:
    """What is at distance zero from a part of a cluster stays so from the whole."""
    return linkage(to_a, to_b, *weights) * (np.minimum(to_a, to_b) > 0)


def _pairwise(vectors: csr_array, between: Between) -> Floats:
    distances = np.empty((vectors.shape[0],) * 2, np.float32)
    spans = [slice(start, start + _BLOCK) for start in range(0, len(distances), _BLOCK)]
    blocks = [(span, vectors[span]) for span in spans]
    for i, (rows, a) in enumerate(blocks):
        for columns, b in blocks[i:]:
            block = between(a, b)
            if a is b:
                block = np.maximum(block, block.T)  # rounding must not break the symmetry
            distances[rows, columns], distances[columns, rows] = block, block.T
    # Nothing is nearer to a vector than itself, so a constant distance is zero throughout.
    distances -= distances.min(initial=np.inf)
    np.fill_diagonal(distances, np.inf)
    return distances

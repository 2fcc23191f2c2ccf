"""The automatic cut."""

import numpy as np

from ..records import Floats, Ints
from .distances import Between
from .tree import Linkage, cut_tree, grow_tree
from .vectors import Stems, unique_rows


def automatic_cut(stems: Stems, between: Between, linkage: Linkage) -> tuple[Ints, Floats]:
    """Each stem's paradigm, and the probability that it belongs there."""
    kind, first = unique_rows(stems.vectors)
    weights, unique = np.bincount(kind), stems.vectors[first]
    seeds = np.argsort(-weights * np.diff(unique.indptr), kind="stable")[:500]
    tree = grow_tree(unique[seeds], weights[seeds], between, linkage)
    cluster = cut_tree(tree, int(np.sqrt(len(kind)) // 2) + 1)
    blocks = (unique[start : start + 2000] for start in range(0, len(first), 2000))
    nearest = np.concatenate([between(a, unique[seeds]).argmin(axis=1) for a in blocks])
    return cluster[nearest][kind], np.ones(len(kind))

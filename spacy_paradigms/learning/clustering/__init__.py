"""Grouping lexemes into paradigms by the affixes that they take."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import NONE, Floats, Ints, group_best, number, ranks
from ...core.lexicon import Lexicon
from ..network import Judge, load_weights
from .stem_tree import CORE, StemTree
from .tree import Linkage, grow_tree
from .vectors import Between, Distance, Stems


def cluster_stems(
    lexicon: Lexicon,
    distance: Distance,
    linkage: Linkage,
    cut: str | int = "auto",
    judge: Judge | None = None,
) -> Lexicon:
    """Cut the tree of the stems into `cut` paradigms, or into as many as the data supports."""
    if lexicon.tree is not None:
        return lexicon
    stems = Stems.of(lexicon.vocabulary, lexicon.rows)
    if not len(stems.lexeme):
        return replace(lexicon, tree=np.empty((0, 4)))
    between = stems.measured_by(distance)
    if isinstance(cut, int):
        cluster = StemTree.of(stems, between, linkage).cut(cut)
    else:
        tree = StemTree.of(stems, between, linkage, CORE)
        cluster = tree.automatic_cut(judge or load_weights()["cut"])
    return with_paradigms(lexicon, stems, cluster, between, linkage)


def with_paradigms(
    lexicon: Lexicon, stems: Stems, cluster: Ints, between: Between, linkage: Linkage
) -> Lexicon:
    """The lexicon with each stem's cluster as its paradigm."""
    paradigm = np.full_like(lexicon.paradigm_of, NONE)
    regular = np.flatnonzero(cluster != NONE)
    paradigm[stems.lexeme[regular]] = of_stem = _largest_first(cluster[regular])
    tree = _family_tree(stems.vectors[regular], of_stem, between, linkage)
    return replace(lexicon, paradigm_of=paradigm, tree=tree)


def _largest_first(cluster: Ints) -> Ints:
    cluster, _ = number(cluster)
    return ranks(-np.bincount(cluster))[cluster]


def _family_tree(vectors: csr_array, paradigm: Ints, between: Between, linkage: Linkage) -> Floats:
    """The tree over the paradigms, each standing as its most typical stem."""
    sizes = np.bincount(paradigm)
    stem, affix = vectors.nonzero()
    cell, _ = number(paradigm[stem] * vectors.shape[1] + affix)
    share = np.bincount(cell)[cell] / sizes[paradigm[stem]]
    typical = group_best(paradigm, np.bincount(stem, share - 1 / 3), len(sizes))
    return grow_tree(vectors[typical], sizes, between, linkage)

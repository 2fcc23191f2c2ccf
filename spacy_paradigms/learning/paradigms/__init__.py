"""Our own model of paradigms, which the default distance `likelihood` stands for."""

from dataclasses import replace

import numpy as np

from ...core.arrays import NONE, Bools, Ints
from ...core.lexicon import Lexicon
from ..clustering import with_paradigms
from ..clustering.tree import Linkage
from ..clustering.vectors import Distance, Stems
from ..network import Judge
from ..splitting import split_by_analogy, split_by_paradigm
from .founding import find_clusters, with_count

_SMALLEST, _LEAST_SHARE = 5, 1 / 1500  # of the stems; fewer are mostly a near copy or an accident
_OF_LARGEST = 1 / 4  # in a textbook's few words, a cluster this large beside the largest will do


def model_paradigms(
    lexicon: Lexicon,
    distance: Distance,
    linkage: Linkage,
    cut: str | int,
    judge: Judge,
    may_split: bool = True,
) -> Lexicon:
    """Give each lexeme the paradigm under which its forms are likeliest, and its stem there.

    One that fits no paradigm is irregular. The distance and the linkage only relate the paradigms.
    """
    if lexicon.tree is not None:
        return lexicon
    is_open = _splits_are_open(lexicon) & may_split
    lexicon = split_by_analogy(lexicon, is_open)
    stems = Stems.of(lexicon.vocabulary, lexicon.rows, variants=True)
    if not len(stems.lexeme):
        return replace(lexicon, tree=np.empty((0, 4)))
    cluster = find_clusters(stems, lambda clusters, *pairs: judge(clusters.compare(*pairs)))
    if isinstance(cut, int):
        cluster = with_count(stems, cluster, cut)
    else:
        cluster = np.where(_in_paradigm(cluster, is_open[stems.lexeme]), cluster, NONE)
    lexicon = with_paradigms(lexicon, stems, cluster, stems.measured_by(distance), linkage)
    is_open &= np.bincount(lexicon.rows.lexeme, ~lexicon.alone) > 0
    return split_by_paradigm(lexicon, is_open)


def _splits_are_open(lexicon: Lexicon) -> Bools:
    """By lexeme: whether the input splits none of its forms."""
    rows = lexicon.rows
    return np.bincount(rows.lexeme, lexicon.vocabulary.gives_split[rows.given]) == 0


def _in_paradigm(cluster: Ints, is_open: Bools) -> Bools:
    """By stem: whether its cluster is large enough. Where the splits are given, two stems are."""
    sizes = np.bincount(cluster)
    needed = np.where(
        np.bincount(cluster, ~is_open), 2, max(_SMALLEST, _LEAST_SHARE * len(cluster))
    )
    return (sizes >= np.minimum(needed, np.floor(_OF_LARGEST * sizes.max())))[cluster]

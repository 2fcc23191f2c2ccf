"""The suffix set at each node of the trie, partitioned for every κ at once.

Two suffixes of a set are in one part if a path of pairs with mutual information >= κ joins them.
Listed in the order that Prim's algorithm reaches them, each part is a run, whatever κ is.
"""

from typing import NamedTuple

import numpy as np
import scipy  # loads its submodules on first use
from scipy import sparse

from ....core.arrays import Floats, Ints, number, ranges, run_starts, set_fingerprints
from ....core.letters import Letters
from ...splitting import LONGEST_AFFIX, SHORTEST_STEM

LEAST_SHARE = 0.001  # of the suffixes of its length, for a suffix to be kept
MOST_SUFFIXES = 2000  # bounds the matrix of pairs; languages have under half as many


class Chains(NamedTuple):
    """The forms below each node, node after node. A part begins where `information` < κ."""

    form: Ints
    information: Floats  # in bits; 0 at a node's first form

    def lexemes(self, kappa: float, start: Ints) -> Ints:
        """Each form's lexeme: the groups of `start`, joined wherever a part holds forms of both."""
        tied = np.flatnonzero(self.information >= kappa)
        ends = start[self.form[tied - 1]], start[self.form[tied]]
        graph = sparse.coo_array((np.ones(len(tied), bool), ends), shape=(len(start), len(start)))
        return sparse.csgraph.connected_components(graph, directed=False)[1][start]


def chain_suffix_sets(letters: Letters) -> Chains:
    form, node, suffix, nodes = _frequent_cuts(letters)
    if not len(form):
        return Chains(form, np.zeros(0))
    first = np.flatnonzero(run_starts(node))
    size = np.diff(first, append=len(node))
    kind, example = number(set_fingerprints(node, suffix)[node[first]])
    which, rows = ranges(first[example], size[example])
    sets = sparse.csr_array((np.ones(len(rows)), (which, suffix[rows])))
    information = _mutual_information(sets, np.bincount(kind), nodes)
    set_start = np.flatnonzero(run_starts(which))
    place, strength = _prim(suffix[rows], set_start, information)
    which, slot = ranges(set_start[kind], size)
    return Chains(form[first[which] + place[slot]], strength[slot])


def _frequent_cuts(letters: Letters) -> tuple[Ints, Ints, Ints, int]:
    """Form, node and suffix of the cuts at a frequent suffix, by node; and the number of nodes."""
    form, end = letters.cuts(SHORTEST_STEM, LONGEST_AFFIX)
    # The forms are sorted, so at each depth those below one node are neighbours.
    by_depth = np.argsort(end.astype(np.uint16), kind="stable")
    form, end = form[by_depth], end[by_depth]
    node = np.cumsum(run_starts(letters.piece(form, 0, end)), dtype=np.int32)
    suffix = letters.piece(form, end, letters.lengths[form])
    frequent = _frequent(suffix, letters.lengths[form] - end)
    place = np.searchsorted(frequent, suffix)
    rows = np.flatnonzero(place < len(frequent))
    rows = rows[frequent[place[rows]] == suffix[rows]]
    return form[rows], node[rows], place[rows], int(node.max(initial=0))


def _frequent(suffix: Ints, length: Ints) -> Ints:
    """The suffixes that are kept, sorted."""
    kept, counts = [], []
    for size in range(LONGEST_AFFIX + 1):
        distinct, count = np.unique(suffix[length == size], return_counts=True)
        enough = count > max(LEAST_SHARE * count.sum(), 1)
        kept.append(distinct[enough])
        counts.append(count[enough])
    commonest = np.argsort(-np.concatenate(counts), kind="stable")[:MOST_SUFFIXES]
    return np.sort(np.concatenate(kept)[commonest])


def _mutual_information(sets: sparse.csr_array, times: Ints, nodes: int) -> Floats:
    """In bits, between the presence of two suffixes at a node; 0 where they avoid each other."""

    def entropy(*counts: Floats) -> Floats:
        return sum(scipy.special.entr(count / nodes) for count in counts) / np.log(2)

    both = (sets.T @ (sets * times[:, None])).toarray()
    a, b = both.diagonal()[:, None], both.diagonal()
    together = entropy(both, a - both, b - both, nodes - a - b + both)
    return (entropy(a, nodes - a) + entropy(b, nodes - b) - together) * (both * nodes > a * b)


def _prim(suffix: Ints, set_start: Ints, information: Floats) -> tuple[Ints, Floats]:
    """For each step through each set, the place of the suffix reached and its tie's strength."""
    place, strength = np.zeros(len(suffix), np.int32), np.zeros(len(suffix))
    sizes = np.diff(set_start, append=len(suffix))
    for size in np.unique(sizes).tolist():
        first = set_start[sizes == size]
        suffixes, each = suffix[first[:, None] + np.arange(size)], np.arange(len(first))
        tie, waiting = np.zeros(suffixes.shape), np.ones(suffixes.shape, bool)
        reached = np.zeros_like(first)
        for step in range(1, size):
            waiting[each, reached] = False
            tie = np.maximum(tie, information[suffixes[each, reached, None], suffixes])
            reached = np.where(waiting, tie, -1).argmax(axis=1)
            place[first + step], strength[first + step] = reached, tie[each, reached]
    return place, strength

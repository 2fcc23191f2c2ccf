"""The tree that a distance and a linkage build over the stems, and the paradigms cut from it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import NONE, Floats, Ints
from ...core.errors import ParadigmsError
from ..network import Judge
from .pruning import kept_merges, merge_evidence
from .tree import Linkage, branches, cut_tree, first_leaves, grow_tree, nearest_branch
from .vectors import Between, Stems, unique_rows

MOST_VECTORS = 25_000  # for a tree of all stems, whose matrix then takes 2.5 GB
CORE = 2000  # distinct vectors in the automatic cut's tree, which keeps its time linear
_BLOCK = 4096  # left-out vectors placed at once


@dataclass(frozen=True)
class StemTree:
    """A leaf is a distinct vector, and weighs as much as its stems."""

    stems: Stems
    between: Between
    linkage: Linkage
    leaf: Ints  # by stem; NONE for one that was left out
    vectors: csr_array  # by leaf
    merges: Floats  # as SciPy lays out a linkage

    @classmethod
    def of(
        cls, stems: Stems, between: Between, linkage: Linkage, most: int | None = None
    ) -> "StemTree":
        """Over all stems, or over those that have one of the `most` best-attested vectors."""
        leaf, first = unique_rows(stems.vectors)
        if most is None and len(first) > MOST_VECTORS:
            raise ParadigmsError(
                f"A numeric cut clusters at most {MOST_VECTORS:,} distinct sets of affixes, and "
                f"this input has {len(first):,}. Leave the cut at 'auto', or use fewer words."
            )
        if most is not None and len(first) > most:
            # Without counts, a vector is attested by its stems' forms.
            use = np.bincount(leaf, stems.counts + np.diff(stems.vectors.indptr))
            chosen = np.sort(np.argsort(-use, kind="stable")[:most])
            place = np.full(len(first), NONE)
            place[chosen] = np.arange(most)
            leaf, first = place[leaf], first[chosen]
        vectors = stems.vectors[first]
        merges = grow_tree(vectors, np.bincount(leaf[leaf != NONE]), between, linkage)
        return cls(stems, between, linkage, leaf, vectors, merges)

    def cut(self, clusters: int) -> Ints:
        """Each stem's cluster, of at most so many. The tree must hold all stems."""
        return cut_tree(self.merges, clusters)[self.leaf]

    def automatic_cut(self, judge: Judge) -> Ints:
        """Each stem's cluster: a whole branch, or for a stem left out the nearest one."""
        if not len(self.merges):
            return self.leaf
        evidence, pairs = merge_evidence(self.stems, self.leaf, self.merges)
        kept = kept_merges(self.merges, judge(evidence), pairs)
        leaf, left_out = self.leaf.copy(), self.leaf == NONE
        if left_out.any():
            leaf[left_out] = self._nearest(
                self.stems.vectors[left_out], first_leaves(self.merges)[kept]
            )
        return branches(self.merges, kept)[leaf]

    def _nearest(self, vectors: csr_array, kept: Ints) -> Ints:
        kind, first = unique_rows(vectors)
        weights = np.bincount(self.leaf[self.leaf != NONE])
        blocks = (vectors[first[at : at + _BLOCK]] for at in range(0, len(first), _BLOCK))
        distances = (np.ascontiguousarray(self.between(self.vectors, block)) for block in blocks)
        nearest = [nearest_branch(its, weights, kept, self.linkage) for its in distances]
        return np.concatenate(nearest)[kind]

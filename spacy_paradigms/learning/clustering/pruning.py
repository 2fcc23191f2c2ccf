"""The automatic cut: where on each branch of a tree the paradigms end.

It only keeps or undoes the tree's merges. It moves no stem and joins no other branches.
"""

from collections import defaultdict

import numpy as np
from scipy.sparse import hstack

from ...core.arrays import Bools, Floats, Ints
from ..network import Features
from .tree import first_leaves
from .vectors import Stems, members

_LEAST_CONTRAST = 0.003  # a difference in so small a share of use is as good as none
_NESTING = 4  # a power that leaves only branches whose affixes nearly all lie within the other's


def merge_evidence(stems: Stems, leaf: Ints, tree: Floats) -> tuple[Features, Floats]:
    """By merge: the evidence that its two branches are one paradigm, and the pairs that it joins.

    `leaf` is by stem, and `tree` is (merges, 4). A few rare verbs that only lack `-ing` are verbs
    with a gap. Many frequent stems that lack `-ed` and `-ing` are nouns.
    """
    in_leaf = members(leaf)
    sizes, log_counts = in_leaf.sum(axis=1, dtype=float), in_leaf @ np.log1p(stems.counts)
    taken = in_leaf @ stems.vectors
    affixes = np.unique(taken.indices)
    parts = taken[:, affixes], (in_leaf @ stems.shares)[:, affixes], in_leaf @ stems.endings
    of_leaves = hstack(parts, format="csr")
    is_uncounted = not stems.counts.any()
    grown: dict[int, Floats] = {}  # by its first leaf: the sums of a branch of several

    def sums(branch: int) -> np.ndarray:
        if branch in grown:
            return grown.pop(branch)
        cells = slice(*of_leaves.indptr[branch : branch + 2])
        return np.bincount(of_leaves.indices[cells], of_leaves.data[cells], of_leaves.shape[1])

    columns, pairs = defaultdict(list), []
    for a, b in first_leaves(tree).tolist():
        total, size = np.array([sums(a), sums(b)]), sizes[[a, b]]
        # Each has a row for each branch, with the means over its stems.
        rates, use, endings = np.split(total / size[:, None], [len(affixes), 2 * len(affixes)], 1)
        count_a, count_b = log_counts[[a, b]] / size
        taken_a, taken_b = rates.sum(axis=1)
        more_affixes = round((taken_a - taken_b) / (taken_a + taken_b), 9)
        contrast = np.log(use.sum(axis=0) @ (rates[0] - rates[1]) ** 2 + _LEAST_CONTRAST)
        nested = (rates.min(axis=0).sum() / min(taken_a, taken_b)) ** _NESTING
        evidence = {
            "contrast": contrast,  # gaps fall on the affixes that are little used
            "contrast_without_counts": contrast * is_uncounted,  # use is then only estimated
            "same_last_letters": np.sqrt(endings[0] * endings[1]).sum(),  # as classes often have
            "poorer_is_smaller": more_affixes * np.sign(size[0] - size[1]),
            "poorer_is_rarer": np.sign(more_affixes) * np.tanh(count_a - count_b),
            "nested_among_gaps": nested * stems.gap_rate,  # in a short text any form may be missing
            "few_stems": 1 / size.min(),  # one word's gaps prove little
        }
        for name, value in evidence.items():
            columns[name].append(value)
        pairs.append(size.prod())
        grown[a], sizes[a] = total.sum(axis=0), size.sum()
        log_counts[a] += log_counts[b]
    return {name: np.array(column) for name, column in columns.items()}, np.array(pairs)


def kept_merges(tree: Floats, is_right: Floats, pairs: Floats) -> Bools:
    """The merges of the whole branches that are expected to join most right pairs over wrong ones.

    By merge, `is_right` is the probability of the `pairs` that it joins. What the distance puts
    at zero stays together, and what it puts farthest stays apart.
    """
    leaves, children, height = len(tree) + 1, tree[:, :2].astype(int).tolist(), tree[:, 2]
    gain = np.where(height == 0, 0, (2 * is_right - 1) * pairs)
    gain[(height > 0) & (height == height.max())] = -np.inf
    whole, best = [0.0] * leaves, [0.0] * leaves  # by node: its gain if kept, and if best pruned
    for (a, b), its in zip(children, gain.tolist(), strict=True):
        whole.append(whole[a] + whole[b] + its)
        best.append(max(whole[-1], best[a] + best[b]))
    kept = np.equal(whole, best)
    for merge in reversed(range(len(tree))):
        kept[children[merge]] |= kept[leaves + merge]
    return kept[leaves:]

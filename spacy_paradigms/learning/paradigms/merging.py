"""Telling whether two clusters are one paradigm, seen with different gaps."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import Bools, Floats, Ints
from ..clustering.vectors import Stems, members
from .assigning import ending_log_odds

# Log-odds per column of `Clusters.compare`, as `benchmarks/fit/paradigm_merges.py` prints them.
WEIGHTS = (-2.94, -0.77, 0.48, -0.71, 0.9, 2.7, 3.52)

_MEASURED = 10  # stems, for their means to be trusted
_RARE = 0.01  # an affix that fewer of a cluster's stems take is left out of comparisons


@dataclass(frozen=True)
class Clusters:
    """What the stems of each cluster add up to."""

    members: csr_array
    sizes: Ints
    rates: csr_array  # the share of its stems that take each affix
    use: csr_array  # each affix's typical share of a stem's use
    endings: Floats  # the share of its stems that end in each letter
    ending_log_odds: Floats
    log_count: Floats  # the mean over its stems
    gap_rate: float

    @classmethod
    def of(cls, stems: Stems, cluster: Ints) -> "Clusters":
        in_cluster = members(cluster)
        sizes = np.diff(in_cluster.indptr)
        mean = in_cluster.astype(np.float64)
        mean.data /= np.repeat(sizes, sizes)
        rates = (mean @ stems.vectors).sorted_indices()
        # Through square roots, a few forms that are also other words do not sway the mean.
        use = (mean @ stems.shares.sqrt()).sorted_indices()
        use.data = use.data**2 / rates.data
        rates.data[rates.data < _RARE] = 0
        rates.eliminate_zeros()
        endings = (mean @ stems.endings).toarray(), ending_log_odds(stems, in_cluster)
        log_count = mean @ np.log1p(stems.counts)
        return cls(in_cluster, sizes, rates, use, *endings, log_count, stems.gap_rate)

    def likest_larger(self) -> tuple[Ints, Ints]:
        """Pair each cluster with the larger one whose affixes overlap most with its own."""
        order = np.argsort(-self.sizes, kind="stable")
        roots = self.rates[order].sqrt()
        norms = np.sqrt(self.rates.sum(axis=1)[order] + _RARE)
        overlap = np.tril((roots @ roots.T).toarray(), -1) / norms
        likest = overlap.argmax(axis=1)
        near = overlap[np.arange(len(order)), likest] > 0.3 * norms
        return order[near], order[likest[near]]

    def too_unlike(self, a: Ints, b: Ints) -> Bools:
        """Whether one shows over twice the affixes that its stems' greater counts can explain.

        Adjectives may take only affixes that verbs take too, but they are no verbs with gaps.
        """
        log_taken = np.log(self.rates.sum(axis=1) + _RARE)
        more_affixes = log_taken[a] - log_taken[b]
        more_frequent = (self.log_count[a] - self.log_count[b]) * np.sign(more_affixes)
        is_measured = (self.sizes >= _MEASURED) & (self.log_count > 0)
        unexplained = np.abs(more_affixes) - more_frequent.clip(0)
        return is_measured[a] & is_measured[b] & (unexplained > np.log(2))

    def compare(self, small: Ints, large: Ints) -> Floats:
        """The evidence on each pair, a column for each of `WEIGHTS`."""
        pair, affix = (self.rates[small] + self.rates[large]).nonzero()
        a, b = small[pair], large[pair]
        part = self.sizes[a] / (self.sizes[a] + self.sizes[b])
        rate_a, rate_b = self.rates[a, affix], self.rates[b, affix]
        # How far an affix gives away which cluster a stem is from, between 0 and 1.
        telling = (
            _entropy(part * rate_a + (1 - part) * rate_b)
            - part * _entropy(rate_a)
            - (1 - part) * _entropy(rate_b)
        ) / _entropy(part)
        lopsided = (rate_a - rate_b) / np.maximum(rate_a, rate_b)
        # Gaps fall on the affixes that are little used, so those count for little.
        use = np.maximum(self.use[a, affix], self.use[b, affix])
        differs = np.maximum(telling, 0) * lopsided**2
        contrast = np.bincount(pair, differs * use, len(small)) + 0.01
        lacks = differs * (lopsided < 0)
        only_lacks = np.bincount(pair, lacks * use, len(small)) / contrast
        # How many of the large cluster's stems would lack as much through gaps alone.
        by_chance = self.sizes[large] * self.gap_rate ** np.maximum(np.bincount(pair, lacks), 1)

        log_taken = np.log(self.rates.sum(axis=1) + _RARE)
        more_affixes = (log_taken[small] - log_taken[large]).round(9)
        more_frequent = np.tanh(self.log_count[small] - self.log_count[large])
        return np.column_stack(
            [
                np.ones(len(small)),
                np.log(contrast),
                (self.endings[small] * self.ending_log_odds[large]).sum(axis=1),
                more_affixes,
                more_frequent * np.sign(more_affixes),  # rarer stems show fewer affixes
                only_lacks
                * np.tanh(2 * by_chance / self.sizes[small])
                * np.tanh(self.gap_rate / 0.1),
                only_lacks / self.sizes[small] / self.sizes[large],  # too few stems to tell
            ]
        )


def same_paradigm(clusters: Clusters, small: Ints, large: Ints) -> Floats:
    """The log-odds that a stem of the one cluster and a stem of the other share a paradigm."""
    return clusters.compare(small, large) @ WEIGHTS


def _entropy(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-12, 1 - 1e-12)
    return -chance * np.log(chance) - (1 - chance) * np.log1p(-chance)

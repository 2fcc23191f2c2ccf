"""Telling whether two clusters are one paradigm, seen with different gaps."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import Bools, Floats, Ints, group_max
from ..clustering.vectors import Stems, members
from ..network import Features
from .assigning import ending_log_odds

_MEASURED = 10  # stems, for their means to be trusted
_RARE = 0.01  # an affix that fewer of a cluster's stems take is left out of comparisons
_RIVAL = 0.3  # the share of stems whose affix sets a cluster apart
_FEW = 5  # stems or affixes; fewer may be strangers in a lexeme
_USUAL = 0.7  # the share of stems that make an affix usual
_MANY, _CLASS_SHARE = 50, 0.04  # stems, and their share of all, that make a whole class
_FAR_COMMONER = 1.0  # in mean log counts: such stems show more affixes anyway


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
    split_share: float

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
        overall = stems.gap_rate, stems.split_share
        return cls(in_cluster, sizes, rates, use, *endings, log_count, *overall)

    def likest_larger(self) -> tuple[Ints, Ints]:
        """Pair each cluster with the larger one whose affixes overlap most, if it is no rival."""
        order = np.argsort(-self.sizes, kind="stable")
        roots = self.rates[order].sqrt()
        norms = np.sqrt(self.rates.sum(axis=1)[order] + _RARE)
        overlap = np.tril((roots @ roots.T).toarray(), -1) / norms
        likest = overlap.argmax(axis=1)
        near = overlap[np.arange(len(order)), likest] > 0.3 * norms
        small, large = order[near], order[likest[near]]
        alike = ~self._are_rivals(small, large)
        return small[alike], large[alike]

    def _are_rivals(self, small: Ints, large: Ints) -> Bools:
        """By pair: whether the two differ in a way that gaps cannot explain.

        Gaps only take affixes away, so each may not have one of its own, as `-ый` and `-ий`. Nor
        may most of the small one's be new: a single verb is no noun. And gaps fall on rare stems:
        a whole class of frequent nouns are no adjectives that lack `-em`.
        """
        own = np.array([self._own_affix(small, large), self._own_affix(large, small)])
        contrast = (own.min(axis=0) >= _RIVAL) & (self.sizes[small] >= _FEW)
        new = (self._excess(small, large) > _USUAL).sum(axis=1)
        is_foreign = (new >= _FEW) & (2 * new > self.rates.sum(axis=1)[small])
        commoner = self.log_count[small] - self.log_count[large]
        is_missed = (own > _USUAL) & ([commoner < _FAR_COMMONER, -commoner < _FAR_COMMONER])
        is_class = self.sizes[small] >= max(_MANY, _CLASS_SHARE * self.sizes.sum())
        return contrast | is_foreign | (is_missed.any(axis=0) & is_class)

    def _excess(self, these: Ints, those: Ints) -> csr_array:
        """(pairs, affixes): how far the rate in the first is over twice that in the second."""
        return self.rates[these] - 2 * self.rates[those]

    def _own_affix(self, these: Ints, those: Ints) -> Floats:
        """By pair: the largest such excess."""
        excess = self._excess(these, those).tocoo()
        return group_max(excess.row, excess.data, len(these))

    def compare(self, small: Ints, large: Ints) -> Features:
        """The inputs of the judge, by pair of clusters.

        A few rare verbs that only lack `-ing` are verbs with a gap. Many frequent stems that lack
        `-ed` and `-ing` are nouns.
        """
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
        more_frequent = (self.log_count[small] - self.log_count[large]) * np.sign(more_affixes)
        measured = np.tanh(self.sizes[small] / _MEASURED) * (self.log_count[small] > 0)
        shared_use = np.bincount(pair, np.minimum(rate_a, rate_b) * use, len(small))
        return {
            # How much the much-used affixes tell the two apart.
            "contrast": np.log(contrast),
            # The share of their use that they have in common.
            "overlap": shared_use
            / (np.bincount(pair, np.maximum(rate_a, rate_b) * use, len(small)) + _RARE),
            # Whether the small one's stems end in the letters that the large one favours.
            "same_last_letters": (self.endings[small] * self.ending_log_odds[large]).sum(axis=1),
            # How many more affixes its stems show, and whether the fuller stems are the commoner.
            "more_affixes": more_affixes,
            "fuller_is_commoner": np.tanh(more_frequent),
            # How much fuller they are than that explains: adjectives are no verbs with gaps.
            "unexplained_affixes": measured
            * (np.abs(more_affixes) - more_frequent.clip(0)).clip(0),
            # The small one only lacks affixes, and no more than gaps in the input would take,
            "lacks_by_chance": only_lacks
            * np.tanh(2 * by_chance / self.sizes[small])
            * np.tanh(self.gap_rate / 0.1),
            # or there are too few stems to tell.
            "lacks_in_few_stems": only_lacks / self.sizes[small] / self.sizes[large],
            "only_lacks": only_lacks,
            # Whether each has a usual affix that the other lacks.
            "own_affix_small": self._own_affix(small, large),
            "own_affix_large": self._own_affix(large, small),
            # The share of forms that the input splits. The others have strangers among them.
            "split_share": np.full(len(small), self.split_share),
            # The numbers of stems.
            "size_small": np.log(self.sizes[small]),
            "size_ratio": np.log(self.sizes[small] / self.sizes[large]),
        }


def _entropy(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-12, 1 - 1e-12)
    return -chance * np.log(chance) - (1 - chance) * np.log1p(-chance)

"""The fitness of a section's individuals, with the rest of the word list held as it is.

A solution holds one row of `Alleles` for each form.
"""

from collections.abc import Callable

import numpy as np

from spacy_paradigms import Letters

from .alleles import Alleles, Array, numbered
from .settings import Weights

STEP = 0.1  # of a suffix's reward, for being e times too rare
SMOOTHING = 5  # forms' worth of trust in what a shorter end of the stem says


class Fitness:
    def __init__(
        self,
        letters: Letters,
        alleles: Alleles,
        odds: Array,
        weights: Weights,
        rng: np.random.Generator,
    ) -> None:
        self.alleles, self.weights = alleles, weights
        self._reward = np.zeros(alleles.suffix.max() + 1)
        self._leaning = rng.gumbel(scale=STEP, size=len(odds))
        self._resemblance = weights.resemblance * odds
        self._contexts = []
        for size in range(4):
            tail = numbered(alleles.tails(letters, size))
            self._contexts.append((tail, numbered(tail.astype(np.int64) << 32 | alleles.suffix)))

    def first_solution(self) -> Array:
        """The alleles most like the sample; without that term, a random solution."""
        alleles = self.alleles
        likeliest = np.flatnonzero(alleles.shortfall(self._resemblance + 1e-6 * self._leaning) == 0)
        return likeliest[np.diff(alleles.form[likeliest], prepend=-1) > 0]

    def of_sections(self, solution: Array, section: Array) -> Callable[[Array], Array]:
        """A judge of individuals, whose genes lie along the last axis. Higher is fitter.

        `section` numbers each form's section, and is -1 for a form that is in none.
        """
        chosen = np.zeros(len(self.alleles.form), bool)
        chosen[solution] = True
        worth = (
            self._resemblance
            + self.weights.frequencies * self._frequencies(chosen)
            + self.weights.endings * self._endings(chosen)
        ).astype(np.float32)
        new_stem = self._new_stems(solution, section)

        def judge(individuals: Array) -> Array:
            stems = np.sort(new_stem[individuals])
            distinct = (stems[..., 0] >= 0) + (stems[..., 1:] != stems[..., :-1]).sum(axis=-1)
            return worth[individuals].sum(axis=-1) - self.weights.sharing * distinct

        return judge

    def _frequencies(self, chosen: Array) -> Array:
        """The paper's term: a reward from -1 to 1 for a suffix that is rarer than in the sample.

        If every section mended the whole gap at once they would overshoot. So the reward moves a
        step at each cut into sections, and each allele has a leaning that breaks ties.
        """
        suffix = self.alleles.suffix
        sampled, used = np.bincount(suffix, self.alleles.sampled), np.bincount(suffix, chosen)
        gap = np.log((sampled * used.sum() / max(sampled.sum(), 1) + 0.1) / (used + 0.1))
        self._reward = np.clip(self._reward + STEP * gap, -1, 1)
        return self._reward[suffix] + self._leaning

    def _endings(self, chosen: Array) -> Array:
        """The log probability of each suffix after its stem's last letters, in the other forms."""
        probability = np.full(len(chosen), 1e-4)
        for tail, ending in self._contexts:
            with_suffix, in_all = (np.bincount(key, chosen)[key] - chosen for key in (ending, tail))
            probability = (with_suffix + SMOOTHING * probability) / (in_all + SMOOTHING)
        return np.log(probability)

    def _new_stems(self, solution: Array, section: Array) -> Array:
        """Each allele's stem, or -1 if a form outside its section has that stem already."""
        stem = self.alleles.stem
        lowest, highest = np.full(stem.max() + 1, len(section)), np.full(stem.max() + 1, -1)
        np.minimum.at(lowest, stem[solution], section)
        np.maximum.at(highest, stem[solution], section)
        own = section[self.alleles.form]
        return np.where((lowest[stem] < own) | (highest[stem] > own), -1, stem)

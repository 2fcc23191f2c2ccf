"""The fitness of a section's individuals, with the rest of the word list held as it is.

A solution holds one row of `Alleles` for each form.
"""

from collections.abc import Callable

import numpy as np

from spacy_paradigms.letters import Letters

from .alleles import Alleles, Array, numbered
from .settings import Weights

SMOOTHING = 5  # forms' worth of trust in what a shorter end of the stem says


class Fitness:
    def __init__(self, letters: Letters, alleles: Alleles, odds: Array, weights: Weights) -> None:
        self.alleles, self.weights = alleles, weights
        self.resemblance = weights.resemblance * odds
        self._contexts = []
        for size in range(4):
            tail = letters.piece(alleles.form, np.maximum(alleles.end - size, 0), alleles.end)
            self._contexts.append((numbered(tail), numbered(tail * 2**24 + tail + alleles.suffix)))

    def of_sections(
        self, solution: Array, section: Array, rng: np.random.Generator
    ) -> Callable[[Array], Array]:
        """A judge of individuals, whose genes lie along the last axis. Higher is fitter.

        `section` numbers each form's section, and is -1 for a form that is in none.
        """
        chosen = np.zeros(len(self.alleles.form), bool)
        chosen[solution] = True
        worth = (
            self.resemblance
            + self.weights.frequencies * self._frequencies(chosen, rng)
            + self.weights.endings * self._endings(chosen)
        ).astype(np.float32)
        new_stem = self._new_stems(solution, section)

        def judge(individuals: Array) -> Array:
            stems = np.sort(new_stem[individuals])
            distinct = (stems[..., 0] >= 0) + (stems[..., 1:] != stems[..., :-1]).sum(axis=-1)
            return worth[individuals].sum(axis=-1) - self.weights.sharing * distinct

        return judge

    def _frequencies(self, chosen: Array, rng: np.random.Generator) -> Array:
        """The paper's term: 1 where an allele brings its suffix nearer its share in the sample.

        If every section mended the whole gap at once they would overshoot, so each suffix's
        surplus or lack is dealt out at random among the alleles that could mend it.
        """
        suffix = self.alleles.suffix
        sampled, used = np.bincount(suffix, self.alleles.sampled), np.bincount(suffix, chosen)
        lack = (sampled * used.sum() / sampled.sum() - used)[suffix]
        able = np.where(chosen, used[suffix], np.bincount(suffix, ~chosen)[suffix])
        draw = rng.random(len(suffix)) * able
        return np.where(chosen, draw >= -lack, draw < lack)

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

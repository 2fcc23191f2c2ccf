"""The stemmer's steps, in order."""

from dataclasses import replace

import numpy as np

from spacy_paradigms import Letters, Splits, Vocabulary

from .alleles import Alleles, Array, find_alleles
from .evolution import evolve
from .fitness import Fitness
from .resemblance import resemblance
from .sample import take_sample
from .settings import Search, Weights

HOPELESS = -8.0  # log odds below which an allele is not worth trying


def split_all(vocabulary: Vocabulary, weights: Weights, search: Search, seed: int) -> Splits:
    """The given splits as they are, and one split for each other form."""
    given = vocabulary.given_splits()
    rest = np.flatnonzero(np.bincount(given.form, minlength=len(vocabulary.forms)) == 0)
    if not len(rest):
        return given
    rng = np.random.default_rng(seed)
    sample = take_sample(vocabulary, given, rng)
    end = _stem_lengths(Letters.of(vocabulary.forms), sample, weights, search, rng)[rest]
    return Splits(
        np.concatenate([given.form, rest], dtype=np.int32),
        np.concatenate([given.start, np.zeros_like(end)]),
        np.concatenate([given.end, end]),
    )


def _stem_lengths(
    letters: Letters, sample: Splits, weights: Weights, search: Search, rng: np.random.Generator
) -> Array:
    alleles = find_alleles(letters, sample)
    is_open = (np.bincount(alleles.form, alleles.sampled) == 0)[alleles.form]

    def solve(odds: Array) -> Array:
        rows = np.flatnonzero(alleles.sampled | is_open & (alleles.shortfall(odds) < -HOPELESS))
        fitness = Fitness(letters, alleles.take(rows), odds[rows], weights, rng)
        return rows[evolve(fitness, search, rng)]

    if not weights.resemblance:
        return alleles.end[solve(np.zeros(len(alleles.form)))]
    odds = resemblance(letters, alleles, rng)
    # A second fit sees the other forms of the sample's stems: several times as many examples.
    odds += resemblance(letters, _with_relatives(alleles, solve(odds)), rng)
    return alleles.end[solve(odds / 2)]


def _with_relatives(alleles: Alleles, solution: Array) -> Alleles:
    """The sample, joined by the forms that a solution gives one of the sample's stems."""
    sampled = alleles.sampled.copy()
    sampled[solution] = np.isin(alleles.stem[solution], alleles.stem[alleles.sampled])
    return replace(alleles, sampled=sampled)

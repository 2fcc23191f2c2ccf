"""Fit the weights of a tree's automatic cut: `python -m training.tree_cut DATA`."""

import sys
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from scipy.special import expit

from spacy_paradigms.core.arrays import Floats
from spacy_paradigms.core.records import Given
from spacy_paradigms.evaluation.classes import Classified
from spacy_paradigms.learning.clustering.pruning import merge_evidence
from spacy_paradigms.learning.clustering.stem_tree import StemTree
from spacy_paradigms.learning.registry import select

from .data import CLASSES, Stem, language, stems
from .languages import LANGUAGES

SIZES = (1000, 5000)
DISTANCES = ("morph_stat", "hamming")
_GAPS = 0.15  # the share of forms that `with_gaps` hides
_RIDGE, _STEPS = 1e-3, 10


def classified(chosen: list[Stem], name: str) -> Classified:
    """Stems of `classes/<name>`, as `compare` would read them."""
    statements = [
        Given(form, 0, len(stem.stem), lexeme=f"{place:06}", paradigm=stem.gold_class, times=count)
        for place, stem in enumerate(chosen)
        for form, count in stem.counts.items()
    ]
    return Classified.of(statements, language(name))


def uncounted(chosen: list[Stem]) -> list[Stem]:
    """As a bare word list would show them."""
    return [stem._replace(counts=dict.fromkeys(stem.counts, 0)) for stem in chosen]


def with_gaps(chosen: list[Stem]) -> list[Stem]:
    """As a short text would show them, where even common forms go missing."""
    chance = Random(0).random
    kept = ({f: n for f, n in stem.counts.items() if chance() > _GAPS} for stem in chosen)
    return [
        stem._replace(counts=its or stem.counts) for stem, its in zip(chosen, kept, strict=True)
    ]


@cache
def examples(data: Path, name: str) -> list[tuple[Floats, Floats, Floats]]:
    """By tree: each merge's evidence, the share of its pairs that are right, and its weight."""
    found, whole = [], stems(data, name, max(SIZES))
    samples = [*(whole[:size] for size in SIZES), with_gaps(whole[: min(SIZES)])]
    for sample in [*samples, *map(uncounted, samples)]:
        gold = classified(sample, name)
        for distance in DISTANCES:
            between = gold.stems.measured_by(select("distance", distance))
            tree = StemTree.of(gold.stems, between, select("linkage", "average"))
            evidence, pairs = merge_evidence(gold.stems, tree.leaf, tree.merges)
            right = np.diff(gold.pairs_joined(tree)[0])
            # The last few merges join most pairs, and would leave the others no say.
            weight = np.sqrt(np.minimum(pairs, right.sum() / 10))
            found.append((evidence, right / pairs, weight / weight.sum()))
    return found


def fit(data: Path, without: str | None = None) -> Floats:
    """A logistic regression on all sets, but those in the family of the language `without`."""
    family = LANGUAGES[without].family if without else None
    names = [name for name, code in CLASSES.items() if LANGUAGES[code].family != family]
    trees = [tree for name in names for tree in examples(data, name)]
    evidence, right, weight = map(np.concatenate, zip(*trees, strict=True))
    weights, ridge = np.zeros(evidence.shape[1]), _RIDGE * np.eye(evidence.shape[1])
    for _ in range(_STEPS):  # Newton's method
        chance = expit(evidence @ weights)
        curvature = (evidence.T * weight * chance * (1 - chance)) @ evidence + ridge
        slope = evidence.T @ (weight * (right - chance)) - ridge @ weights
        weights += np.linalg.solve(curvature, slope)
    return weights


if __name__ == "__main__":
    print("WEIGHTS =", tuple(fit(Path(sys.argv[1])).round(2).tolist()))

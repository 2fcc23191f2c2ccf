"""Fitting the judge of whether two clusters are one paradigm."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_paradigms.core.arrays import Floats, Ints
from spacy_paradigms.learning.clustering.vectors import one_hot
from spacy_paradigms.learning.network import Network
from spacy_paradigms.learning.paradigms.founding import find_clusters
from spacy_paradigms.learning.paradigms.merging import Clusters

from .class_samples import Sample, samples
from .languages import FOLDS, weights_folder
from .network import Examples, save, train

STAKE = 0.8  # a pair of clusters weighs as this power of the pairs of stems that it would join
DRAWN, STEPS, COMMITTEE, HIDDEN, DECAY = 60_000, 1500, 5, (16, 8), 1.0


def examples(sample: Sample, network: Network | None) -> Examples:
    """The pairs that come to be judged, by the network or else by the gold."""
    asked, gold = [], one_hot(sample.gold)
    at_stake = np.sum(gold.sum(axis=0) ** 2) + 10_000  # so that tiny samples weigh less

    def judge(clusters: Clusters, small: Ints, large: Ints) -> Floats:
        inputs, classes = clusters.compare(small, large), clusters.members @ gold
        known = classes.sum(axis=1)
        pairs = known[small] * known[large]
        right = classes[small].multiply(classes[large]).sum(axis=1) / pairs.clip(1)
        stake = (pairs / at_stake) ** STAKE
        asked.append({**inputs, "truth": right, "weight": sample.worth * stake})
        return network(inputs) if network else right

    find_clusters(sample.stems, judge)
    return {name: np.concatenate([its[name] for its in asked]) for name in asked[0]}


def _network(taught: Sequence[Examples]) -> Network:
    """From pairs that are drawn by their weight."""
    columns = {name: np.concatenate([its[name] for its in taught]) for name in taught[0]}
    weight = columns.pop("weight")
    rows = np.random.default_rng(0).choice(len(weight), DRAWN, p=weight / weight.sum())
    drawn = {name: column[rows].astype(np.float32) for name, column in columns.items()}
    return train([drawn], STEPS, COMMITTEE, HIDDEN, DECAY)


def fit(data: Path) -> None:
    """Write `paradigms.npz` for each fold and for the package."""
    chosen = list(samples(data))
    by_gold = [(sample.fold, examples(sample, None)) for sample in chosen]
    for left_out in *FOLDS, None:
        # Which pairs are judged depends on earlier judgements: first the gold's, then the fit's.
        taught = [some for fold, some in by_gold if fold != left_out]
        first = _network(taught)
        taught += [examples(sample, first) for sample in chosen if sample.fold != left_out]
        save({"paradigm": _network(taught)}, weights_folder(left_out) / "paradigms.npz")

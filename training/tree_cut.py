"""Fit the weights of a tree's automatic cut: `python -m training.tree_cut DATA`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import coo_array

from spacy_paradigms.core.arrays import Floats
from spacy_paradigms.core.records import Given
from spacy_paradigms.evaluation.classes import Classified
from spacy_paradigms.learning.clustering.pruning import merge_evidence
from spacy_paradigms.learning.clustering.stem_tree import StemTree
from spacy_paradigms.learning.network import Network
from spacy_paradigms.learning.registry import select
from spacy_paradigms.learning.regression import logistic_regression

from .data import CLASSES, Stem, language, stems
from .languages import FOLDS, LANGUAGES, weights_folder

SIZES = (1000, 5000)
DISTANCES = ("morph_stat", "hamming")
_GAPS = 0.15  # the share of forms that `with_gaps` hides
_PENALTY = 1e-3  # on the squared weights, where all merges of a tree weigh 1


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


def examples(data: Path, name: str) -> Iterator[dict[str, Floats]]:
    """By tree: each merge's evidence, the share of its pairs that are right, and its weight."""
    whole = stems(data, name, max(SIZES))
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
            yield {**evidence, "truth": right / pairs, "weight": weight / weight.sum()}


def regression(trees: list[dict[str, Floats]]) -> Network:
    """A network of one layer. With so few families, hidden layers do worse on a new one."""
    columns = {name: np.concatenate([tree[name] for tree in trees]) for name in trees[0]}
    truth, weight = columns.pop("truth"), columns.pop("weight")
    rows = np.column_stack(list(columns.values()))
    # The optimiser takes few steps, so it gets columns that are centred and scaled.
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    rows = np.column_stack([(rows - mean) / spread, np.ones(len(rows))])
    options = coo_array(np.vstack([rows, 0 * rows]))  # one paradigm, or two
    merge, chosen = np.tile(np.arange(len(rows)), 2), np.r_[truth * weight, (1 - truth) * weight]
    *slopes, bias = logistic_regression(options, merge, chosen, _PENALTY)
    return Network(list(columns), [np.array([[*slopes / spread, bias - slopes / spread @ mean]])])


def fit(data: Path) -> None:
    """Write `tree_cut.npz` for each fold and for the package."""
    from .network import save  # needs the fitting tools, which the benchmarks do without

    taught = [
        (LANGUAGES[lang].fold, tree)
        for name, lang in CLASSES.items()
        for tree in examples(data, name)
    ]
    for left_out in *FOLDS, None:
        network = regression([tree for fold, tree in taught if fold != left_out])
        save({"cut": network}, weights_folder(left_out) / "tree_cut.npz")


if __name__ == "__main__":
    fit(Path(sys.argv[1]))

"""Fit the weights with which the automatic cut judges two clusters to be one paradigm.

Run `python -m benchmarks.fit.paradigm_merges DATA`, and copy them to `clustering/merging.py`.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from benchmarks.accuracy._classes import Sample
from scipy.special import expit

from spacy_paradigms.core.arrays import Floats, Ints
from spacy_paradigms.learning.clustering.distances import morph_stat
from spacy_paradigms.learning.clustering.linkages import average
from spacy_paradigms.learning.clustering.vectors import one_hot
from spacy_paradigms.learning.paradigms.automatic import automatic_cut
from spacy_paradigms.learning.paradigms.merging import Clusters
from training.data import CLASSES, Stem, stems

ALL = "all"  # in place of a language: none is left out


def fit(data: Path) -> dict[str, Floats]:
    """The weights fitted without each language, and on `ALL`."""
    samples = [
        Sample.of([stem for stem in variant if stem.counts], name)
        for name in CLASSES
        for variant in _variants(stems(data, name, 9000))
    ]
    # The pairs to be judged depend on earlier judgements: first the gold's, then the fit's own.
    cases: dict[str, list[Floats]] = defaultdict(list)
    weights: dict[str, Floats] = {}
    for _ in range(3):
        for sample in samples:
            cases[sample.lang] += _cases(sample, weights.get(sample.lang))
        by_language = {lang: np.concatenate(found) for lang, found in cases.items()}
        weights = {
            left_out: _regress([rows for lang, rows in by_language.items() if lang != left_out])
            for left_out in [*by_language, ALL]
        }
    return weights


def _variants(whole: Sequence[Stem]) -> Iterator[Sequence[Stem]]:
    """One set as users bring it: long and short lists, texts, with gaps, without counts."""
    random = np.random.default_rng(0)
    total = sum(count for stem in whole for count in stem.counts.values())

    def recounted(size: int, recount) -> list[Stem]:
        pairs = ([(form, recount(n)) for form, n in stem.counts.items()] for stem in whole[:size])
        counts = ({form: n for form, n in found if n} for found in pairs)
        return [stem._replace(counts=its) for stem, its in zip(whole, counts, strict=False)]

    def uncounted(chosen: Sequence[Stem]) -> list[Stem]:
        return [stem._replace(counts=dict.fromkeys(stem.counts, 0)) for stem in chosen]

    yield from (whole[:1000], whole[:5000], whole, whole[3000:3080], uncounted(whole[:5000]))
    for tokens in (5_000, 300_000):
        text = recounted(9000, lambda n, rate=tokens / total: int(random.poisson(n * rate)))
        yield [stem for stem in text if len(stem.counts) > 1]
    yield recounted(3000, lambda n: n * (n >= 400))
    yield recounted(4000, lambda n: n * (random.random() >= 0.2))


def _cases(sample: Sample, weights: Floats | None) -> list[Floats]:
    """A row for each pair judged: its evidence, its share of right stem pairs, and its weight."""
    cases, gold = [], one_hot(sample.gold)

    def judge(clusters: Clusters, small: Ints, large: Ints) -> Floats:
        evidence, classes = clusters.compare(small, large), clusters.members @ gold
        pairs = clusters.sizes[small] * clusters.sizes[large].astype(float)
        right = classes[small].multiply(classes[large]).sum(axis=1) / pairs
        at_stake = (classes.sum(axis=0) ** 2).sum() + 10_000  # so that tiny sets weigh less
        cases.append(np.column_stack([evidence, right, (pairs / at_stake) ** 0.8]))
        return 8 * (right - 0.5) if weights is None else evidence @ weights

    automatic_cut(sample.stems, morph_stat(sample.stems.vectors), average, judge)
    return cases


def _regress(languages: list[Floats]) -> Floats:
    """Logistic regression by Newton's method, each language weighing the same."""
    rows = np.concatenate(languages)
    evidence, right = rows[:, :-2], rows[:, -2]
    weight = np.concatenate([cases[:, -1] / cases[:, -1].sum() for cases in languages])
    weights = np.zeros(evidence.shape[1])
    for _ in range(8):
        chance = expit(evidence @ weights)
        curvature = (evidence.T * weight * chance * (1 - chance)) @ evidence
        weights -= np.linalg.solve(curvature, evidence.T @ (weight * (chance - right)))
    return weights.round(2)


if __name__ == "__main__":
    print("WEIGHTS =", tuple(fit(Path(sys.argv[1]))[ALL].tolist()))

"""The experiments of Detorakis and Tambouratzis, on `classes/el`, beside their figures."""

from itertools import product
from pathlib import Path

from spacy_paradigms.evaluation.classes import Classified
from spacy_paradigms.evaluation.experiment import run_trials
from spacy_paradigms.learning.clustering.vectors import unique_rows
from training.data import stems
from training.languages import held_out
from training.tree_cut import classified

from ..markdown import DOCS, print_table

DISTANCES = {"hamming": "Hamming", "morph_stat": "Morph_Stat"}
LINKAGES = ("average", "complete", "single")

# Tables 3 and 7 of the paper, by number of stems: Hamming, Morph_Stat, unique vectors.
BY_SIZE = {
    1000: (0.799, 0.834, 184),
    2000: (0.724, 0.774, 316),
    3000: (0.707, 0.763, 420),
    4000: (0.725, 0.779, 521),
    5000: (0.733, 0.754, 613),
}
# Its table 5: classes, Jaccard, clusters.
BY_PART_OF_SPEECH = {"VERB": (57, 0.835, 42), "NOUN": (35, 0.735, 26), "ADJ": (9, 0.821, 21)}


def oracle(sample: Classified, distance: str = "morph_stat") -> tuple[float, int]:
    """The Jaccard at the oracle cut with average link, and its number of clusters."""
    [trial] = run_trials(sample, [(distance, "average")]).trials
    return trial.oracle.jaccard, trial.oracle.clusters


def by_linkage(sample: Classified) -> None:
    comparison = run_trials(sample, list(product(DISTANCES, LINKAGES)), weights=held_out("el"))
    (DOCS / "images" / "validity.svg").write_text(comparison.svg(), encoding="utf-8")
    best = {(trial.distance, trial.linkage): trial.oracle.jaccard for trial in comparison.trials}
    print("Oracle Jaccard by distance and linkage on 1,000 stems. The paper finds average best.\n")
    rows = [
        [title, *(best[distance, linkage] for linkage in LINKAGES), published]
        for (distance, title), published in zip(DISTANCES.items(), BY_SIZE[1000], strict=False)
    ]
    print_table(["Distance", "Average", "Complete", "Single", "Paper, average"], rows, 3)


def by_size(samples: dict[int, Classified]) -> None:
    print("Oracle Jaccard by number of stems, with average link.\n")
    rows = [
        [size, *oracle(sample, "hamming"), hamming, *oracle(sample), morph_stat]
        for (size, sample), (hamming, morph_stat, _) in zip(
            samples.items(), BY_SIZE.values(), strict=True
        )
    ]
    header = ["Stems", "Hamming", "Clusters", "Paper", "Morph_Stat", "Clusters", "Paper"]
    print_table(header, rows, 3)


def saving(samples: dict[int, Classified]) -> None:
    print("The saving from clustering unique vectors. The paper saves up to 82% of its time.\n")
    unique = {size: len(unique_rows(sample.stems.vectors)[1]) for size, sample in samples.items()}
    rows = [[size, n, BY_SIZE[size][2], 100 * (1 - (n / size) ** 2)] for size, n in unique.items()]
    print_table(["Stems", "Unique vectors", "Paper", "Distances saved, %"], rows)


def run(data: Path) -> None:
    greek = stems(data, "el")
    samples = {size: classified(greek[:size], "el") for size in BY_SIZE}
    by_linkage(samples[1000])
    by_size(samples)
    saving(samples)

    print("Frequent and rare stems, with Morph_Stat. The paper too finds the rare ones harder.\n")
    rows = [
        [title, f"{sample.stems.vectors.nnz / 1000:.1f}", published, oracle(sample)[0]]
        for title, sample, published in (
            ("1 to 1,000", samples[1000], "6.4"),
            ("4,001 to 5,000", classified(greek[4000:5000], "el"), "5.4"),
        )
    ]
    print_table(["Stems", "Suffixes per stem", "Paper", "Oracle Jaccard"], rows, 3)

    print("The first 1,000 stems of each part of speech, with Morph_Stat.\n")
    rows = []
    for pos, (classes, published, clusters) in BY_PART_OF_SPEECH.items():
        sample = classified([stem for stem in greek if stem.pos == pos][:1000], "el")
        jaccard, found = oracle(sample)
        rows.append(
            [pos, int(sample.classes.max()) + 1, classes, jaccard, published, found, clusters]
        )
    header = ["Part of speech", "Classes", "Paper", "Oracle Jaccard", "Paper", "Clusters", "Paper"]
    print_table(header, rows, 3)

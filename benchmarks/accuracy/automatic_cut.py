"""The automatic cut, beside the best cut of the paper's tree."""

from pathlib import Path

import numpy as np

from spacy_paradigms.learning.clustering.distances import morph_stat
from spacy_paradigms.learning.clustering.linkages import average
from spacy_paradigms.learning.paradigms.automatic import automatic_cut
from spacy_paradigms.learning.paradigms.merging import WEIGHTS
from training.data import CLASSES, stems
from training.paradigm_merges import fit

from ..markdown import print_table
from ._classes import Sample

SIZES = {"1,000": 1000, "5,000": 5000, "all": None}


def jaccard(sample: Sample, weights) -> float:
    def judge(clusters, small, large):
        return clusters.compare(small, large) @ weights

    found, _ = automatic_cut(sample.stems, morph_stat(sample.stems.vectors), average, judge)
    return sample.jaccard(found)


def run(data: Path) -> None:
    without, rows = fit(data), []
    for name in CLASSES:
        whole = stems(data, name)
        for label, size in SIZES.items():
            sample = Sample.of(whole[:size], name)
            left_out, shipped = jaccard(sample, without[sample.lang]), jaccard(sample, WEIGHTS)
            rows.append([name, label, left_out, shipped, sample.validity().max()])
    for label, chosen in ("1,000 and 5,000", ("1,000", "5,000")), ("all", ("all",)):
        figures = [row[2:] for row in rows[: len(CLASSES) * len(SIZES)] if row[1] in chosen]
        rows.append(["**mean**", label, *np.mean(figures, axis=0)])
    print(
        "Jaccard of the paradigms found from gold splits. The shipped weights were fitted on all "
        "these languages; the oracle is Morph_Stat with average link, at the cut that the gold "
        "picks.\n"
    )
    header = ["Set", "Stems", "Automatic, language left out", "Automatic, shipped", "Oracle"]
    print_table(header, rows, 3)

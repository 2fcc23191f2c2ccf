"""The automatic cut of a named distance's tree, beside that tree's oracle cut."""

from pathlib import Path

import numpy as np

from plugins.example_distance import spacy_paradigms_idf_jaccard as example
from spacy_paradigms import add_plugin, remove_plugin
from spacy_paradigms.evaluation.experiment import run_trials
from training.data import CLASSES, Stem, language, stems
from training.languages import held_out
from training.tree_cut import SIZES, classified, uncounted

from ..markdown import print_table

DISTANCES = ("morph_stat", "hamming", "idf_jaccard")


def scores(chosen: list[Stem], name: str) -> list[float]:
    pairs = [(distance, "average") for distance in DISTANCES]
    trials = run_trials(classified(chosen, name), pairs, weights=held_out(language(name))).trials
    trials.sort(key=lambda trial: DISTANCES.index(trial.distance))
    return [cut.jaccard for trial in trials for cut in (trial.automatic, trial.oracle)]


def run(data: Path) -> None:
    add_plugin(example)
    rows, bare = [], []
    for name in CLASSES:
        whole = stems(data, name, max(SIZES))
        for size in SIZES:
            rows.append([name, size, *scores(whole[:size], name)])
            bare.append(scores(uncounted(whole[:size]), name))
    remove_plugin(example)
    rows.append(["**mean**", None, *np.mean([row[2:] for row in rows], axis=0)])
    rows.append(["**mean, without counts**", None, *np.mean(bare, axis=0)])
    print(
        "Jaccard from gold splits, with average link, at the automatic and at the oracle cut. "
        "The cut's weights were fitted without the "
        "scored family, but its kinds of evidence were chosen with all sets in view. It may end "
        "each branch at another height, so it can beat the oracle, which picks one height. "
        "The example plugin's formula was chosen on these sets.\n"
    )
    print_table(
        ["Set", "Stems", "Morph_Stat", "Oracle", "Hamming", "Oracle", "Example plugin", "Oracle"],
        rows,
        3,
    )

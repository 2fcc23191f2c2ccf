"""Our own model of paradigms on gold splits, where the lexemes are no source of error."""

from pathlib import Path

import numpy as np

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.evaluation.scores import pair_scores
from spacy_paradigms.learning import stages
from training.data import CLASSES, stems
from training.languages import held_out
from training.tree_cut import classified

from ..markdown import print_table

SIZES = {"1,000 stems": 1000, "5,000": 5000, "All": None}


def run(data: Path) -> None:
    figures = {name: _jaccards(data, name) for name in CLASSES}
    figures["**Mean**"] = np.mean([*figures.values()], axis=0).tolist()
    print_table(("Set", *SIZES), ([name, *row] for name, row in figures.items()), 3)


def _jaccards(data: Path, name: str) -> list[float]:
    whole, find = stems(data, name), stages(Settings(), held_out(CLASSES[name]))["paradigms"]
    golds = (classified(whole[:size], name) for size in SIZES.values())
    return [pair_scores(gold.classes, gold.paradigms_in(find(gold.lexicon)))[0] for gold in golds]

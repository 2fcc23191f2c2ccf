"""Paradigms learned from real frequency lists, against the classes of a dictionary."""

from pathlib import Path

import numpy as np

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.learning import learn_table
from training.languages import held_out

from ..markdown import print_table
from ._raw import LISTS, FrequencyList


def run(data: Path) -> None:
    figures = {lang: _figures(FrequencyList.of(data, lang), lang) for lang in LISTS}
    figures["**Mean**"] = np.mean([*figures.values()], axis=0).tolist()
    header = "List", "P", "R", "Class F", "Class F, shipped weights"
    print_table(header, ([lang, *row] for lang, row in figures.items()))


def _figures(listed: FrequencyList, lang: str) -> list[float]:
    unseen, shipped = (
        listed.scores(learn_table(listed.words, Settings(), weights=weights))
        for weights in (held_out(lang), None)
    )
    return [*unseen, shipped[2]]

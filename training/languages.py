"""The languages of `languages.tsv`: their families, files and folds."""

import csv
from pathlib import Path
from typing import NamedTuple

from spacy_paradigms.learning.network import SHIPPED, Weights, load_weights


class Language(NamedTuple):
    code: str
    family: str  # each branch of Indo-European counts as one
    fold: str
    files: list[str]  # such as "treebanks/el_gdt"


def _read() -> dict[str, Language]:
    with Path(__file__).with_name("languages.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return {code: Language(code, family, fold, files.split()) for code, family, fold, files in rows}


LANGUAGES = _read()
FOLDS = sorted({language.fold for language in LANGUAGES.values()})


def data_sets(folder: str) -> dict[str, str]:
    """The data sets in a folder such as "treebanks", each with its language's code."""
    return {
        Path(file).name: language.code
        for language in LANGUAGES.values()
        for file in language.files
        if Path(file).parent.name == folder
    }


def weights_folder(fold: str | None) -> Path:
    """Where the fit without a fold is kept. With none left out, it is the one that ships."""
    return SHIPPED if fold is None else Path(__file__).with_name("folds") / fold


def held_out(code: str) -> Weights:
    """The weights that were fitted without this language's family."""
    return load_weights(weights_folder(LANGUAGES[code].fold))

"""The table of Janicki's slides, for the trie extractor."""

from pathlib import Path

import numpy as np

from spacy_paradigms.core.letters import Letters
from spacy_paradigms.learning.extractors.trie import choose_kappa
from spacy_paradigms.learning.extractors.trie.suffix_sets import chain_suffix_sets
from training.data import TREEBANKS, Grouping, lexeme_list, treebank

from ..markdown import print_table

SLIDES = {"fi": 89.1, "de": 87.4, "pl": 86.7, "la-decl": 93.9, "la-full": 73.7, "el": None}
KAPPAS = [0.001 * 2 ** (step / 2) for step in range(-6, 13)]
COLUMNS = ["Forms", "κ", "P", "R", "F", "Oracle κ", "Oracle F"]


def run(data: Path) -> None:
    print("The trie on word lists: lexeme P, R and F with κ chosen from the data.\n")
    print_table(
        ["List", *COLUMNS, "Slides' F"],
        ([name, *measure(lexeme_list(data, name)), f] for name, f in SLIDES.items()),
    )
    print("The same on the words of treebanks.\n")
    print_table(
        ["Treebank", *COLUMNS], ([name, *measure(treebank(data, name))] for name in TREEBANKS)
    )


def measure(grouping: Grouping) -> list[object]:
    letters = Letters.of(grouping.vocabulary.forms)
    chains, alone = chain_suffix_sets(letters), np.arange(len(letters.lengths))
    chosen = choose_kappa(letters, chains)
    scores = {
        kappa: [100 * score for score in grouping.lexeme_scores(chains.lexemes(kappa, alone))]
        for kappa in (chosen, *KAPPAS)
    }
    oracle = max(scores, key=lambda kappa: scores[kappa][2])
    return [len(alone), f"{chosen:.2g}", *scores[chosen], f"{oracle:.2g}", scores[oracle][2]]

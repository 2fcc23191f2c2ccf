"""Fitting the vote between the chooser's lemma and the table's, on treebanks' training parts."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from spacy_paradigms.learning.network import load_weights
from spacy_paradigms.table import Table
from spacy_paradigms.table.choosing.labeller import Labeller
from spacy_paradigms.table.choosing.voting import QUESTIONS, Ballot, evidence

from .annotated import Sentences, learned
from .data import language, sentences
from .languages import FOLDS, LANGUAGES, weights_folder
from .lemmas import first_tokens
from .network import Examples, save
from .tree_cut import regression

# Three treebanks of each fold are enough for ten weights. These have a short `wordfreq` list.
LISTED = "da_ddt", "hu_szeged", "bg_btb", "el_gdt"
OTHERS = "de_gsd", "ug_udt", "sme_giella", "it_isdt", "ta_ttb", "ga_idt", "wo_wtb", "hy_armtdp"
# A treebank, its annotated tokens, and whether the list is read too.
LESSONS = [
    *((name, tokens, False) for name in LISTED + OTHERS for tokens in (1000, 20_000)),
    *((name, tokens, True) for name in LISTED for tokens in (100, 1000, 20_000)),
]


def fit(data: Path) -> None:
    """Write `votes.npz` for each fold and for the package."""
    taught = [(LANGUAGES[language(its[0])].fold, examples(data, *its)) for its in LESSONS]
    for left_out in *FOLDS, None:
        networks = {
            question: regression([some[question] for fold, some in taught if fold != left_out])
            for question in QUESTIONS
        }
        save(networks, weights_folder(left_out) / "votes.npz")
    load_weights.cache_clear()


def examples(data: Path, name: str, tokens: int, listed: bool) -> dict[str, Examples]:
    """By question: the evidence, truth and weight of the ballots on a text's last quarter."""
    text, gold = sentences(data, name, "train"), defaultdict(Counter)
    cut = 3 * len(text) // 4
    for token in (token for sentence in text[cut:] for token in sentence):
        gold[token.form][token.lemma] += 1
    table = learned(first_tokens(text[:cut], tokens), language(name), listed)
    ballots, words = ballots_on(text[cut:], table)
    rivals, columns = evidence(ballots, words, table.columns.forms, table.lang)
    right = np.zeros((len(QUESTIONS), 2, len(ballots)))  # the tokens for a yes, and for a no
    for i, (ballot, rival) in enumerate(zip(ballots, rivals, strict=True)):
        both = ballot.base_form.lower(), rival.lower()
        for lemma, times in gold[ballot.word].items():
            if lemma.lower() in both:
                right[0, both.index(lemma.lower()), i] += times * (both[0] != both[1])
                right[1, int(not lemma[0].isupper()), i] += times * ballot.word[0].isupper()
    found = {}
    for question, (yes, no) in zip(QUESTIONS, right, strict=True):
        times = yes + no
        weight = times / max(times.sum(), 1) ** 0.5  # a long lesson counts only somewhat more
        found[question] = {**columns[question], "truth": yes / times.clip(1), "weight": weight}
    return found


def ballots_on(text: Sentences, table: Table) -> tuple[list[Ballot], int]:
    """What labelling a text puts to the vote, and how many words the chooser learned from."""
    asked = []

    def note(ballots: list[Ballot], says: object, words: int, *_: object) -> list[str]:
        asked.append((ballots, words))
        return [ballot.base_form for ballot in ballots]

    forms, token = np.unique([token.form for its in text for token in its], return_inverse=True)
    Labeller(table, note).label(token, dict(enumerate(forms.tolist())), list(map(len, text)))
    return asked[0]

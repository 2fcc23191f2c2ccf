"""Fitting the vote between the chooser's lemma and the table's: `python -m training.votes DATA`.

It prints the weights for `table/choosing/voting.py`. All other treebanks are kept for scoring.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import coo_array

from spacy_paradigms.learning.regression import logistic_regression
from spacy_paradigms.table.choosing import voting

from .annotated import labelled, learned
from .data import language, sentences
from .lemmas import first_tokens

ALL = 10**9
# A treebank, its annotated tokens, and whether the `wordfreq` list is read too.
LESSONS = [
    *((name, ALL, False) for name in ("el_gdt", "hu_szeged", "sme_giella", "ta_ttb", "wo_wtb")),
    *(
        (name, *amount)
        for name in ("el_gdt", "hu_szeged")
        for amount in ((100, True), (1000, False), (1000, True), (ALL, True))
    ),
]
PENALTY = 0.05


def examples(data: Path, name: str, tokens: int, listed: bool) -> Iterator[tuple[np.ndarray, ...]]:
    """For the letters and then the capital: the evidence, and how often yes and no were right."""
    test, gold = sentences(data, name, "test"), defaultdict(Counter)
    for token in (token for sentence in test for token in sentence):
        gold[token.form][token.lemma] += 1
    table = learned(first_tokens(sentences(data, name, "train"), tokens), language(name), listed)
    with patch.object(voting, "evidence", wraps=voting.evidence) as spy:
        labelled(table, test)
    ballots = spy.call_args.args[0]
    rivals, *evidence = voting.evidence(*spy.call_args.args)
    right = np.zeros((2, 2, len(ballots)))
    for i, (ballot, rival) in enumerate(zip(ballots, rivals, strict=True)):
        both = ballot.base_form.lower(), rival.lower()
        for lemma, times in gold[ballot.word].items():
            if lemma.lower() in both:
                right[0, both.index(lemma.lower()), i] += times * (both[0] != both[1])
                right[1, int(not lemma[0].isupper()), i] += times * ballot.word[0].isupper()
    for its, times in zip(evidence, right, strict=True):
        yield its, *(times / max(times.sum(), 1) ** 0.5)  # a long lesson counts only somewhat more


def main(data: Path) -> None:
    lessons = [list(examples(data, *lesson)) for lesson in LESSONS]
    for name, its in zip(("FOR_TABLE", "FOR_CAPITAL"), zip(*lessons, strict=True), strict=True):
        evidence, yes, no = map(np.concatenate, zip(*its, strict=True))
        options, choice = coo_array(np.vstack([evidence, 0 * evidence])), np.tile(range(len(no)), 2)
        weights = logistic_regression(options, choice, np.append(yes, no), PENALTY)
        print(name, "=", ", ".join(f"{weight:.2f}" for weight in weights))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Lemmas and features in context, from each treebank's train part, beside UDPipe 1 and 2."""

import csv
from pathlib import Path
from statistics import mean

from spacy_paradigms.corpus.conllu import plain_lemma
from training.data import TREEBANKS, sentences

from .. import udpipe
from ..markdown import print_table
from ._lemmatizing import ALL, accuracies, ours


def udpipe_accuracies(data: Path, name: str) -> tuple[float, float] | tuple[None, None]:
    try:
        tagger = udpipe.Tagger(udpipe.trained(data, name)[0])
    except RuntimeError:
        return None, None
    test = sentences(data, name, "test")
    found = (
        (plain_lemma(token.form, lemma), features)
        for sentence in test
        for token, (lemma, _, features) in zip(
            sentence, tagger([t.form for t in sentence]), strict=True
        )
    )
    return accuracies(found, test)


def run(data: Path) -> None:
    with (data / "published" / "treebanks.tsv").open(encoding="utf-8") as file:
        _, *published = csv.reader(file, delimiter="\t")
    rows = []
    for name, *theirs in published:
        (lemmas, features), (l1, f1, l2, f2) = ours(data, name, ALL, False), map(float, theirs)
        rows.append((name, lemmas, l1, l2, features, f1, f2))
    rows.append(("Mean", *map(mean, list(zip(*rows, strict=True))[1:])))
    print("Accuracy (%) beside UDPipe's published figures. UDPipe 2 uses BERT.\n")
    peers = "UDPipe 1", "UDPipe 2"
    print_table(("Treebank", "Our lemmas", *peers, "Our features", *peers), rows, digits=2)

    rows = []
    for name in sorted(TREEBANKS):
        (lemmas, features), theirs = ours(data, name, ALL, False), udpipe_accuracies(data, name)
        rows.append((name, lemmas, theirs[0], features, theirs[1]))
    both = [row for row in rows if row[2] is not None]
    means = map(mean, list(zip(*both, strict=True))[1:])
    print("Beside UDPipe 1, trained here on the same file. An empty cell has no model of it.\n")
    header = "Treebank", "Our lemmas", "UDPipe 1", "Our features", "UDPipe 1"
    print_table(header, [*rows, (f"Mean of the {len(both)} with both", *means)])

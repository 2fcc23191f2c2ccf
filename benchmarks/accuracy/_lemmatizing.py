"""Scoring lemmas and features on a treebank's test part: all its words, and case counts."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from statistics import mean

from training.annotated import Sentences, labelled, learned
from training.data import language, sentences
from training.lemmas import first_tokens

ALL = 10**9  # tokens


@cache
def ours(data: Path, name: str, tokens: int, listed: bool) -> tuple[float, float]:
    """From so many annotated tokens, and with `listed` from the `wordfreq` list too."""
    table = learned(first_tokens(sentences(data, name, "train"), tokens), language(name), listed)
    test = sentences(data, name, "test")
    return accuracies(labelled(table, test), test)


def accuracies(found: Iterable[tuple[str, str]], test: Sentences) -> tuple[float, float]:
    """Of the lemmas, where the gold has one, and of the features as a whole."""
    pairs = list(zip(found, (token for sentence in test for token in sentence), strict=True))
    return (
        100 * mean(lemma == gold.lemma for (lemma, _), gold in pairs if gold.lemma != "_"),
        100 * mean(features == gold.features for (_, features), gold in pairs),
    )

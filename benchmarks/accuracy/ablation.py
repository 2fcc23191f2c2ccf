"""What each step of learning and each group of network inputs is worth: leave it out, and score."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.network import Features, Network, Weights
from training.data import TREEBANKS
from training.languages import held_out

from ..markdown import print_table
from ._raw import LISTS, FrequencyList, Text, mean

STEPS = {
    "Dividing mixed lexemes": "extractors.agglomerative.grouping.divide",
    "Splitting by analogy": "paradigms.split_by_analogy",
    "Splitting by paradigm": "paradigms.split_by_paradigm",
    "Ejecting strangers": "eject_strangers",
    "Guessing lone forms": "guess_lone_forms",
}
CONSTANT = "typical", "completeness"  # the same for all links of an input, so a mean hides nothing
# By network, the beginnings of the inputs' names. Each input is in the first group that it fits.
INPUTS = {
    "link": {
        "prefixes and compounds": ("prefix", "tie", "unusual_end", "rule_root"),
        "counts": ("repeats", "confidence_over", "odd", "rule_correlation", "prominence", "one_"),
        "stems": ("stem", "forms_with", "longer_stem", "last_letter"),
        "rules": ("",),
    },
    "merge": {
        "prefixes": ("prefix", "circumfix", "at_front"),
        "cells and analogy": ("same_cells", "expected", "analogy"),
        "groups that are alike": (
            "obligation",
            "kind",
            "frequent_kind",
            "signature",
            "change",
            "rule_size",
        ),
        "stems and sizes": ("s", "lost", "others", "use_of", "prominence", "capitals", "frequency"),
        "links": ("",),
    },
    "member": {
        "links": ("links", "pull", "best", "rule", "stem"),
        "the form and its group": ("",),
    },
}


def run(data: Path) -> None:
    texts = [(lang, Text.of(data, name)) for name, lang in TREEBANKS.items()]
    lists = [(lang, FrequencyList.of(data, lang)) for lang in LISTS]

    def figures(change: AbstractContextManager, network: str = "", masked: set[str] = set()):  # noqa: B006
        def scores(sets: list) -> Iterator[list]:
            for lang, its in sets:
                weights = _masking(held_out(lang), network, masked)
                yield its.scores(learn_table(its.words, Settings(), weights=weights))

        with change:
            means = [*map(mean, zip(*scores(texts), strict=True))]
            return np.array([*means, mean(f for _, _, f in scores(lists))])

    def rows() -> Iterator[list]:
        whole = figures(nullcontext())
        yield ["Nothing", *whole]
        for title, name in STEPS.items():
            skipped = patch(f"spacy_paradigms.learning.{name}", lambda first, *_: first)
            yield [title, *(f"{x:+.1f}" for x in figures(skipped) - whole)]
        for network, groups in INPUTS.items():
            left = {its for its in held_out("el")[network].features if not its.startswith(CONSTANT)}
            for title, beginnings in groups.items():
                masked = {name for name in left if name.startswith(beginnings)}
                left -= masked
                changes = figures(nullcontext(), network, masked) - whole
                yield [f"`{network}`: {title} ({len(masked)})", *(f"{x:+.1f}" for x in changes)]

    print_table(("Left out", *Text.HEADER, "Class F"), rows())


def _masking(weights: Weights, network: str, masked: set[str]) -> Weights:
    """The weights, but one network sees only the mean of some inputs."""

    class Masked(Network):
        def __call__(self, inputs: Features) -> np.ndarray:
            means = {name: np.full(len(inputs[name]), np.mean(inputs[name])) for name in masked}
            return super().__call__({**inputs, **means})

    if not masked:
        return weights
    return {**weights, network: Masked(weights[network].features, weights[network].layers)}

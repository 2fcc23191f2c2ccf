"""The default extractor, which needs no annotation."""

import numpy as np
from threadpoolctl import threadpool_limits

from ....core.arrays import NONE, Floats, Ints, number
from ....core.records import Lexemes, Splits, Vocabulary
from ...network import Weights, expit, load_weights, logit
from .forms import Forms
from .graph import Graph
from .grouping import choose, grow
from .groups import Groups
from .links import Links, find_links
from .merging import find_merges

# Three networks ask: are two forms one word, are two groups, and does a form belong in a group?
_TAUGHT = 2.0  # in log odds: what a shared stem or lemma says for a link, or its lack against


def agglomerative(
    vocabulary: Vocabulary, splits: Splits, weights: Weights | None = None
) -> Lexemes:
    """Joins forms whose affixes alternate as inflection does. Needs no annotation."""
    # BLAS's threads would compete with ours, and its sums can depend on their number.
    with threadpool_limits(1, "blas"):
        return _lexemes(vocabulary, splits, weights or load_weights())


def _lexemes(vocabulary: Vocabulary, splits: Splits, judges: Weights) -> Lexemes:
    links = find_links(Forms.of(vocabulary))
    p = _taught(links, links.judged(judges["link"]), vocabulary, splits)
    links = links._replace(describe=lambda rows: {})  # which frees the pairs behind them
    graph = Graph.of(links, p)
    del links, p
    if not graph:
        return Lexemes.of([], [])

    def judge(groups: Groups) -> tuple[Ints, Ints, Floats]:
        merges = find_merges(groups, graph)
        return merges.larger, merges.smaller, merges.judged(judges["merge"])

    return choose(grow(graph, judge), graph, judges["member"])


def _taught(links: Links, p: Floats, vocabulary: Vocabulary, splits: Splits) -> Floats:
    """Where the stems or lemmas of both forms are known, they speak for the link and its rule."""
    for label in _known_labels(vocabulary, splits):
        rows = np.flatnonzero((label[links.a] != NONE) & (label[links.b] != NONE))
        same, rule = label[links.a[rows]] == label[links.b[rows]], links.rule[rows]
        yes, no, expected_yes, expected_no = (
            np.bincount(rule, weights, links.rule.max(initial=0) + 1) + 1
            for weights in (same, ~same, p[rows], 1 - p[rows])
        )
        shift = np.log(yes / expected_yes * expected_no / no)[links.rule]
        shift[rows] += np.where(same, _TAUGHT, -_TAUGHT)
        p = expit(logit(p) + shift).astype(np.float32)
    return p


def _known_labels(vocabulary: Vocabulary, splits: Splits) -> list[Ints]:
    """Forms numbered by their stem, and by their lemma or lexeme. NONE where it is not known."""
    labels: list[Ints] = []
    if len(splits.form):
        stems = vocabulary.unmarked.piece(splits.form, splits.start, splits.end)
        labels.append(np.full(len(vocabulary.forms), NONE))
        labels[0][splits.form] = number(stems)[0]
    live = vocabulary.live_analyses()
    by_use = [vocabulary.given[i] for i in sorted(live, key=live.__getitem__)]
    if name := {said.form: said.lemma or said.lexeme for said in by_use}:
        numbers = {text: i for i, text in enumerate(dict.fromkeys(name.values()))} | {"": NONE}
        labels.append(np.array([numbers[name.get(form, "")] for form in vocabulary.forms]))
    return labels

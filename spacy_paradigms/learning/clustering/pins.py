"""Obeying the paradigms that corrections name."""

from bisect import bisect_left
from collections import Counter

import numpy as np

from ...core.arrays import NONE, Ints
from ...core.records import Lexemes, Vocabulary


def pinned_labels(vocabulary: Vocabulary, lexemes: Lexemes) -> dict[int, str]:
    """The label that each pinned lexeme must have. Of several, the one that most forms name."""
    naming = [i for i, said in enumerate(vocabulary.given) if said.paradigm]
    rows = lexemes.take(np.isin(lexemes.given, naming))
    labels = (vocabulary.given[i].paradigm for i in rows.given.tolist())
    votes = Counter(zip(rows.lexeme.tolist(), labels, strict=True))
    return dict(pin for pin, _ in reversed(votes.most_common()))


def obey_pins(vocabulary: Vocabulary, lexemes: Lexemes, pins: dict[int, str], found: Ints) -> Ints:
    """Give each label a paradigm of its own, and move its lexemes there.

    A label stays with its anchor, a form that names it without being corrected, or else with
    most of its lexemes. One that another label has beaten to its paradigm starts a new one.
    """
    anchors = {}
    for said in vocabulary.given:
        if said.is_anchor:
            best_row = np.searchsorted(lexemes.form, bisect_left(vocabulary.forms, said.form))
            anchors[int(lexemes.lexeme[best_row])] = said.paradigm
    named = anchors | pins
    claims: Counter[tuple[str, int]] = Counter()
    for lexeme, label in named.items():
        claims[label, found[lexeme]] += len(named) if anchors.get(lexeme) == label else 1
    sizes = Counter(found.tolist())

    homes: dict[str, int] = {}
    for label, paradigm in sorted(claims, key=lambda c: (-claims[c], -sizes[c[1]], c)):
        if paradigm != NONE and paradigm not in homes.values():
            homes.setdefault(label, paradigm)
    obeyed = found.copy()
    for lexeme, label in named.items():
        obeyed[lexeme] = homes.setdefault(label, len(found) + len(homes))
    return obeyed

"""The likely links, with what the later steps need to know of them."""

from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_mean, scramble, unordered
from ...network import Features
from .analogy import Rhymes
from .forms import Forms
from .links import Links

_UNLIKELY = 0.02
_PLACES = 2**19  # parts are counted in these, which few of them share
_CARRIED = (
    "evidence",
    "quality",
    "correlation",
    "near_confidence_a",
    "near_confidence_b",
    "prefix_gained",
    "prefix_lost",
    "prefix_reach",
    "stem_surprise",
    "root",
)


@dataclass(frozen=True)
class Graph:
    forms: Forms
    rhymes: Rhymes
    a: Ints
    b: Ints
    rule: Ints
    at_front: Bools
    prefixes: Ints  # the lengths of those of `a` and of `b`, by which they differ
    p: Floats  # that the two forms are one word
    features: Features

    @classmethod
    def of(cls, links: Links, p: Floats) -> "Graph | None":
        """From the links and their probabilities. None if no link is likely."""
        if not len(rows := np.flatnonzero(p > _UNLIKELY)):
            return None
        forms, plain = links.forms, links.forms.plain
        a, b, p = links.a[rows], links.b[rows], p[rows]
        rule, at_front = links.rule[rows], links.at_front[rows]
        features = {name: links.features[name][rows] for name in _CARRIED}
        affixes = np.array([links.features[f"ending_length_{side}"][rows] for side in "ab"])

        # A rare rule borrows from those that share a part of it.
        end = (plain.lengths[b] - affixes[1]) * ~at_front
        tail = forms.short_tail
        parts = {
            "alternation": unordered(plain.at(a, end), plain.at(b, end)),
            "tails": unordered(tail[a], tail[b]),
            "ending": plain.piece(b, end, plain.lengths[b]),
        }
        for name, part in parts.items():
            alike = scramble(2 * part + at_front) & _PLACES - 1
            features[f"{name}_probability"] = group_mean(alike, p)[alike]
        return cls(forms, links.rhymes, a, b, rule, at_front, affixes * at_front, p, features)

"""The likely links, with what the later steps need to know of them."""

from dataclasses import dataclass

import numpy as np

from ...arrays import group_mean, scramble, unordered
from ...network import Features
from ...records import Bools, Floats, Ints
from .analogy import Rhymes
from .forms import Forms
from .links import Links

_UNLIKELY = 0.02
_PLACES = 2**19  # parts are counted in these, which few of them share
_CARRIED = (
    "evidence",
    "quality",
    "odd_ratio",
    "ratio_spread",
    "correlation",
    "stem_changed",
    "stem_surprise",
    "near_confidence_a",
    "near_confidence_b",
    "heft_confidence_b",
    "recurrence_b",
    "tied_to_other_end",
    "gaps_with_prefix",
    "gaps_without_prefix",
)


@dataclass(frozen=True)
class Graph:
    forms: Forms
    rhymes: Rhymes
    a: Ints
    b: Ints
    rule: Ints
    at_front: Bools
    p: Floats  # that the two forms are one word
    features: Features
    completeness: float  # of the vocabulary's paradigms

    @classmethod
    def of(cls, links: Links, p: Floats) -> "Graph | None":
        """From the links and their probabilities. None if no link is likely."""
        if not len(rows := np.flatnonzero(p > _UNLIKELY)):
            return None
        forms, plain = links.forms, links.forms.plain
        a, b, p = links.a[rows], links.b[rows], p[rows]
        rule, at_front = links.rule[rows], links.at_front[rows]
        features = {name: links.features[name][rows] for name in _CARRIED}

        # A rare rule borrows from those that share a part of it.
        end = (plain.lengths[b] - links.features["ending_length_b"][rows]) * ~at_front
        tail = forms.last_letters(2)
        parts = {
            "rule": rule,
            "alternation": unordered(plain.at(a, end), plain.at(b, end)),
            "tails": unordered(tail[a], tail[b]),
            "ending": plain.piece(b, end, plain.lengths[b]),
        }
        for name, part in parts.items():
            alike = scramble(2 * part + at_front) & _PLACES - 1
            features[f"{name}_probability"] = group_mean(alike, p)[alike]
        completeness = links.features["completeness"][0]
        return cls(forms, links.rhymes, a, b, rule, at_front, p, features, completeness)

"""The likely links, with what the later steps need to know of them."""

from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_mean, scramble, unordered
from ...network import Features
from .analogy import Rhymes
from .forms import Forms
from .links import Links

_UNLIKELY = 0.02  # a link below this probability is dropped
_PLACES = 2**19  # parts of rules are counted in a hash table of this size
_CARRIED = "rule_evidence", "prefix_confidence", "prefix_reach", "stem_surprise"  # on to merges


@dataclass(frozen=True)
class Graph:
    """The arrays have one entry per link, as those of `Links` have."""

    forms: Forms
    rhymes: Rhymes
    a: Ints
    b: Ints
    rule: Ints
    at_front: Bools
    prefixes: Ints  # (2, links): the lengths of those by which `a` and `b` differ
    p: Floats  # that the two forms are one word
    confidence: Floats  # (2, links): the near confidence of the rule, from either end
    inputs: Features

    @classmethod
    def of(cls, links: Links, p: Floats) -> "Graph | None":
        """From the links and their probabilities. None if no link is likely."""
        if not len(rows := np.flatnonzero(p > _UNLIKELY)):
            return None
        forms, plain = links.forms, links.forms.plain
        a, b, p, affixes = links.a[rows], links.b[rows], p[rows], links.affixes[:, rows]
        rule, at_front = links.rule[rows], links.at_front[rows]
        confidence = np.array([links.inputs[f"near_confidence_{end}"][rows] for end in "ab"])
        inputs = {name: links.inputs[name][rows] for name in _CARRIED}

        # A rare rule borrows the mean probability of the links that share a part of it:
        end = (plain.lengths[b] - affixes[1]) * ~at_front
        parts = {
            # the two letters at which the forms part,
            "alternation_probability": unordered(plain.at(a, end), plain.at(b, end)),
            # the last two letters of both,
            "last_letters_probability": unordered(forms.short_tail[a], forms.short_tail[b]),
            # or the rarer ending.
            "ending_probability": plain.piece(b, end, plain.lengths[b]),
        }
        for name, part in parts.items():
            alike = scramble(2 * part + at_front) & _PLACES - 1
            inputs[name] = group_mean(alike, p)[alike]
        prefixes = affixes * at_front
        return cls(forms, links.rhymes, a, b, rule, at_front, prefixes, p, confidence, inputs)

    def rule_inside(self, group: Ints) -> Floats:
        """By link: the share of its rule's links that are inside one group already."""
        return group_mean(self.rule, group.take(self.a) == group.take(self.b))[self.rule]

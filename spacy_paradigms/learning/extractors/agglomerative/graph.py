"""The likely links, with what the later steps need to know of them."""

from dataclasses import dataclass

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_mean, scramble, unordered
from ....core.threads import slices, stacked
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
    confidence: list[Floats]  # the near confidence of the rule, from either end
    inputs: Features

    @classmethod
    def of(cls, links: Links, p: Floats) -> "Graph | None":
        """From the links and their probabilities. None if no link is likely."""
        if not (is_likely := p > _UNLIKELY).any():
            return None
        a, b, p = links.a[is_likely], links.b[is_likely], p[is_likely]
        rule, at_front = links.rule[is_likely], links.at_front[is_likely]
        forms, plain, affixes = links.forms, links.forms.plain, links.affixes[:, is_likely]

        def places(rows: slice) -> dict[str, np.ndarray]:
            """A rare rule borrows the mean probability of the links that share a part of it:"""
            x, y = a[rows], b[rows]
            end = (plain.lengths[y] - affixes[1, rows]) * ~at_front[rows]
            parts = {
                # the two letters at which the forms part,
                "alternation_probability": unordered(plain.at(x, end), plain.at(y, end)),
                # the last two letters of both,
                "last_letters_probability": unordered(forms.short_tail[x], forms.short_tail[y]),
                # or the rarer ending.
                "ending_probability": plain.piece(y, end, plain.lengths[y]),
            }
            return {
                name: (scramble(2 * part + at_front[rows]) & _PLACES - 1).astype(np.int32)
                for name, part in parts.items()
            }

        inputs = stacked(places, slices(len(a)), len(a))
        for name, alike in inputs.items():
            inputs[name] = group_mean(alike, p)[alike]
        inputs |= {name: links.carried[name][is_likely] for name in _CARRIED}
        confidence = [links.carried[f"near_confidence_{end}"][is_likely] for end in "ab"]
        prefixes = affixes * at_front
        return cls(forms, links.rhymes, a, b, rule, at_front, prefixes, p, confidence, inputs)

    def rule_inside(self, group: Ints) -> Floats:
        """By link: the share of its rule's links that are inside one group already."""
        return group_mean(self.rule, group.take(self.a) == group.take(self.b))[self.rule]

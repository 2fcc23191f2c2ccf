"""Which groups may be parts of one lexeme, and the features that decide it.

Inflection is obligatory and derivation is not. So most features ask how many groups like one of
the two have a partner like the other.
"""

import numpy as np
from scipy.special import logit

from ...arrays import group_best, group_max, group_mean, joint, number, ranges, run_starts, tally
from ...records import Floats, Ints
from ...splitting import SHORTEST_STEM
from .groups import REACH, Groups, scramble
from .links import Links
from .network import Features, log

_NEIGHBOURS = 3  # a group is also tried with the largest groups that share most of its stem

BEST_LINK = (
    "at_front",
    "front_share",
    "evidence",
    "stem_surprise",
    "confidence_a",
    "near_confidence_a",
    "near_confidence_b",
    "heft_confidence_b",
)
CARRIED = (*BEST_LINK, "completeness", "quality")  # the features of links that merging reads


def find_merges(groups: Groups, links: Links, p: Floats) -> tuple[Ints, Ints, Features]:
    """Pairs of groups, the larger one first. `p` is each link's probability."""
    size, stem = groups.size, groups.stem
    ends = groups.of_form[links.a], groups.of_form[links.b]
    inside = ends[0] == ends[1]
    across = np.flatnonzero(~inside)
    x, y = np.concatenate([[end[across] for end in ends], _neighbours(groups)], axis=1)
    swap = joint(size[x], y) < joint(size[y], x)
    x, y = np.where(swap, y, x), np.where(swap, x, y)
    pair, example = number(joint(x, y))
    a, b, pair, pairs = x[example], y[example], pair[: len(across)], len(example)

    best = group_best(pair, p[across], pairs)
    linked = best >= 0
    best = np.append(across, 0)[best]

    def of_best(column: np.ndarray) -> np.ndarray:
        return column[best] * linked

    def of_links(column: np.ndarray) -> Floats:
        return group_mean(pair, column[across], pairs)

    # Groups joined at the front keep their own stems; others are cut at the stem they share.
    at_front, rule = of_best(links.at_front), of_best(links.rule + 1)
    shared = groups.forms.plain.common_prefix(groups.head[a], groups.head[b])
    shared = np.minimum(shared, np.minimum(stem[a], stem[b]))
    lost_a, lost_b = ((stem[side] - shared) * ~at_front for side in (a, b))
    endings, fit = groups.cut_at(
        np.concatenate([a, b, a, b]),
        np.concatenate([stem[a] - lost_a, stem[b] - lost_b, stem[a], stem[b]]),
    )
    endings, fit = endings.reshape(4, -1), fit.reshape(4, -1)
    same_merges = tally(scramble(endings[0]) + endings[1] + rule * at_front)
    same_groups = np.bincount(groups.signature)[groups.signature]

    kind_a, kind_b = groups.kind[lost_a.clip(max=REACH), a], groups.kind[lost_b.clip(max=REACH), b]
    kinds = joint(np.minimum(kind_a, kind_b), np.maximum(kind_a, kind_b))
    relation, _ = number(kinds + scramble(rule) * at_front)
    kind_weight = np.bincount(groups.kind.ravel(), np.tile(groups.weight, REACH + 1))

    def obligation(group: Ints, kind: Ints, partner: Ints) -> Floats:
        """The share of the other groups of its kind that have such a partner."""
        own = groups.weight[group]
        return log((tally(joint(kind, partner), own) - own + 0.3) / (kind_weight[kind] - own + 3))

    pull = (np.bincount(pair, p[across], pairs) + 0.01) / size[b]
    strongest = np.maximum(*(group_max(side, pull, len(groups)) for side in (a, b)))
    confidence = links.features["heft_confidence_b"][inside]
    usual = confidence.sum() / (len(confidence) + 1)
    cohesion = np.bincount(ends[0][inside], confidence - usual, len(groups))
    cohesion = usual + cohesion / (np.bincount(ends[0][inside], minlength=len(groups)) + 1)

    features = {name: of_best(links.features[name]) for name in BEST_LINK} | {
        "completeness": np.broadcast_to(links.features["completeness"][0], pairs),
        "linked": linked,
        "links": log(np.bincount(pair, minlength=pairs).clip(1)),
        "best_link": logit(of_best(p).clip(1e-3, 1 - 1e-3)),
        "link_quality": of_links(links.features["quality"]),
        "rule_probability": of_links(group_mean(links.rule, p)[links.rule]),
        "rule_inside": of_links(group_mean(links.rule, inside)[links.rule]),
        "pull": log(pull),
        "pull_for_a": pull / strongest[a],
        "pull_for_b": pull / strongest[b],
        "size_a": log(size[a]),
        "size_b": log(size[b]),
        "frequency_a": groups.frequency[a],
        "frequency_b": groups.frequency[b],
        "cohesion_a": cohesion[a],
        "cohesion_b": cohesion[b],
        "shared_stem": log(shared + 1),
        "lost_a": lost_a.clip(max=8),
        "lost_b": lost_b.clip(max=8),
        "keeps_stem_a": shared == stem[a],
        "merged_fit_a": fit[0],
        "merged_fit_b": fit[1],
        "fit_a": fit[2],
        "fit_b": fit[3],
        "same_endings": groups.signature[a] == groups.signature[b],
        "same_merges": log(same_merges),
        "same_merges_a": log(same_merges / same_groups[a]),
        "same_merges_b": log(same_merges / same_groups[b]),
        "relation_size": log(np.bincount(relation)[relation]),
        "relation_probability": group_mean(relation, of_links(p))[relation],
        "obligation_a": obligation(a, kind_a, relation),
        "obligation_b": obligation(b, kind_b, relation),
        "rule_obligation_a": obligation(a, groups.kind[0, a], rule),
        "rule_obligation_b": obligation(b, groups.kind[0, b], rule),
    }
    return a, b, features


def _neighbours(groups: Groups) -> tuple[Ints, Ints]:
    """Groups with like stems. Two halves of a large paradigm may have no link between them."""
    size, stem, plain = groups.size, groups.stem, groups.forms.plain
    group = np.flatnonzero((size > 1) & (stem >= SHORTEST_STEM))
    shortest = np.maximum(stem[group] - REACH, np.maximum(SHORTEST_STEM, stem[group] // 2 + 1))
    row, end = ranges(shortest, stem[group] + 1 - shortest)
    group = group[row]
    node, _ = number(plain.piece(groups.head[group], 0, end))
    order = np.argsort(joint(node, size.max() - size[group]), kind="stable")
    group, end, node = group[order], end[order], node[order]
    first = np.flatnonzero(run_starts(node))[node]
    y, x = ranges(first, np.minimum(np.arange(len(node)) - first, _NEIGHBOURS))
    following = np.where(end < stem[group], plain.at(groups.head[group], end), -1 - group)
    part_here = following[x] != following[y]
    return group[x[part_here]], group[y[part_here]]

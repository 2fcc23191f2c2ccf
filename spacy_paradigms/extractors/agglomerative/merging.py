"""Which groups may be parts of one lexeme, and the features that decide it."""

import numpy as np

from ...arrays import (
    group_best,
    group_max,
    group_mean,
    joint,
    number,
    ordering,
    ranges,
    scramble,
    tally,
    unordered,
    with_run_heads,
)
from ...network import Features, log, logit
from ...records import Bools, Floats, Ints
from ...splitting import SHORTEST_STEM
from .graph import Graph
from .groups import REACH, Groups
from .slots import slot_features

_NEIGHBOURS = 3  # a group is also tried with the largest groups that share most of its stem
# What a rule is like overall tells more than one pair does.
_OF_RULE = ("link_lead_b", "crowd", "surprise", "size_a", "size_b", "same_slots_a")


def find_merges(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Pairs of groups, the larger one first."""
    size, p = groups.size, graph.p
    ends = groups.of_form.take(graph.a), groups.of_form.take(graph.b)
    inside = ends[0] == ends[1]
    across = np.flatnonzero(~inside)
    near_x, near_y = _neighbours(groups)
    x, y = np.append(ends[0][across], near_x), np.append(ends[1][across], near_y)
    swap = joint(size[x], y) < joint(size[y], x)
    x[swap], y[swap] = y[swap], x[swap]
    pair, example = number(joint(x, y))
    a, b, pair = x[example], y[example], pair[: len(across)]
    both = np.array([a, b])

    best = group_best(pair, p[across], len(a))
    linked, count = best >= 0, np.bincount(pair, minlength=len(a)).clip(1)
    best = np.append(across, 0)[best]

    def of_best(column: np.ndarray) -> np.ndarray:
        return column.take(best) * linked

    def mean(values: Floats) -> Floats:
        return group_mean(pair, values, len(a))

    at_front, rule = of_best(graph.at_front), (graph.rule[best] + 1) * linked
    shared = groups.forms.plain.common_prefix(*groups.head[both])
    shared = shared.clip(max=groups.stem[both].min(axis=0))
    # How much shorter each stem becomes. Groups that begin differently keep theirs.
    apart = at_front | (shared < SHORTEST_STEM)
    lost = (groups.stem[both] - shared) * ~apart

    features = {name: of_best(column) for name, column in graph.features.items()} | {
        "completeness": np.broadcast_to(graph.completeness, len(a)),
        "at_front": at_front,
        "linked": linked,
        "were_one": groups.origin[a] == groups.origin[b],
        "links": log(count),
        "best_link": logit(of_best(p)),
        "pull": log((mean(p[across]) * count + 0.01) / size[b]),
        "rule_inside": mean(group_mean(graph.rule, inside)[graph.rule[across]]),
        **_each_alone(groups, both),
        **_stems(groups, both, shared, lost),
        **slot_features(groups, a, b),
        **_obligation(groups, both, lost, rule * apart),
        **_analogy(groups, graph, both, shared, apart),
    }
    for name, feature in ("link", "best_link"), ("shared", "shared"):
        values = features[feature]
        rivals = group_max(both.ravel(), np.tile(values, 2), len(groups), -99)[both]
        features[f"{name}_lead_a"], features[f"{name}_lead_b"] = (values - rivals).clip(-6)
    features |= {f"rule_{name}": group_mean(rule, features[name])[rule] for name in _OF_RULE}
    return a, b, features


def _neighbours(groups: Groups) -> tuple[Ints, Ints]:
    """Groups with like stems. Two halves of a large paradigm may have no link between them."""
    size, stem, plain = groups.size, groups.stem, groups.forms.plain
    group = np.flatnonzero((size > 1) & (stem > SHORTEST_STEM))
    shortest = np.maximum(stem[group] - REACH, np.maximum(SHORTEST_STEM, stem[group] // 2) + 1)
    row, end = ranges(shortest, stem[group] + 1 - shortest)
    group = group[row]
    node, _ = number(plain.piece(groups.head[group], 0, end))
    order = ordering(joint(node, size.max() - size[group]))
    group, end, node = group[order], end[order], node[order]
    y, x = with_run_heads(node, _NEIGHBOURS)
    following = np.where(end < stem[group], plain.at(groups.head[group], end), -1 - group)
    part_here = following[x] != following[y]
    return group[x[part_here]], group[y[part_here]]


def _each_alone(groups: Groups, both: Ints) -> Features:
    size, signature, (a, b) = groups.size, groups.signature, both
    # Thousandths of all forms that are in other groups with just these endings.
    alike = np.bincount(signature)[signature] - 1
    usual = np.log1p(alike * size * (size > 1) * (1000 / len(groups.forms)))
    rarer, commoner = groups.frequency[both].min(axis=0), groups.frequency[both].max(axis=0)
    capitals = np.abs(groups.capitals[a] - groups.capitals[b])
    return {
        "size_a": log(size[a]),
        "size_b": log(size[b]),
        "usual_a": usual[a],
        "usual_b": usual[b],
        "same_endings": signature[a] == signature[b],
        "capitals_differ": capitals * (1 + rarer.clip(max=2)),
        "prominence": groups.forms.prominence(commoner),
    }


def _stems(groups: Groups, both: Ints, shared: Ints, lost: Ints) -> Features:
    """How much the two stems share, how many other forms share it, and how the stems go on."""
    forms, heads, size = groups.forms, groups.head[both], groups.size[both].sum(axis=0)
    following = forms.plain.at(heads, shared) * (lost > 0)
    alternation = tally(unordered(*following))
    by_chance = np.bincount(following.ravel())[following].prod(axis=0) / (4 * len(shared))
    return {
        "lost_a": lost[0].clip(max=8),
        "lost_b": lost[1].clip(max=8),
        "shared": log(shared + 1),
        "surprise": forms.surprise(heads[0], shared).clip(-10, 20),
        "crowd": log(forms.crowd(heads[0], shared) / size).clip(0),
        "wider_crowd": log(forms.crowd(heads[0], (shared - 2).clip(0)) / size).clip(0),
        "alternation": log(alternation / len(shared)),
        "alternation_lift": log((alternation - 0.7) / (by_chance + 0.3)),
    }


def _obligation(groups: Groups, both: Ints, lost: Ints, prefix_rule: Ints) -> Features:
    """Inflection is obligatory and derivation is not: do most groups like one of the two have a
    partner like the other?"""
    kind, weight = groups.kind, groups.weight
    kinds = kind[lost.clip(max=REACH), both]
    relation, _ = number(unordered(*kinds) + scramble(prefix_rule))
    kind_weight = np.bincount(kind.ravel(), np.tile(weight, REACH + 1))
    features = {"relation_size": groups.forms.log_count(np.bincount(relation)[relation])}
    for side, its_kind, own in zip("ab", kinds, weight[both], strict=True):
        others = tally(joint(its_kind, relation), own) - own
        features[f"obligation_{side}"] = log((others + 0.3) / (kind_weight[its_kind] - own + 3))

    # The same for a partner of that kind, however the two stems differ.
    partners = kind[0, both[::-1].ravel()]
    meeting, once = number(joint(both.ravel(), partners))
    its_kind, own = kind[0, both.ravel()[once]], weight[both.ravel()[once]]
    others = tally(joint(its_kind, partners[once]), own) - own
    share = (others + 0.1) / (np.bincount(kind[0], weight)[its_kind] - own + 2 * own**0.5)
    features["kind_obligation_a"], features["kind_obligation_b"] = share[meeting].reshape(2, -1)
    return features


def _analogy(groups: Groups, graph: Graph, both: Ints, shared: Ints, apart: Bools) -> Features:
    """From each group's longest form, the most telling, to the other's most frequent one.

    For a lone form, its links have asked the same.
    """
    forms, rows = groups.forms, np.flatnonzero(~apart & (groups.size[both[1]] > 1))
    longest, commonest = (
        group_best(groups.of_form, merit * ~groups.aside, len(groups))[both[:, rows]]
        for merit in (forms.plain.lengths, 1 + forms.frequency + 0.01 * forms.plain.lengths)
    )
    features = {}
    for side, form, partner in zip("ab", longest, commonest[::-1], strict=True):
        shares = np.zeros((2, len(apart)), np.float32)
        shares[:, rows] = graph.rhymes.agreement(form, partner, shared[rows])
        features[f"near_analogy_{side}"], features[f"far_analogy_{side}"] = shares
    return features

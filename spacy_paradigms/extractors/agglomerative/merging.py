"""Which groups may be parts of one lexeme, and the features that decide it."""

import numpy as np

from ...arrays import (
    group_best,
    group_mean,
    joint,
    number,
    ordering,
    ranges,
    tally,
    with_run_heads,
)
from ...network import Features, log, logit
from ...records import Bools, Floats, Ints
from ...splitting import SHORTEST_STEM
from .groups import REACH, Groups, dot, scramble
from .links import Links

_NEIGHBOURS = 3  # a group is also tried with the largest groups that share most of its stem

_OF_BEST_LINK = (
    "evidence",
    "odd_ratio",
    "stem_changed",
    "stem_surprise",
    "near_confidence_a",
    "near_confidence_b",
    "heft_confidence_b",
)
CARRIED = (*_OF_BEST_LINK, "completeness", "quality")  # the features of links that are read again


def find_merges(groups: Groups, links: Links, p: Floats) -> tuple[Ints, Ints, Features]:
    """Pairs of groups, the larger one first. `p` is each link's probability."""
    size = groups.size
    ends = groups.of_form[links.a], groups.of_form[links.b]
    inside = ends[0] == ends[1]
    across = np.flatnonzero(~inside)
    near_x, near_y = _neighbours(groups)
    x, y = np.append(ends[0][across], near_x), np.append(ends[1][across], near_y)
    swap = joint(size[x], y) < joint(size[y], x)
    x[swap], y[swap] = y[swap], x[swap]
    pair, example = number(joint(x, y))
    a, b, pair = x[example], y[example], pair[: len(across)]

    best = group_best(pair, p[across], len(a))
    linked, count = best >= 0, np.bincount(pair, minlength=len(a)).clip(1)
    best = np.append(across, 0)[best]

    def of_best(column: np.ndarray) -> np.ndarray:
        return column[best] * linked

    def mean(values: Floats) -> Floats:
        return np.bincount(pair, values, len(a)) / count

    rarer = np.minimum(groups.frequency[a], groups.frequency[b]).clip(max=2)
    rules, mean_p = links.rule[across], mean(p[across])
    at_front, rule = of_best(links.at_front), (links.rule[best] + 1) * linked
    features = {name: of_best(links.features[name]) for name in _OF_BEST_LINK} | {
        "completeness": np.broadcast_to(links.features["completeness"][0], len(a)),
        "at_front": at_front,
        "linked": linked,
        "links": log(count),
        "best_link": logit(of_best(p)),
        "pull": log((mean_p * count + 0.01) / size[b]),
        "link_quality": mean(links.features["quality"][across]),
        "rule_probability": mean(group_mean(links.rule, p)[rules]),
        "rule_inside": mean(group_mean(links.rule, inside)[rules]),
        "capitals_differ": np.abs(groups.capitals[a] - groups.capitals[b]) * (1 + rarer),
        "capitals": np.minimum(groups.capitals[a], groups.capitals[b]),
        "size_a": log(size[a]),
        "size_b": log(size[b]),
        "prominence": groups.forms.prominence(np.maximum(groups.frequency[a], groups.frequency[b])),
    }
    lost = _lost_letters(groups, a, b, at_front)
    features |= _paradigm_fit(groups, a, b, lost, rule * at_front)
    features |= _obligation(groups, a, b, lost, rule, at_front, mean_p)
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


def _lost_letters(groups: Groups, a: Ints, b: Ints, at_front: Bools) -> Ints:
    """How much shorter each group's stem becomes. Groups joined at the front keep theirs."""
    stems = groups.stem[np.array([a, b])]
    shared = groups.forms.plain.common_prefix(groups.head[a], groups.head[b])
    return (stems - np.minimum(shared, stems.min(axis=0))) * ~at_front


def _paradigm_fit(groups: Groups, a: Ints, b: Ints, lost: Ints, prefix_rule: Ints) -> Features:
    """Do the two look more like the other groups apart, or together?"""
    both = np.array([a, b])
    stems = np.concatenate([groups.stem[both] - lost, groups.stem[both]])
    cut, sets = groups.cut_at(np.tile(both.ravel(), 2), stems.ravel())
    merged_a, merged_b, own_a, own_b = cut.reshape(4, -1)
    same_merges = tally(
        scramble(sets.fingerprint[merged_a]) + sets.fingerprint[merged_b] + prefix_rule
    )
    alike = np.bincount(groups.signature)[groups.signature]
    # Thousandths of all forms that are in other groups with just these endings.
    usual = np.log1p((alike - 1) * groups.size * (groups.size > 1) * (1000 / len(groups.forms)))
    company_a, tails, count = sets.company.take(merged_a, axis=0), groups.tails, np.bitwise_count
    return {
        "lost_a": lost[0].clip(max=8),
        "lost_b": lost[1].clip(max=8),
        "fit_a": sets.fit[own_a],
        "fit_b": sets.fit[own_b],
        "merged_fit_a": sets.fit[merged_a],
        "merged_fit_b": sets.fit[merged_b],
        "harmony_b": sets.harmony[own_b],
        "company": dot(company_a, sets.company.take(merged_b, axis=0)),
        "a_expects_b": np.sqrt(dot(company_a, sets.landmarks.take(merged_b, axis=0))),
        "usual_a": usual[a],
        "usual_b": usual[b],
        "same_endings": groups.signature[a] == groups.signature[b],
        "same_tails": count(tails[a] & tails[b]) / (count(tails[b]) + 1) - count(tails[a]) / 64,
        "same_merges": groups.forms.log_count(same_merges),
        "same_merges_a": log(same_merges / alike[a]),
    }


def _obligation(
    groups: Groups, a: Ints, b: Ints, lost: Ints, rule: Ints, at_front: Bools, p: Floats
) -> Features:
    """Inflection is obligatory and derivation is not: do most groups like one of the two have a
    partner like the other?"""
    both, kind, weight = np.array([a, b]), groups.kind, groups.weight
    kinds = kind[lost.clip(max=REACH), both]
    relation, _ = number(joint(kinds.min(axis=0), kinds.max(axis=0)) + scramble(rule) * at_front)
    kind_weight = np.bincount(kind.ravel(), np.tile(weight, REACH + 1))

    def with_partner(group: Ints, its_kind: Ints, partner: Ints) -> Floats:
        own = weight[group]
        others = tally(joint(its_kind, partner), own) - own
        return log((others + 0.3) / (kind_weight[its_kind] - own + 3))

    def with_any_partner(kind: Ints, weight: np.ndarray) -> Floats:
        """The same for a partner of that kind, however the two stems differ."""
        partners = kind[both[::-1].ravel()]
        meeting, once = number(joint(both.ravel(), partners))
        group, partner = both.ravel()[once], partners[once]
        own = weight[group]
        others = tally(joint(kind[group], partner), own) - own
        share = (others + 0.1) / (np.bincount(kind, weight)[kind[group]] - own + 2 * own**0.5)
        return share[meeting].reshape(2, -1)

    by_kind = with_any_partner(kind[0], weight)
    return {
        "relation_size": groups.forms.log_count(np.bincount(relation)[relation]),
        "relation_probability": group_mean(relation, p)[relation],
        "obligation_a": with_partner(a, kinds[0], relation),
        "obligation_b": with_partner(b, kinds[1], relation),
        "rule_obligation_b": with_partner(b, kind[0, b], rule),
        "kind_obligation_a": by_kind[0],
        "kind_obligation_b": by_kind[1],
        "signature_obligation": with_any_partner(groups.signature, np.ones(len(groups))).min(0),
    }

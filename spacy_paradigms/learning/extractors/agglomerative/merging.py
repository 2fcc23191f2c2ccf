"""The features that decide whether two groups are parts of one lexeme."""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import Bools, Floats, Ints, group_best, group_max, group_mean
from ...network import Features, log, logit
from ...splitting import SHORTEST_STEM
from .graph import Graph
from .groups import Groups
from .obligation import obligation_features, relations
from .pairing import Pairing
from .slots import slot_features

_PLAUSIBLE = 0.1  # a weaker link makes no bridge


def find_merges(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Pairs of groups, the larger one first."""
    pairs = Pairing.of(groups, graph)
    a, b = pairs.both
    rule, at_front = pairs.of_best(graph.rule + 1), pairs.prefix.max(axis=0) > 0
    apart, p = pairs.shared < SHORTEST_STEM, pairs.of_best(graph.p)
    kinds, relation = relations(groups, pairs, rule * apart)
    features = {
        **{name: pairs.of_best(column) for name, column in graph.features.items()},
        "at_front": at_front,
        **_links(groups, graph, pairs, p),
        **_sizes(groups, pairs.both, relation),
        **_stems(groups, graph, pairs, relation),
        **slot_features(groups, a, b),
        **obligation_features(groups, pairs, kinds, relation, p),
        **_analogy(groups, graph, pairs, ~apart & ~at_front),
    }
    # What a rule is like overall tells more than one pair does.
    for name in "size_b", "same_slots_a", "surprise":
        features[f"rule_{name}"] = group_mean(rule, features[name])[rule]
    return a, b, features


def _links(groups: Groups, graph: Graph, pairs: Pairing, p: Floats) -> Features:
    """How the two groups are linked: to each other, through third groups, and elsewhere."""
    (a, b), either, count = pairs.both, pairs.both.ravel(), len(groups)
    links = np.bincount(pairs.pair, minlength=len(a)).clip(1)
    inside = group_mean(graph.rule, groups.of_form.take(graph.a) == groups.of_form.take(graph.b))
    rows = np.flatnonzero(p > _PLAUSIBLE)
    near = csr_array((p[rows], (a[rows], b[rows])), (count, count))
    near += near.T
    # A part of a lexeme has a host, and so do the groups like it. A whole word needs none.
    size, kind, signature = groups.size[pairs.both], groups.kind[0], groups.signature
    host = group_max(either, (p * (2 * size[::-1] >= size)).ravel(), count)
    kind_hosted, odds = group_mean(kind, host)[kind[pairs.both]], logit(p)
    return {
        "links": log(links),
        "best_link": odds,
        "link_lead_b": (odds - logit(group_max(either, np.tile(p, 2), count))[b]).clip(-6),
        "pull": log((pairs.mean(graph.p) * links + 0.01) / size[1]),
        "rule_inside": pairs.mean(inside[graph.rule]),
        "bridges": np.log1p((near[a] * near[b]).sum(axis=1)),
        "kind_hosted_a": kind_hosted[0],
        "kind_hosted_b": kind_hosted[1],
        "signature_hosted_b": group_mean(signature, host)[signature[b]],
    }


def _sizes(groups: Groups, both: Ints, relation: Ints) -> Features:
    """How large, how frequent and how capitalized the two groups are, beside the others."""
    a, b = both
    small, large = np.quantile(log(groups.size).take(groups.of_form), [0.25, 0.9])
    size, frequency = groups.size[both], groups.frequency[both]
    tokens = log(np.bincount(groups.of_form, np.exp(groups.forms.frequency)))
    ratio = (tokens[a] - tokens[b]) * (groups.forms.counted.mean() > 0.5)
    capitals = np.abs(groups.capitals[a] - groups.capitals[b])
    return {
        "size_a": log(size[0]),
        "size_b": log(size[1]),
        "over_small": log(size[1]) - np.float32(small),
        "over_large": log(size.sum(axis=0)) - np.float32(large),
        "odd_tokens": np.abs(ratio - group_mean(relation, ratio)[relation]),
        "capitals_differ": capitals * (1 + frequency.min(axis=0).clip(max=2)),
        "prominence": groups.forms.prominence(frequency.max(axis=0)),
    }


def _stems(groups: Groups, graph: Graph, pairs: Pairing, relation: Ints) -> Features:
    """How much the two stems share, and how many other forms share it."""
    forms, heads, size = groups.forms, groups.head[pairs.both], groups.size[pairs.both].sum(axis=0)
    head = np.where(pairs.prefix[0] > pairs.prefix[1], heads[1], heads[0])
    end = pairs.prefix.min(axis=0) + pairs.shared
    crowd, crowd_heft = forms.crowd(head, end)
    heft = np.bincount(groups.of_form, forms.heft)[pairs.both].sum(axis=0)
    root = graph.rhymes.root_length(heads[0], heads[1], pairs.shared).clip(max=4)
    return {
        "lost_a": pairs.lost[0].clip(max=8),
        "lost_b": pairs.lost[1].clip(max=8),
        "shared": log(pairs.shared + 1),
        "relation_root": group_mean(relation, root)[relation],
        "surprise": forms.surprise(head, end).clip(-10, 20),
        "crowd": log(crowd / size).clip(0),
        "crowd_heft": log(crowd_heft / heft).clip(0),
        "wider_crowd": log(forms.crowd(head, (end - 2).clip(0))[0] / size).clip(0),
    }


def _analogy(groups: Groups, graph: Graph, pairs: Pairing, by_suffix: Bools) -> Features:
    """From each group's longest form, the most telling, to the other's most frequent one.

    For a lone form, its links have asked the same.
    """
    forms, rows = groups.forms, np.flatnonzero(by_suffix & (groups.size[pairs.both[1]] > 1))
    longest, commonest = (
        group_best(groups.of_form, merit * ~groups.aside, len(groups))[pairs.both[:, rows]]
        for merit in (forms.plain.lengths, 1 + forms.frequency + 0.01 * forms.plain.lengths)
    )
    shares = np.zeros(pairs.both.shape, np.float32)
    for its, form, partner in zip(shares, longest, commonest[::-1], strict=True):
        its[rows] = graph.rhymes.agreement(form, partner, pairs.shared[rows])
    return {"analogy_a": shares[0], "analogy_b": shares[1]}

"""Telling a prefix that belongs to some forms of a word from one that makes another word."""

import numpy as np

from ...arrays import group_best
from ...network import Features
from ...records import Floats, Ints
from .graph import Graph
from .groups import Groups

_TRIED = 3  # of a group's most frequent forms
_DOUBT = 5  # how many trials the average over all rules counts as


def prefix_gaps(groups: Groups, graph: Graph) -> Features:
    """By link: how often its rule fails on the other forms of the same words, either way.

    `besucht` comes with `besuchen` and `besuchst`, but `gesucht` has no `gesuchen`.
    """
    forms, rows = graph.forms, np.flatnonzero(graph.at_front)
    plain, rule, rules = forms.plain, graph.rule[rows], graph.rule.max() + 1
    ends = np.array([graph.a[rows], graph.b[rows]])
    short, long = np.take_along_axis(ends, np.argsort(plain.lengths[ends], axis=0), axis=0)
    shared = graph.rhymes.shared(short, long)

    merit, commonest = 1 + forms.frequency - 0.01 * plain.lengths, []
    for _ in range(_TRIED):
        commonest.append(group_best(groups.of_form, merit, len(groups)))
        merit[commonest[-1]] = 0

    def gaps(form: Ints, partner: Ints) -> Floats:
        old, new = plain.lengths[form] - shared, plain.lengths[partner] - shared
        other = np.array(commonest)[:, groups.of_form[form]]
        expected = forms.frequency[other] + forms.frequency[partner] - forms.frequency[form]
        tried = (other != form) & ((expected > 1) | ~forms.counted[other])
        start = np.minimum(old, plain.lengths[other])
        tried &= plain.piece(other, 0, start) == plain.piece(form, 0, old)
        rest = plain.piece(other, start, plain.lengths[other])
        missing = tried & ~graph.rhymes.exist(plain.joined(plain.piece(partner, 0, new), new, rest))
        missing, tried = (np.bincount(rule, its.sum(axis=0), rules) for its in (missing, tried))
        usual = missing.sum() / (tried.sum() + 1)
        return ((missing - usual * tried) / (tried + _DOUBT)).astype(np.float32)[graph.rule]

    return {"gaps_with_prefix": gaps(short, long), "gaps_without_prefix": gaps(long, short)}

"""Telling a prefix that belongs to some forms of a word from one that makes another word."""

import numpy as np

from ...arrays import group_best
from ...letters import joined
from ...network import Features
from ...records import Bools, Floats, Ints
from .analogy import Rhymes
from .forms import Forms

_TRIED = 3  # of a form's likeliest partners by a suffix
_PER_FREQUENCY = 0.3  # what a partner gains in log strength for each unit of log frequency
_DOUBT = 5  # how many trials the average over all rules counts as


def prefix_gaps(
    forms: Forms, rhymes: Rhymes, ends: Ints, rule: Ints, at_front: Bools, strength: Floats
) -> Features:
    """By link: how often its prefix fails on the other forms of the same words, either way.

    `besucht` comes with `besuchen` and `besuchst`, but `gesucht` has no `gesuchen`.
    """
    plain, frequency = forms.plain, forms.frequency
    front = ends[:, at_front]
    wanted = np.bincount(front.ravel(), minlength=len(forms)) > 0
    side, link = np.nonzero(wanted[ends] & ~at_front)
    owner, partner = ends[side, link], ends[1 - side, link]
    merit = strength[link] + _PER_FREQUENCY * frequency[partner]
    partners = np.tile(np.arange(len(forms)), (_TRIED, 1))
    for row in partners:
        best = group_best(owner, merit, len(forms))
        best = best[best >= 0]
        row[owner[best]], merit[best] = partner[best], -99

    short, long = np.take_along_axis(front, np.argsort(plain.lengths[front], axis=0), axis=0)
    shared, rules = rhymes.shared(short, long), rule.max(initial=0) + 1

    def gaps(form: Ints, changed: Ints) -> Floats:
        old, new = plain.lengths[form] - shared, plain.lengths[changed] - shared
        other = partners[:, form]
        expected = frequency[other] + frequency[changed] - frequency[form]
        tried = (other != form) & ((expected > 1) | ~forms.counted[other])
        start = np.minimum(old, plain.lengths[other])
        tried &= plain.piece(other, 0, start) == plain.piece(form, 0, old)
        rest = plain.piece(other, start, plain.lengths[other])
        missing = tried & ~rhymes.exist(joined(plain.piece(changed, 0, new), new, rest))
        missing, tried = (
            np.bincount(rule[at_front], n.sum(axis=0), rules) for n in (missing, tried)
        )
        usual = missing.sum() / (tried.sum() + 1)
        return ((missing - usual * tried) / (tried + _DOUBT)).astype(np.float32)[rule]

    return {"gaps_with_prefix": gaps(short, long), "gaps_without_prefix": gaps(long, short)}

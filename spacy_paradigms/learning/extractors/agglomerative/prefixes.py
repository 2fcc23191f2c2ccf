"""Telling a prefix that belongs to some forms of a word from one that makes another word."""

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_best, joint, number, tally
from ....core.letters import joined
from ...network import Features, log
from .analogy import Rhymes
from .forms import Forms

_TRIED = 3  # of a form's likeliest partners by a suffix
_PER_FREQUENCY = 0.3  # what a partner gains in log strength for each unit of log frequency
_PRIOR_TRIALS = 5  # how many trials the wider average counts as
_LONGEST = 3  # letters by which a prefix is known


def prefix_inputs(
    forms: Forms, rhymes: Rhymes, ends: Ints, rule: Ints, at_front: Bools, strength: Floats
) -> Features:
    """By link: whether its prefix keeps to some endings of a word, and how regularly it does."""
    front, rule = ends[:, at_front], rule[at_front]
    short, long = np.take_along_axis(front, np.argsort(forms.plain.lengths[front], axis=0), axis=0)
    prefix = forms.plain.lengths[[short, long]] - rhymes.shared(short, long)
    partners = _partners(forms, ends, at_front, strength)

    tail = forms.short_tail
    alike = np.array([tally(joint(forms.first_letters(n), tail)) for n in range(_LONGEST + 1)])
    alike = alike[prefix.clip(max=_LONGEST), [short, long]]

    columns = np.zeros((3, len(at_front)), np.float32)
    columns[:2, at_front] = log((tally(joint(rule, tail[short])) - 0.7) / (alike + 1))
    columns[2, at_front] = _reach(forms, rhymes, rule, short, long, prefix, partners[:, short])
    return {
        # Of the forms that end like the shorter one, the share that take the prefix,
        "prefix_confidence": columns[0],
        # and of those with the prefix, the share that can drop it.
        "prefix_drop_confidence": columns[1],
        # How often the prefix goes on the word's other forms too.
        "prefix_reach": columns[2],
    }


def _partners(forms: Forms, ends: Ints, at_front: Bools, strength: Floats) -> Ints:
    """Rows of the likeliest partners by a suffix, for the forms that also have one by a prefix."""
    wanted = np.bincount(ends[:, at_front].ravel(), minlength=len(forms)) > 0
    asks = wanted[ends] & ~at_front
    owner, partner = ends[asks], ends[::-1][asks]
    merit = np.broadcast_to(strength, ends.shape)[asks] + _PER_FREQUENCY * forms.frequency[partner]
    partners = np.tile(np.arange(len(forms)), (_TRIED, 1))
    for row in partners:
        best = group_best(owner, merit, len(forms))
        best = best[best >= 0]
        row[owner[best]], merit[best] = partner[best], -99
    return partners


def _reach(
    forms: Forms, rhymes: Rhymes, rule: Ints, short: Ints, long: Ints, prefix: Ints, other: Ints
) -> Floats:
    """How often the prefix goes on the `other` forms too, beside the usual prefix, at its worst.

    `besucht` comes with `besuchen` and `besuchst`, but `gesucht` has no `gesuchen`.
    """
    plain, frequency, (old, new) = forms.plain, forms.frequency, prefix
    expected = frequency[other] + frequency[long] - frequency[short]
    tried = (other != short) & ((expected > 1) | ~forms.counted[other])
    start = np.minimum(old, plain.lengths[other])
    tried &= plain.piece(other, 0, start) == plain.piece(short, 0, old)
    rest = plain.piece(other, start, plain.lengths[other])
    found = tried & rhymes.exist(joined(plain.piece(long, 0, new), new, rest), expected)

    def rate(keys: Ints, prior: Floats | float) -> Floats:
        key, _ = number(np.broadcast_to(keys, other.shape).ravel())
        hits, trials = (np.bincount(key, n.ravel())[key].reshape(n.shape) for n in (found, tried))
        return (hits + prior * _PRIOR_TRIALS) / (trials + _PRIOR_TRIALS)

    usual, last = (found.sum() + 1) / (tried.sum() + 2), forms.last_letters(1)
    by_rule = rate(rule, usual)
    by_endings = rate(joint(rule, last[short] << 16 | last[other]), by_rule)
    return log(np.where(tried, by_endings, by_rule).min(axis=0) / usual)

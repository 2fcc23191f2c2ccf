"""Inflection is obligatory and derivation is not: do most groups like one of a pair have a partner
like the other?"""

import numpy as np

from ....core.arrays import Floats, Ints, group_max, joint, number, scramble, tally
from ...network import Features, log
from .groups import REACH, Groups
from .pairing import Pairing


def relations(groups: Groups, pairs: Pairing, rule: Ints) -> tuple[Ints, Ints]:
    """A key for each group's kind with what its stem would lose, and a number for each two keys."""
    prefixes = groups.forms.plain.piece(groups.head[pairs.both], 0, pairs.prefix)
    kinds = scramble(groups.kind[pairs.lost.clip(max=REACH), pairs.both] + prefixes)
    return kinds, number(kinds.sum(axis=0) + rule)[0]


def obligation_features(
    groups: Groups, pairs: Pairing, kinds: Ints, relation: Ints, p: Floats
) -> Features:
    """`p` is the probability of each pair's best link."""
    both, kind, weight = pairs.both, groups.kind, groups.weight
    own, totals = weight[both], np.bincount(kind[0], weight)[kind[0, both]]
    alike = np.bincount(kind.ravel(), np.tile(weight, REACH + 1))
    alike = alike[kind[pairs.lost.clip(max=REACH), both]]
    others = np.array([tally(3 * its + relation, w) - w for its, w in zip(kinds, own, strict=True)])
    narrow, wide = (log((others + 0.3) / (total - own + 3)) for total in (alike, totals))

    # The same for a partner of that kind, however the two stems differ.
    partners = kind[0, both[::-1].ravel()]
    meeting, once = number(joint(both.ravel(), partners))
    match, _ = number(joint(kind[0, both.ravel()[once]], partners[once]))
    own, total = own.ravel()[once], totals.ravel()[once]

    def share(had: Floats) -> Floats:
        others = np.bincount(match, had)[match] - had
        return ((others + 0.1) / (total - own + 2 * own**0.5))[meeting].reshape(2, -1)

    return {
        **_circumfix(groups, pairs),
        "obligation_a": narrow[0],
        "obligation_b": narrow[1],
        "wide_obligation_a": wide[0],
        "wide_obligation_b": wide[1],
        "linked_to_kind_a": share(own * group_max(meeting, np.tile(p, 2), len(once)))[0],
        "beside_kind_b": share(own)[1],
    }


def _circumfix(groups: Groups, pairs: Pairing) -> Features:
    """Is a prefix tied to its group's endings, and do the groups with both have such a partner?"""
    rows = np.flatnonzero(pairs.prefix.any(axis=0))
    side = pairs.prefix[:, rows].argmax(axis=0)
    length = pairs.prefix[side, rows].clip(max=len(groups.forms.openings) - 1)
    group, partner = pairs.both[side, rows], pairs.both[1 - side, rows]
    circumfix, peers, tie = (table[length, group] for table in groups.circumfixes)
    circumfix = joint(circumfix, length)
    # A prefixed verb inflects like its base. A participle does not.
    unlike = groups.kind[0, group] != groups.kind[0, partner]
    hosted, columns = tally(circumfix), np.zeros((3, len(pairs.shared)), np.float32)
    columns[0, rows] = tie
    columns[1, rows] = log((hosted - 0.7) / (peers + 1))
    columns[2, rows] = log((tally(circumfix, unlike) + 1) / (hosted + 2))
    names = "circumfix_tie", "circumfix_hosted", "circumfix_unlike"
    return dict(zip(names, columns, strict=True))

"""From links to lexemes: join the surest pairs, merge groups, then let each form choose."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...arrays import group_best, group_max
from ...records import Floats, Ints, Lexemes
from .groups import Groups
from .links import Links
from .membership import find_memberships
from .merging import CARRIED
from .network import Judge

_UNLIKELY = 0.02
_SURE = 0.92
# Surer merges come first, so that doubtful ones are judged on fuller paradigms.
ROUNDS = (0.85, 0.8, 0.7, 0.6, 0.5, 0.5)


def likely_links(links: Links, p: Floats) -> tuple[Links, Floats]:
    rows = np.flatnonzero(p > _UNLIKELY)
    return links.take(rows, CARRIED), p[rows]


def seed(links: Links, p: Floats) -> Groups:
    """The first groups: each form with its likeliest partner, if that is sure."""
    joiner, host = np.concatenate([links.a, links.b]), np.concatenate([links.b, links.a])
    return Groups(links.forms, _join(len(links.forms), joiner, host, np.tile(p, 2), _SURE))


def merge(groups: Groups, larger: Ints, smaller: Ints, p: Floats, threshold: float) -> Groups:
    """Only the smaller group moves, so that an ambiguous form cannot bridge two lexemes."""
    return Groups(groups.forms, _join(len(groups), smaller, larger, p, threshold)[groups.of_form])


def _join(count: int, joiner: Ints, host: Ints, p: Floats, threshold: float) -> Ints:
    """Number the groups that form when each joiner goes to its likeliest host."""
    rows = np.flatnonzero(p > threshold)
    best = group_best(joiner[rows], p[rows], count)
    rows = rows[best[best >= 0]]
    graph = coo_array((np.ones(len(rows), bool), (joiner[rows], host[rows])), (count, count))
    return connected_components(graph, directed=False)[1]


def choose(groups: Groups, links: Links, p: Floats, judge: Judge) -> Lexemes:
    """Each form goes to the group that it fits best, and also to any other that it likely fits."""
    form, group, features = find_memberships(groups, links, p)
    p, home, everyone = judge(features), groups.of_form, np.arange(len(groups.forms))
    is_home = home[form] == group
    # A lone form is no host: two of them would only change places.
    p *= is_home | (groups.size[group] > 1)
    alone = 1 - group_max(form, p, len(home))
    at_home = np.where(groups.size[home] > 1, group_max(form, p * is_home, len(home)), alone)
    away = ~is_home & (p > 0.5)
    leaves = np.bincount(form[away], minlength=len(home)).astype(bool) & (at_home < 0.5)
    return Lexemes.of(
        np.concatenate([everyone[~leaves], form[away]]),
        np.concatenate([home[~leaves], group[away]]),
        score=np.concatenate([at_home[~leaves], p[away]]),
    )

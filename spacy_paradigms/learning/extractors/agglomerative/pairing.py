"""Which groups are worth judging together, and how their stems line up."""

from typing import NamedTuple

import numpy as np

from ....core.arrays import (
    Bools,
    Floats,
    Ints,
    group_best,
    group_mean,
    joint,
    number,
    ordering,
    ranges,
    with_run_heads,
)
from ....core.threads import together
from ...splitting import SHORTEST_STEM
from .graph import Graph
from .groups import REACH, Groups

_NEIGHBOURS = 3  # a group is also tried with the largest groups that share most of its stem
# And without its first letters, if they are this tied to its endings in more than a few groups.
_TIED, _FEW = 0.7, 4


class Pairing(NamedTuple):
    """Pairs of groups. A stem is its prefix, the shared letters, and those that it would lose."""

    both: Ints  # two rows: the larger groups, then the smaller
    prefix: Ints  # two rows of lengths
    shared: Ints
    lost: Ints  # two rows; 0 for groups that begin too differently to share a stem
    link: Ints  # the links between groups
    pair: Ints  # of each of those
    best: Ints  # by pair: its likeliest link
    linked: Bools

    @classmethod
    def of(cls, groups: Groups, graph: Graph) -> "Pairing":
        link, pair, both, prefix, best = _candidates(groups, graph)
        stem = groups.stem[both]
        prefix = np.minimum(prefix, stem)
        heads = groups.head[both]
        shared = groups.forms.plain.common_prefix(heads[0], heads[1], prefix)
        shared = shared.clip(max=(stem - prefix).min(axis=0))
        lost = (stem - prefix - shared) * (shared >= SHORTEST_STEM)
        return cls(
            both,
            prefix,
            shared,
            lost,
            link,
            pair,
            np.append(link, [0])[best].astype(np.int32),
            best >= 0,
        )

    def part(self, rows: slice) -> "Pairing":
        """Some of the pairs, without the links between them."""
        by_pair = "both", "prefix", "shared", "lost", "best", "linked"
        some = {name: getattr(self, name)[..., rows] for name in by_pair}
        return Pairing(link=self.link[:0], pair=self.pair[:0], **some)

    def of_best(self, column: np.ndarray) -> np.ndarray:
        """From a column of the graph: the value for each pair's best link, or else 0."""
        return column.take(self.best) * self.linked

    def mean(self, column: Floats) -> Floats:
        """And its mean over all of the pair's links."""
        return group_mean(self.pair, column.take(self.link), len(self.shared))


def _candidates(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The links between groups and their pairs. By pair: its groups, prefixes and best of those."""
    x, y = groups.of_form[graph.a], groups.of_form[graph.b]
    link: Ints = np.flatnonzero(x != y).astype(np.int32)
    (prefixed, cut), (neighbours,) = together(
        lambda: _prefixed_neighbours(groups), lambda: (_neighbours(groups),)
    )
    x, y = np.concatenate([[x[link], y[link]], prefixed, neighbours], axis=1, dtype=np.int32)
    rank = ordering(ordering(groups.size[::-1]))[::-1].astype(np.int32)  # the first wins a tie
    swap = rank[x] < rank[y]
    x[swap], y[swap] = y[swap], x[swap]
    pair, example = number(x * np.int64(len(groups)) + y)
    both = np.array([x[example], y[example]])

    prefix, added = np.zeros_like(both), len(link) + np.arange(len(cut))
    prefix[1 * swap[added], pair[added]] = cut
    pair = pair[: len(link)]
    best = group_best(pair, graph.p[link], len(example))
    rows = best[np.append(graph.at_front[link], [False])[best]]
    lengths = graph.prefixes[:, link[rows]]
    prefix[:, pair[rows]] = np.where(swap[rows], lengths[::-1], lengths)
    return link, pair, both, prefix, best


def _neighbours(groups: Groups) -> Ints:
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
    return group[np.array([x[part_here], y[part_here]])]


def _prefixed_neighbours(groups: Groups) -> tuple[Ints, Ints]:
    """Groups that differ at both ends, as `gebaut` and `bauen` do, and the first one's prefix."""
    plain, stem, head = groups.forms.plain, groups.stem, groups.head
    _, peers, tie = groups.circumfixes
    cut = np.argmax(peers * tie * (tie > _TIED) * (peers > _FEW), axis=0)

    # Each prefixed group asks, at each end of its stem, for the group whose stem ends nearest.
    asking = np.flatnonzero(cut)
    group, start = np.append(asking, np.arange(len(groups))), np.append(cut[asking], 0 * cut)
    shortest = np.maximum(stem[group] - (REACH - 1), start + SHORTEST_STEM + 1)
    row, end = ranges(shortest, (stem[group] + 1 - shortest).clip(0))
    group, start = group[row], start[row]
    node, nodes = number(plain.piece(head[group], start, end))
    merit = (groups.size[group].clip(max=8) + 4 * (REACH + end - stem[group])) * (start == 0)
    offer = group_best(node, merit, len(nodes))[node]
    found = np.flatnonzero((start > 0) & (start[offer] == 0) & (group[offer] != group))
    longest = group_best(group[found], end[found], len(groups))
    found = found[longest[longest >= 0]]
    return group[np.array([found, offer[found]])], start[found]

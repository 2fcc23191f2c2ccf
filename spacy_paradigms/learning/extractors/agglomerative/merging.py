"""The inputs of the network that judges whether two groups are parts of one lexeme.

Of a pair, group `a` is the larger and `b` the smaller: `walk walks walked`, and `walking`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import (
    Floats,
    Ints,
    group_best,
    group_max,
    group_mean,
    joint,
    number,
    scramble,
    tally,
)
from ....core.threads import each, slices, together
from ...network import Features, Judge, log, logit
from ...splitting import SHORTEST_STEM
from .graph import Graph
from .groups import REACH, Groups
from .pairing import Pairing

_COMMON_CELLS = 96  # a cell is described by how often it comes with each of these
_PLAUSIBLE = 0.1  # a link below this probability makes no bridge

Describe = Callable[[slice], Features]  # the inputs of some rows


class Merges(NamedTuple):
    """Pairs of groups, and a row of inputs for each pair."""

    larger: Ints
    smaller: Ints
    describe: Describe

    def judged(self, judge: Judge) -> Floats:
        """The probability of each merge."""
        batches = slices(len(self.larger))
        return np.concatenate(each(lambda rows: judge(self.describe(rows)), batches))


def find_merges(groups: Groups, graph: Graph) -> Merges:
    """The groups that are worth judging together."""
    pairs = Pairing.of(groups, graph)
    rule = (graph.rule.take(pairs.best) + 1) * pairs.linked
    rule_apart = rule * (pairs.shared < SHORTEST_STEM)
    parts = together(
        lambda: _links(groups, graph, pairs, _stem_change(groups, pairs, rule_apart), rule),
        lambda: _obligation(groups, pairs, rule_apart),
        lambda: _circumfix(groups, pairs),
        lambda: _cells(groups, pairs),
        lambda: _analogy(groups, graph, pairs),
    )

    def describe(rows: slice) -> Features:
        some = pairs.part(rows)
        (a, b), frequency = some.both, groups.frequency[some.both]
        capitals = np.abs(groups.capitals[a] - groups.capitals[b])
        return {
            **{name: some.of_best(column) for name, column in graph.inputs.items()},
            # Their numbers of forms.
            "size_a": log(groups.size[a]),
            "size_b": log(groups.size[b]),
            # The log count of the rarer one's commonest form. A frequent word is seldom in parts.
            "frequency": frequency.min(axis=0).clip(max=6),
            # One has capitals and the other none; this counts for more if both are frequent.
            "capitals_differ": capitals * (1 + frequency.min(axis=0).clip(max=2)),
            # How far their commonest form is up among the function words.
            "prominence": groups.forms.prominence(frequency.max(axis=0)),
            # Their stems differ at the front.
            "at_front": some.prefix.any(axis=0),
            **_stems(groups, some),
            **{name: column for part in parts for name, column in part(rows).items()},
        }

    return Merges(pairs.both[0], pairs.both[1], describe)


def _links(groups: Groups, graph: Graph, pairs: Pairing, change: Ints, rule: Ints) -> Describe:
    """How the two groups are linked: to each other, through third groups, and elsewhere."""
    (a, b), count = pairs.both, len(groups)
    p, size = pairs.of_best(graph.p), groups.size[pairs.both]
    bridges = _bridges(a, b, p, count)
    change_support, change_bridges = log(np.bincount(change)), group_mean(change, bridges)
    change_size, rule_size = (group_mean(alike, log(size[1])) for alike in (change, rule))

    def best_of_group(of_a: Floats, of_b: Floats) -> Floats:
        return np.maximum(group_max(a, of_a, count), group_max(b, of_b, count))

    best, need = logit(best_of_group(p, p)), best_of_group(p * (2 * size[1] >= size[0]), p)
    kind, signature = groups.kind[0], groups.signature
    kind_need, signature_need = (group_mean(its, need)[its] for its in (kind, signature))
    say = 0.1 + groups.frequency**2
    frequent_need = (np.bincount(kind, need * say) / np.bincount(kind, say).clip(1e-9))[kind]

    home = groups.of_form[graph.a]
    inside = np.flatnonzero(home == groups.of_form[graph.b])
    within = [group_mean(home[inside], its[inside], count) for its in graph.confidence]
    del home, inside, size
    between = [pairs.mean(its) for its in graph.confidence]
    pull = log(pairs.mean(graph.p) * np.bincount(pairs.pair, minlength=len(a)) + 0.01)
    rule_inside = pairs.mean(graph.rule_inside(groups.of_form))
    return lambda rows: {
        # The log odds of the best link between them, and how far that is below the best of `b`.
        "best_link": logit(p[rows]),
        "lead_for_b": (logit(p[rows]) - best[b[rows]]).clip(-6),
        # The summed probability of their links, for each form of `b`.
        "pull": pull[rows] - log(groups.size[b[rows]]),
        # How often their links' rules are found inside groups.
        "rule_inside": rule_inside[rows],
        # The confidence of those rules, and that against the rules inside `a`.
        "confidence_from_common": between[0][rows],
        "confidence_from_rare": between[1][rows],
        "relative_confidence_from_common": between[0][rows] - within[0][a[rows]],
        "relative_confidence_from_rare": between[1][rows] - within[1][a[rows]],
        "bridges": bridges[rows],
        # Whether groups of this kind, or with just these endings, mostly have a likely partner
        # that is not much smaller. A part of a lexeme has one, and a whole word needs none.
        "kind_is_part_a": kind_need[a[rows]],
        "kind_is_part_b": kind_need[b[rows]],
        "signature_is_part_b": signature_need[b[rows]],
        # The same for the frequent groups of its kind alone, whose gaps are real.
        "frequent_kind_is_part_b": frequent_need[b[rows]].astype(np.float32),
        # Other pairs tell more than this one does: those whose stems differ by the same letters,
        "change_support": change_support[change[rows]].clip(max=4),
        "change_bridges": change_bridges[change[rows]],
        "change_size_b": change_size[change[rows]],
        # and those whose best link follows the same rule.
        "rule_size_b": rule_size[rule[rows]],
    }


def _bridges(a: Ints, b: Ints, p: Floats, groups: int) -> Floats:
    """By pair: the log of how many third groups are linked to both."""
    rows = np.flatnonzero(p > _PLAUSIBLE)
    near = csr_array((p[rows], (a[rows], b[rows])), (groups, groups))
    near += near.T
    shared = [(near[a[some]] * near[b[some]]).sum(axis=1) for some in slices(len(a))]
    return np.log1p(np.concatenate(shared))


def _stems(groups: Groups, pairs: Pairing) -> Features:
    """How much the two stems share, and how many other forms share it."""
    forms, heads, size = groups.forms, groups.head[pairs.both], groups.size[pairs.both].sum(axis=0)
    head = np.where(pairs.prefix[0] > pairs.prefix[1], heads[1], heads[0])
    end, lost = pairs.prefix.min(axis=0) + pairs.shared, pairs.lost.sum(axis=0)
    others, use = forms.beginning_with(head, end)
    return {
        # In letters: what they share, the stem of `b`, and what `a` and both would lose of theirs.
        "shared": log(pairs.shared + 1),
        "stem_length_b": log(groups.stem[pairs.both[1]] + 1),
        "lost_a": pairs.lost[0].clip(max=8),
        "lost_share": (lost / (lost + 2 * pairs.shared + 1)).astype(np.float32),
        # All forms that begin with the shared letters against their own: by number, by use,
        "others_with_stem": log(others / size).clip(0),
        "use_of_others": log(use / groups.use[pairs.both].sum(axis=0)).clip(0),
        # and by number for two letters fewer.
        "others_nearby": log(forms.beginning_with(head, (end - 2).clip(0))[0] / size).clip(0),
    }


def _stem_change(groups: Groups, pairs: Pairing, rule: Ints) -> Ints:
    """Numbers the pairs by the letters in which their stems differ, or else by `rule`."""
    plain, key = groups.forms.plain, rule.astype(np.int64)
    for group, prefix, lost in zip(pairs.both, pairs.prefix, pairs.lost, strict=True):
        head, end = groups.head[group], prefix + pairs.shared
        key += scramble(plain.piece(head, end, end + lost) + 31 * plain.piece(head, 0, prefix))
    return number(key)[0]


def _obligation(groups: Groups, pairs: Pairing, rule: Ints) -> Describe:
    """Of the groups that are like `a`, the share that have a partner like `b`.

    Inflection is obligatory and derivation is not. Groups count by their `weight`.
    """
    kinds = groups.kind[pairs.lost.clip(max=REACH), pairs.both]
    like_a, like_b = (
        scramble(kind + groups.forms.plain.piece(groups.head[group], 0, prefix))
        for kind, group, prefix in zip(kinds, pairs.both, pairs.prefix, strict=True)
    )
    own = groups.weight[pairs.both[0]]
    partnered = tally(3 * like_a + scramble(like_a + like_b + rule), own)
    alike = np.bincount(groups.kind.ravel(), np.tile(groups.weight, REACH + 1))[kinds[0]]
    obligation = log((partnered - own + 0.3) / (alike - own + 3))
    return lambda rows: {"obligation": obligation[rows]}


def _analogy(groups: Groups, graph: Graph, pairs: Pairing) -> Describe:
    """Do the rhymes of each group's longest form have a partner like the other's commonest one?

    `walking` rhymes with `talking` and `stalking`. Against the group `walk walks` its share is
    high, since `talk` and `stalk` are words too. Against `walkway walkways` it is 0: there is no
    `talkway`. Where the smaller group is a lone form, its links have asked the same.
    """
    forms = groups.forms
    longest, commonest = (
        group_best(groups.of_form, merit * ~groups.aside, len(groups))
        for merit in (forms.plain.lengths, 1 + forms.frequency + 0.01 * forms.plain.lengths)
    )

    def describe(rows: slice) -> Features:
        some = pairs.part(rows)
        by_suffix = (some.shared >= SHORTEST_STEM) & ~some.prefix.any(axis=0)
        asked = np.flatnonzero(by_suffix & (groups.size[some.both[1]] > 1))
        shares, both = np.zeros(some.both.shape, np.float32), some.both[:, asked]
        for its, form, partner in zip(shares, longest[both], commonest[both[::-1]], strict=True):
            its[asked] = graph.rhymes.agreement(form, partner, some.shared[asked])
        # That share for the longest form of `a`, and for that of `b`; 0 where it is not asked.
        return {"analogy_a": shares[0], "analogy_b": shares[1]}

    return describe


def _circumfix(groups: Groups, pairs: Pairing) -> Describe:
    """For the pairs that differ in a prefix, as `gebaut` and `bauen baut` do."""
    rows = np.flatnonzero(pairs.prefix.any(axis=0))
    side = pairs.prefix[:, rows].argmax(axis=0)
    length = pairs.prefix[side, rows].clip(max=len(groups.forms.openings) - 1)
    circumfix, peers, tie = (table[length, pairs.both[side, rows]] for table in groups.circumfixes)
    circumfix, kinds = joint(circumfix, length), groups.kind[0, pairs.both[:, rows]]
    partnered, unlike = tally(circumfix), tally(circumfix, kinds[0] != kinds[1])
    columns = np.zeros((3, len(pairs.shared)), np.float32)
    columns[:, rows] = tie, *log([(partnered - 0.7) / (peers + 1), (unlike + 1) / (partnered + 2)])
    return lambda some: {
        # How far the prefix keeps to its group's endings.
        "circumfix_tie": columns[0, some],
        # Of the groups with both, the share that have a partner,
        "circumfix_confidence": columns[1, some],
        # and of those, the share that inflect unlike it, as a participle does and a compound not.
        "circumfix_unlike": columns[2, some],
    }


def _cells(groups: Groups, pairs: Pairing) -> Describe:
    """Does `b` have what `a` lacks, or the same again? A form's last two letters name its cell."""
    tail = groups.forms.short_tail
    has = csr_array((np.ones(len(tail), np.float32), (groups.of_form, tail))).sign()
    cells, common = has.sum(axis=1), has[:, :_COMMON_CELLS]
    company = (has.T @ common).toarray() / (has.sum(axis=0)[:, None] + 2)

    def describe(rows: slice) -> Features:
        a, b = pairs.both[:, rows]
        has_a, (which, example) = has[a], number(a)
        expected = has_a[example] @ company / cells[a[example], None]
        pair, cell = (common[b] > common[a]).nonzero()
        return {
            # The share of the cells of `b` that `a` fills already.
            "same_cells": (has_a * has[b]).sum(axis=1) / cells[b],
            # How often groups with the cells of `a` have those that `b` would add.
            "expected_cells": log(group_mean(pair, expected[which[pair], cell], len(a)) + 0.02),
        }

    return describe

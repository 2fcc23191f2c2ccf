"""The inputs of the network that judges whether two groups are parts of one lexeme.

Of a pair, group `a` is the larger and `b` the smaller: `walk walks walked`, and `walking`.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import (
    Bools,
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
from ...network import Features, log, logit
from ...splitting import SHORTEST_STEM
from .graph import Graph
from .groups import REACH, Groups
from .pairing import Pairing

_COMMON_CELLS = 96  # a cell is described by how often it comes with each of these
_PLAUSIBLE = 0.1  # a link below this probability makes no bridge


def find_merges(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Pairs of groups, the larger one first, and a row of inputs for each pair."""
    pairs = Pairing.of(groups, graph)
    a, b = pairs.both
    rule, at_front = pairs.of_best(graph.rule + 1), pairs.prefix.max(axis=0) > 0
    apart = pairs.shared < SHORTEST_STEM
    frequency = groups.frequency[pairs.both]
    capitals = np.abs(groups.capitals[a] - groups.capitals[b])
    inputs = {
        **{name: pairs.of_best(column) for name, column in graph.inputs.items()},
        # Their numbers of forms.
        "size_a": log(groups.size[a]),
        "size_b": log(groups.size[b]),
        # The log count of the rarer one's commonest form. A frequent word is seldom in parts.
        "frequency": frequency.min(axis=0).clip(max=6),
        # One has capitals and the other none; this counts for more if both are frequent.
        "capitals_differ": capitals * (1 + frequency.min(axis=0).clip(max=2)),
        # How far their commonest form is up among the function words.
        "prominence": groups.forms.prominence(frequency.max(axis=0)),
        # Of the groups that are like `a`, the share that have a partner like `b`.
        "obligation": _obligation(groups, pairs, rule * apart),
        **_links(groups, graph, pairs),
        **_stems(groups, pairs),
        **_analogy(groups, graph, pairs, ~apart & ~at_front),
        **_circumfix(groups, pairs),
        **_cells(groups, a, b),
        # Their stems differ at the front.
        "at_front": at_front,
    }
    # Other pairs tell more than this one does: those whose stems differ by the same letters,
    change = _stem_change(groups, pairs, rule * apart)
    return (
        a,
        b,
        inputs
        | {
            "change_support": log(np.bincount(change))[change].clip(max=4),
            "change_bridges": group_mean(change, inputs["bridges"])[change],
            "change_size_b": group_mean(change, inputs["size_b"])[change],
            # and those whose best link follows the same rule.
            "rule_size_b": group_mean(rule, inputs["size_b"])[rule],
        },
    )


def _links(groups: Groups, graph: Graph, pairs: Pairing) -> Features:
    """How the two groups are linked: to each other, through third groups, and elsewhere."""
    (a, b), either, count = pairs.both, pairs.both.ravel(), len(groups)
    p, links = pairs.of_best(graph.p), np.bincount(pairs.pair, minlength=len(a))
    rows = np.flatnonzero(p > _PLAUSIBLE)
    near = csr_array((p[rows], (a[rows], b[rows])), (count, count))
    near += near.T
    size, kind, signature = groups.size[pairs.both], groups.kind[0], groups.signature
    need = group_max(either, (p * (2 * size[::-1] >= size)).ravel(), count)
    kind_need = group_mean(kind, need)[kind[pairs.both]]
    say = 0.1 + groups.frequency**2
    frequent_need = np.bincount(kind, need * say) / np.bincount(kind, say).clip(1e-9)
    home = groups.of_form[graph.a]
    inside = np.flatnonzero(home == groups.of_form[graph.b])
    between = [pairs.mean(its) for its in graph.confidence]
    within = [group_mean(home[inside], its[inside], count)[a] for its in graph.confidence]
    return {
        # The log odds of the best link between them, and how far that is below the best of `b`.
        "best_link": logit(p),
        "lead_for_b": (logit(p) - logit(group_max(either, np.tile(p, 2), count))[b]).clip(-6),
        # The summed probability of their links, for each form of `b`.
        "pull": log((pairs.mean(graph.p) * links + 0.01) / size[1]),
        # How often their links' rules are found inside groups.
        "rule_inside": pairs.mean(graph.rule_inside(groups.of_form)),
        # The confidence of those rules, and that against the rules inside `a`.
        "confidence_from_common": between[0],
        "confidence_from_rare": between[1],
        "relative_confidence_from_common": between[0] - within[0],
        "relative_confidence_from_rare": between[1] - within[1],
        # How many third groups are linked to both.
        "bridges": np.log1p((near[a] * near[b]).sum(axis=1)),
        # Whether groups of this kind, or with just these endings, mostly have a likely partner
        # that is not much smaller. A part of a lexeme has one, and a whole word needs none.
        "kind_is_part_a": kind_need[0],
        "kind_is_part_b": kind_need[1],
        "signature_is_part_b": group_mean(signature, need)[signature[b]],
        # The same for the frequent groups of its kind alone, whose gaps are real.
        "frequent_kind_is_part_b": frequent_need[kind[b]].astype(np.float32),
    }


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
    plain, heads, end = groups.forms.plain, groups.head[pairs.both], pairs.prefix + pairs.shared
    differing = plain.piece(heads, end, end + pairs.lost) + 31 * plain.piece(heads, 0, pairs.prefix)
    return number(scramble(differing).sum(axis=0) + rule)[0]


def _obligation(groups: Groups, pairs: Pairing, rule: Ints) -> Floats:
    """Inflection is obligatory and derivation is not. Groups count by their `weight`."""
    prefixes = groups.forms.plain.piece(groups.head[pairs.both], 0, pairs.prefix)
    kinds = groups.kind[pairs.lost.clip(max=REACH), pairs.both]
    keys, own = scramble(kinds + prefixes), groups.weight[pairs.both[0]]
    partnered = tally(3 * keys[0] + scramble(keys.sum(axis=0) + rule), own)
    alike = np.bincount(groups.kind.ravel(), np.tile(groups.weight, REACH + 1))[kinds[0]]
    return log((partnered - own + 0.3) / (alike - own + 3))


def _analogy(groups: Groups, graph: Graph, pairs: Pairing, by_suffix: Bools) -> Features:
    """Do the rhymes of each group's longest form have a partner like the other's commonest one?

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


def _circumfix(groups: Groups, pairs: Pairing) -> Features:
    """For the pairs that differ in a prefix, as `gebaut` and `bauen baut` do."""
    rows = np.flatnonzero(pairs.prefix.any(axis=0))
    side = pairs.prefix[:, rows].argmax(axis=0)
    length = pairs.prefix[side, rows].clip(max=len(groups.forms.openings) - 1)
    circumfix, peers, tie = (table[length, pairs.both[side, rows]] for table in groups.circumfixes)
    circumfix, kinds = joint(circumfix, length), groups.kind[0, pairs.both[:, rows]]
    partnered, unlike = tally(circumfix), tally(circumfix, kinds[0] != kinds[1])
    columns = np.zeros((3, len(pairs.shared)), np.float32)
    columns[:, rows] = tie, *log([(partnered - 0.7) / (peers + 1), (unlike + 1) / (partnered + 2)])
    return {
        # How far the prefix keeps to its group's endings.
        "circumfix_tie": columns[0],
        # Of the groups with both, the share that have a partner,
        "circumfix_confidence": columns[1],
        # and of those, the share that inflect unlike it, as a participle does and a compound not.
        "circumfix_unlike": columns[2],
    }


def _cells(groups: Groups, a: Ints, b: Ints) -> Features:
    """Does `b` have what `a` lacks, or the same again? A form's last two letters name its cell."""
    tail = groups.forms.short_tail
    has = csr_array((np.ones(len(tail), np.float32), (groups.of_form, tail))).sign()
    cells, common = has.sum(axis=1), has[:, :_COMMON_CELLS]
    company = (has.T @ common).toarray() / (has.sum(axis=0)[:, None] + 2)
    expected = has @ company / cells[:, None]
    pair, cell = (common[b] > common[a]).nonzero()
    return {
        # The share of the cells of `b` that `a` fills already.
        "same_cells": (has[a] * has[b]).sum(axis=1) / cells[b],
        # How often groups with the cells of `a` have those that `b` would add.
        "expected_cells": log(group_mean(pair, expected[a[pair], cell], len(a)) + 0.02),
    }

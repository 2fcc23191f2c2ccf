"""Links between forms that may be one word, and the inputs of the network that judges them.

A link's rule is the pair of endings by which its forms differ: `walk ~ walked` follows `∅ ~ ed`.
Form `a` has the commoner ending and `b` the rarer. No input names a language or a letter.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_max, group_mean, joint, tally
from ....core.threads import batches, each, slices, stacked
from ...network import Features, Judge, log
from .analogy import Rhymes
from .forms import Forms
from .prefixes import prefix_inputs
from .rules import Pairs, find_pairs

_WEAK_PREFIX_RULE = 0.02  # of the evidence for the best suffix rule
_MOSTLY_PREFIXES = 0.85  # of the evidence: the language inflects at the front
_FEW_LINKS = 5  # a rule's statistics are drawn towards chance as if by this many more links


class Links(NamedTuple):
    """The arrays have one entry per link."""

    forms: Forms  # read so that most inflection comes last
    rhymes: Rhymes
    a: Ints
    b: Ints
    rule: Ints
    at_front: Bools  # the forms end alike, rather than begin alike
    affixes: Ints  # (2, links): the lengths of what `a` and `b` do not share
    carried: Features  # the inputs that later steps read as well
    describe: Callable[[Ints], Features]  # all inputs, for rising rows that make up whole rules

    def judged(self, judge: Judge) -> Floats:
        """The probability of each link."""
        p = np.empty(len(self.a), np.float32)
        each(lambda rows: p.put(rows, judge(self.describe(rows))), batches(self.rule))
        return p


def find_links(forms: Forms) -> Links:
    """Pair forms by their suffixes and by their prefixes."""
    back, front, front_share = _both_ends(forms)
    if front_share > _MOSTLY_PREFIXES:
        forms = forms.mirrored()
        back, front, front_share = _both_ends(forms)

    parts = [(pairs, rows) for pairs in (back, front) for rows in slices(len(pairs.a))]
    columns = stacked(lambda part: _confidences(*part), parts, len(back.a) + len(front.a))
    a, b, stem, strength, certainty = map(columns.pop, ("a", "b", "stem", "strength", "certainty"))
    at_front = np.arange(len(a)) >= len(back.a)
    rule = np.concatenate([2 * back.rule, 2 * front.rule + 1])
    a, b = ends = np.array([a, b])
    rhymes, affixes = Rhymes(forms), forms.letters.lengths.astype(np.int8)[ends] - stem

    def best_of_form(values: Floats) -> Floats:
        return np.maximum(*(group_max(side, values, len(forms)) for side in ends))

    best, unusualness = best_of_form(strength), np.float32(max(0, 1 - 2 * front_share))
    # The same for all links: what the surest are like, and how full the input's tables are.
    overall = _overall(
        strength / best[a], 1 - at_front * unusualness, affixes, columns.pop("confidence_a")
    )
    overall["completeness"] = best_of_form(certainty * ~at_front).mean()
    del certainty
    carried = {
        **columns,
        # The rule's evidence, against that of the best rule.
        "rule_evidence": log(columns["rule_evidence"] / columns["rule_evidence"].max(initial=1)),
        **prefix_inputs(forms, rhymes, ends, rule, at_front, strength),
    }
    describe_back, describe_front = _describer(forms, back), _describer(forms, front)

    def describe(rows: Ints) -> Features:
        first_at_front = rows.searchsorted(len(back.a))
        sides = (
            describe_back(rows[:first_at_front]),
            describe_front(rows[first_at_front:] - len(back.a)),
        )
        root = np.where(
            at_front[rows],
            stem[rows],
            rhymes.root_length(a[rows], b[rows], stem[rows].astype(np.int32)),
        )
        return {
            **{name: np.concatenate([side[name] for side in sides]) for name in sides[0]},
            **{name: column[rows] for name, column in carried.items()},
            **{name: np.full(len(rows), value, np.float32) for name, value in overall.items()},
            # The rule's evidence and confidence in one figure, and that against the best of `a`.
            "rule_strength": log(strength[rows]),
            "lead_for_a": log(strength[rows] / best[a[rows]]),
            "ending_length_b": affixes[1, rows],
            # Compounds repeat their last member's rule, so that two roots can pass for two endings.
            "rule_root_length": group_mean(rule[rows], root.clip(max=3))[rule[rows]],
            # A prefix, in a language that does little at the front, is likely to be derivation.
            "unusual_end": at_front[rows] * unusualness,
        }

    return Links(forms, rhymes, a, b, rule, at_front, affixes, carried, describe)


def _overall(lead: Floats, usual: Floats, affixes: Ints, confidence: Floats) -> dict[str, float]:
    """What the surest links are like. Where words have many forms, each rule is followed less."""
    sure = lead**2 * usual
    columns = {
        "ending_length_a": affixes[0],
        "ending_length_b": affixes[1],
        "confidence": confidence,
    }
    return {
        f"typical_{name}": np.einsum("i,i", sure, values, dtype=np.float64) / (sure.sum() + 1e-9)
        for name, values in columns.items()
    }


def _both_ends(forms: Forms) -> tuple[Pairs, Pairs, float]:
    """Suffix pairs, prefix pairs, and the prefixes' share of the evidence."""
    back = find_pairs(forms)
    least = max(1.5, _WEAK_PREFIX_RULE * back.evidence.max(initial=0))
    front = find_pairs(forms.mirrored(), least)

    def weight(pairs: Pairs) -> float:
        evidence = pairs.evidence[pairs.rule]
        best = (
            group_max(pairs.cuts.form[cut], evidence, len(forms), 1) for cut in (pairs.a, pairs.b)
        )
        return float(np.maximum(*best).sum())

    behind, before = each(weight, (back, front))
    return back, front, before / (behind + before)


def _confidences(pairs: Pairs, rows: slice) -> dict[str, np.ndarray]:
    """What is needed of all links at once. `find_links` carries all but the first six columns."""
    cuts, cut_a, cut_b, rule = pairs.cuts, pairs.a[rows], pairs.b[rows], pairs.rule[rows]
    support, evidence, near = pairs.support[rule], pairs.evidence[rule], pairs.near_support[rows]
    forms_a, forms_b = (cuts.chances(side, pairs.changed[rows]) for side in (cut_a, cut_b))
    near_a = near / cuts.longer_ending_forms[cut_a]
    near_b = near / cuts.longer_ending_forms[cut_b].astype(np.float32)
    # Only a stem with a diacritic can lose it, so a rule that changes one has fewer chances.
    scarcity_a = log(cuts.ending_forms[cut_a] / forms_a)
    scarcity_b = log(cuts.ending_forms[cut_b] / forms_b)
    return {
        "a": cuts.form[cut_a],
        "b": cuts.form[cut_b],
        "stem": cuts.end[cut_a].astype(np.int8),
        "strength": evidence / (forms_b + 2) * np.sqrt(support / (forms_a + 2)),
        "certainty": near_b * (evidence / support).clip(0.5) * (1 - 1 / np.sqrt(near)),
        "confidence_a": log(support / forms_a),
        # How many pairs follow the rule, each weighed by how far its stem is from chance.
        "rule_evidence": evidence,
        # Of the forms with the one ending, and a stem that ends in this stem's last letter,
        # the share that have the other ending too.
        "near_confidence_a": (log(near_a) + scarcity_a).clip(max=0),
        "near_confidence_b": (log(near_b) + scarcity_b).clip(max=0),
        # How unlikely two forms are to share the stem by chance.
        "stem_surprise": cuts.surprise[cut_a].clip(-10, 20),
    }


def _describer(forms: Forms, pairs: Pairs) -> Callable[[Ints], Features]:
    """Gives what some of one end's rules tell by themselves, from all rows of their pairs."""
    cuts = pairs.cuts
    with_partner = np.bincount(cuts.ending).astype(np.float32)
    longest_stem = group_max(cuts.form, cuts.end, len(forms))

    def describe(rows: Ints) -> Features:
        cut_a, cut_b, rule = (its[rows].astype(np.intp) for its in (pairs.a, pairs.b, pairs.rule))
        a, b, stem, support = (
            cuts.form[cut_a],
            cuts.form[cut_b],
            cuts.end[cut_a],
            pairs.support[rule],
        )
        forms_a, forms_b = (cuts.chances(side, pairs.changed[rows]) for side in (cut_a, cut_b))
        confidence_a, confidence_b = log(support / forms_a), log(support / forms_b)
        counted = forms.counted[a] & forms.counted[b]
        repeats_a, repeats_b = (log(cuts.ending_repeats[side] + 0.01) for side in (cut_a, cut_b))
        return {
            # The mean weight of the pairs in the rule's evidence.
            "rule_trust": pairs.evidence[rule] / support,
            # Of the forms with the one ending, the share that have the other too.
            "confidence_a": confidence_a,
            "confidence_b": confidence_b,
            # The same, of the forms whose stem is seen with any second ending.
            "confidence_if_inflected_b": log(support / with_partner[cuts.ending[cut_b]]),
            # The share of the rule's stems that end in this stem's last letter.
            "last_letter_share": log(pairs.near_support[rows] / support),
            # The share of forms with the ending that occur twice, and the confidence against it:
            # a rare cell seldom recurs, but a derived word repeats itself as freely as any.
            "repeats_b": repeats_b * counted,
            "confidence_over_repeats_a": (confidence_b - repeats_a) * counted,
            "confidence_over_repeats_b": (confidence_a - repeats_b) * counted,
            # The share of all forms that have the ending, and of those whose stem has another.
            "ending_share_a": log(forms_a / len(forms)),
            "inflected_share_a": log(with_partner[cuts.ending[cut_a]] / cuts.ending_forms[cut_a]),
            # How far the rule keeps to forms that are alike at their other end.
            "tie_to_other_end": _tie(forms, a, rule),
            "stem_length": log(stem),
            "forms_with_stem": log(pairs.forms_with_stem[cut_a]),
            # By how many letters `b` shares more with some other form.
            "longer_stem_b": (longest_stem[b] - stem).clip(max=8),
            **_frequencies(forms, a, b, rule),
        }

    return describe


def _tie(forms: Forms, form: Ints, rule: Ints) -> Floats:
    """The log of how much more often than chance a rule's forms begin alike, as `ge-…-t` do."""
    beginning, shares = forms.first_two
    usual = shares[beginning[form]]
    alike, links = tally(joint(rule, beginning[form])), np.bincount(rule).astype(np.float32)[rule]
    share = (alike - 1 + _FEW_LINKS * usual) / (links - 1 + _FEW_LINKS)
    return group_mean(rule, log(share / usual))[rule]


def _frequencies(forms: Forms, a: Ints, b: Ints, rule: Ints) -> Features:
    """The forms of one word are frequent or rare together. A derived word goes its own way."""
    frequency_a, frequency_b = forms.frequency[a], forms.frequency[b]
    counted = forms.counted[a] & forms.counted[b]
    low, high = np.minimum(frequency_a, frequency_b), np.maximum(frequency_a, frequency_b)
    off_a, off_b = (
        (side - group_mean(rule, side)[rule]) * counted for side in (frequency_a, frequency_b)
    )
    spread_a, spread_b, together = (
        np.bincount(rule, u * v).astype(np.float32)[rule]
        for u, v in ((off_a, off_a), (off_b, off_b), (off_a, off_b))
    )
    return {
        # Only one of the two has a capital; this counts for more if both are frequent.
        "one_capital": (forms.capital[a] ^ forms.capital[b]) * (1 + low.clip(max=2)),
        # How far the ratio of their counts is from the rule's usual one.
        "odd_ratio": np.abs(off_a - off_b),
        # The correlation of the two log counts over the rule's links.
        "rule_correlation": together / np.sqrt((spread_a + _FEW_LINKS) * (spread_b + _FEW_LINKS)),
        # How far the commoner form is up among the function words.
        "prominence": forms.prominence(high),
    }

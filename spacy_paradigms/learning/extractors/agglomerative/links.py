"""Links between forms that may be one word, and the inputs of the network that judges them.

A link's rule is the pair of endings by which its forms differ: `walk ~ walked` follows `∅ ~ ed`.
Form `a` has the commoner ending and `b` the rarer. No input names a language or a letter.
"""

from typing import NamedTuple

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_max, group_mean, joint, tally
from ...network import Features, log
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
    inputs: Features


def find_links(forms: Forms) -> Links:
    """Pair forms by their suffixes and by their prefixes."""
    back, front, front_share = _both_ends(forms)
    if front_share > _MOSTLY_PREFIXES:
        forms = forms.mirrored()
        back, front, front_share = _both_ends(forms)

    sides = [_describe(forms, pairs) for pairs in (back, front)]
    inputs = {name: np.concatenate([side.pop(name) for side in sides]) for name in [*sides[0]]}
    a, b, stem, strength, certainty = map(inputs.pop, ("a", "b", "stem", "strength", "certainty"))
    at_front = np.arange(len(a)) >= len(back.a)
    rule = np.concatenate([2 * back.rule, 2 * front.rule + 1])
    ends, rhymes = np.array([a, b]), Rhymes(forms)
    affixes = (forms.letters.lengths[ends] - stem).astype(np.int8)
    root = np.where(at_front, stem, rhymes.root_length(a, b, stem))

    def best_of_form(values: Floats) -> Floats:
        return np.maximum(*(group_max(side, values, len(forms)) for side in ends))

    lead = strength / best_of_form(strength)[a]
    unusual_end = at_front * np.float32(max(0, 1 - 2 * front_share))
    sure = lead**2 * (1 - unusual_end)

    def typical(values: np.ndarray) -> Floats:
        return np.broadcast_to(sure @ values / (sure.sum() + 1e-9), len(a))

    inputs |= {
        # The rule's evidence, against that of the best rule.
        "rule_evidence": log(inputs["rule_evidence"] / inputs["rule_evidence"].max(initial=1)),
        # Its evidence and confidence in one figure, and that against the best link of `a`.
        "rule_strength": log(strength),
        "lead_for_a": log(lead),
        "ending_length_b": affixes[1],
        # Compounds repeat their last member's rule, so that two roots can pass for two endings.
        "rule_root_length": group_mean(rule, root.clip(max=3))[rule],
        # A prefix, in a language that does little at the front, is likely to be derivation.
        "unusual_end": unusual_end,
        # The same for all links: how full the input's tables are, and what its surest links are
        # like. Where words have many forms, for one, each rule is followed less often.
        "completeness": np.broadcast_to(best_of_form(certainty * ~at_front).mean(), len(a)),
        "typical_ending_length_a": typical(affixes[0]),
        "typical_ending_length_b": typical(affixes[1]),
        "typical_confidence": typical(inputs["confidence_a"]),
        **prefix_inputs(forms, rhymes, ends, rule, at_front, strength),
    }
    return Links(forms, rhymes, a, b, rule, at_front, affixes, inputs)


def _both_ends(forms: Forms) -> tuple[Pairs, Pairs, float]:
    """Suffix pairs, prefix pairs, and the prefixes' share of the evidence."""
    back = find_pairs(forms)
    least = max(1.5, _WEAK_PREFIX_RULE * back.evidence.max(initial=0))
    front = find_pairs(forms.mirrored(), least)

    def weight(pairs: Pairs) -> float:
        linked = pairs.cuts.form[np.concatenate([pairs.a, pairs.b])]
        return float(group_max(linked, np.tile(pairs.evidence, 2), len(forms), 1).sum())

    return back, front, weight(front) / (weight(back) + weight(front))


def _describe(forms: Forms, pairs: Pairs) -> dict[str, np.ndarray]:
    """What one end's pairs tell by themselves. `find_links` takes the first five columns out."""
    cuts, support, rule = pairs.cuts, pairs.support, pairs.rule
    a, b, stem = cuts.form[pairs.a], cuts.form[pairs.b], cuts.end[pairs.a]
    forms_a, forms_b = (cuts.chances(side, pairs.changed) for side in (pairs.a, pairs.b))
    with_partner = np.bincount(cuts.ending).astype(np.float32)[cuts.ending]
    near = pairs.near_support
    near_a = near / cuts.longer_ending_forms[pairs.a]
    near_b = near / cuts.longer_ending_forms[pairs.b].astype(np.float32)
    # Only a stem with a diacritic can lose it, so a rule that changes one has fewer chances.
    scarcity_a = log(cuts.ending_forms[pairs.a] / forms_a)
    scarcity_b = log(cuts.ending_forms[pairs.b] / forms_b)
    trust = pairs.evidence / support
    counted = forms.counted[a] & forms.counted[b]
    repeats_a, repeats_b = (log(cuts.ending_repeats[side] + 0.01) for side in (pairs.a, pairs.b))
    return {
        "a": a,
        "b": b,
        "stem": stem,
        "strength": pairs.evidence / (forms_b + 2) * np.sqrt(support / (forms_a + 2)),
        "certainty": near_b * trust.clip(0.5) * (1 - 1 / np.sqrt(near)),
        # How many pairs follow the rule, each weighed by how far its stem is from chance.
        "rule_evidence": pairs.evidence,
        # The mean of those weights.
        "rule_trust": trust,
        # Of the forms with the one ending, the share that have the other too.
        "confidence_a": log(support / forms_a),
        "confidence_b": log(support / forms_b),
        # The same, of the forms whose stem is seen with any second ending.
        "confidence_if_inflected_b": log(support / with_partner[pairs.b]),
        # The same, of the forms whose stem ends in this stem's last letter.
        "near_confidence_a": (log(near_a) + scarcity_a).clip(max=0),
        "near_confidence_b": (log(near_b) + scarcity_b).clip(max=0),
        # The share of the rule's stems that end in that letter.
        "last_letter_share": log(near / support),
        # The share of forms with the ending that occur twice, and the confidence against it:
        # a rare cell seldom recurs, but a derived word repeats itself as freely as any.
        "repeats_b": repeats_b * counted,
        "confidence_over_repeats_a": (log(support / forms_b) - repeats_a) * counted,
        "confidence_over_repeats_b": (log(support / forms_a) - repeats_b) * counted,
        # The share of all forms that have the ending, and of those whose stem has another.
        "ending_share_a": log(forms_a / len(forms)),
        "inflected_share_a": log(with_partner[pairs.a] / cuts.ending_forms[pairs.a]),
        # How far the rule keeps to forms that are alike at their other end.
        "tie_to_other_end": _tie(forms, a, rule),
        "stem_length": log(stem),
        # How unlikely two forms are to share the stem by chance, and how many do share it.
        "stem_surprise": cuts.surprise[pairs.a].clip(-10, 20),
        "forms_with_stem": log(pairs.forms_with_stem),
        # By how many letters `b` shares more with some other form.
        "longer_stem_b": (group_max(cuts.form, cuts.end, len(forms))[b] - stem).clip(max=8),
        **_frequencies(forms, a, b, rule),
    }


def _tie(forms: Forms, form: Ints, rule: Ints) -> Floats:
    """The log of how much more often than chance a rule's forms begin alike, as `ge-…-t` do."""
    beginning = forms.first_letters(2)
    usual = (np.bincount(beginning) / len(forms)).astype(np.float32)[beginning[form]]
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

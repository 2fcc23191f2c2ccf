"""Links between forms that may be one word, described by features that name no language."""

from typing import NamedTuple

import numpy as np

from ....core.arrays import Bools, Floats, Ints, group_max, group_mean, joint, tally
from ...network import Features, log
from .analogy import Rhymes
from .forms import Forms
from .prefixes import prefix_features
from .rules import Pairs, find_pairs

_WEAK_PREFIX_RULE = 0.02  # of the evidence for the best suffix rule
_MOSTLY_PREFIXES = 0.85  # of the evidence: the language inflects at the front
# What the surest links are like tells what to expect of the others: where words have many forms,
# for one, each rule is followed less often.
_PROFILE = ("stem_surprise", "ending_length_a", "ending_length_b", "confidence_a")


class Links(NamedTuple):
    forms: Forms  # read so that most inflection comes last
    rhymes: Rhymes
    a: Ints
    b: Ints
    rule: Ints
    at_front: Bools  # the forms end alike, rather than begin alike
    features: Features


def find_links(forms: Forms) -> Links:
    """Pair forms by their suffixes and by their prefixes."""
    back, front, front_share = _both_ends(forms)
    if front_share > _MOSTLY_PREFIXES:
        forms = forms.mirrored()
        back, front, front_share = _both_ends(forms)

    sides = [_describe(forms, pairs) for pairs in (back, front)]
    features = {name: np.concatenate([side.pop(name) for side in sides]) for name in [*sides[0]]}
    a, b = features.pop("a"), features.pop("b")
    at_front = np.arange(len(a)) >= len(back.a)

    def best_of_form(values: Floats) -> Floats:
        return np.maximum(*(group_max(side, values, len(forms)) for side in (a, b)))

    strength, certainty = features["strength"], best_of_form(features.pop("certainty") * ~at_front)
    features |= {
        "strength": log(strength),
        "strength_for_a": log(strength / best_of_form(strength)[a]),
        "evidence": log(features["evidence"] / features["evidence"].max(initial=1)),
        # The less a language does at the front, the likelier a prefix is to be derivation.
        "lesser_end": at_front * np.float32(max(0, 1 - 2 * front_share)),
        "completeness": np.broadcast_to(certainty.mean(), len(a)),
    }
    sure = np.exp(2 * features["strength_for_a"]) * (1 - features["lesser_end"])
    for name in _PROFILE:
        typical = sure @ features[name] / (sure.sum() + 1e-9)
        features[f"typical_{name}"] = np.broadcast_to(typical, len(a))
    rule = np.concatenate([2 * back.rule, 2 * front.rule + 1])
    rhymes = Rhymes(forms)
    stem = forms.letters.lengths[a] - features["ending_length_a"]
    features |= _roots(np.where(at_front, stem, rhymes.root_length(a, b, stem)), stem, rule)
    ends = np.array([a, b])
    features |= prefix_features(forms, rhymes, ends, rule, at_front, features["strength"])
    return Links(forms, rhymes, a, b, rule, at_front, features)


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
    """A confidence is the share of forms with one ending of a rule that also have the other."""
    cuts, support, rule = pairs.cuts, pairs.support, pairs.rule
    a, b, end = cuts.form[pairs.a], cuts.form[pairs.b], cuts.end[pairs.a]
    forms_a, forms_b = (cuts.chances(side, pairs.changed) for side in (pairs.a, pairs.b))
    branching = np.bincount(cuts.ending).astype(np.float32)[cuts.ending]
    near = pairs.near_support
    near_a = near / cuts.longer_ending_forms[pairs.a]
    near_b = near / cuts.longer_ending_forms[pairs.b].astype(np.float32)
    # Only a stem with a diacritic can lose it, so a rule that changes one has fewer chances.
    scarcity_a, scarcity_b = (
        log(cuts.ending_forms[side] / chances)
        for side, chances in ((pairs.a, forms_a), (pairs.b, forms_b))
    )
    quality = pairs.evidence / support
    counted = forms.counted[a] & forms.counted[b]
    # Another token of a word is a new form or the same again. A rare cell is seldom either, but a
    # derived word repeats itself as freely as any.
    repeats_a, repeats_b = (log(cuts.ending_repeats[side] + 0.01) for side in (pairs.a, pairs.b))
    return {
        "a": a,
        "b": b,
        "evidence": pairs.evidence,
        "quality": quality,
        "strength": pairs.evidence / (forms_b + 2) * np.sqrt(support / (forms_a + 2)),
        "certainty": near_b * quality.clip(0.5) * (1 - 1 / np.sqrt(near)),
        "confidence_a": log(support / forms_a),
        "confidence_b": log(support / forms_b),
        "branch_confidence_b": log(support / branching[pairs.b]),
        "near_confidence_a": (log(near_a) + scarcity_a).clip(max=0),
        "near_confidence_b": (log(near_b) + scarcity_b).clip(max=0),
        "recurrence_a": (log(support / forms_b) - repeats_a) * counted,
        "recurrence_b": (log(support / forms_a) - repeats_b) * counted,
        "repeats_b": repeats_b * counted,
        "bound_a": log(branching[pairs.a] / cuts.ending_forms[pairs.a]),
        "tied_to_other_end": _tie(forms, a, rule),
        "near_share": log(near / support),
        "crowd": log(pairs.crowd),
        "ending_share_a": log(forms_a / len(forms)),
        "ending_length_a": (forms.letters.lengths[a] - end).astype(np.int8),
        "ending_length_b": (forms.letters.lengths[b] - end).astype(np.int8),
        "stem_length": log(end),
        "stem_surprise": cuts.surprise[pairs.a].clip(-10, 20),
        "stem_changed": pairs.changed,
        "longer_stem_b": (group_max(cuts.form, cuts.end, len(forms))[b] - end).clip(max=8),
        "rule_crowd": group_mean(rule, log(pairs.crowd))[rule],
        **_counts(forms, a, b, rule),
    }


def _roots(root: Ints, stem: Ints, rule: Ints) -> Features:
    """Compounds repeat their last members' rule, so that two roots can pass for two endings."""
    return {
        "root": root.clip(max=4).astype(np.int8),
        "rule_root": group_mean(rule, root.clip(max=3))[rule],
        "rule_simple": group_mean(rule, root == stem)[rule],
    }


def _tie(forms: Forms, form: Ints, rule: Ints) -> Floats:
    """How far a rule keeps to forms that are alike at their other end, as a circumfix does."""
    other_end = forms.first_letters(2)
    usual = (np.bincount(other_end) / len(forms)).astype(np.float32)[other_end[form]]
    alike, links = tally(joint(rule, other_end[form])), np.bincount(rule).astype(np.float32)[rule]
    return group_mean(rule, log((alike - 1 + 5 * usual) / (links + 4) / usual))[rule]


def _counts(forms: Forms, a: Ints, b: Ints, rule: Ints) -> Features:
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
        "one_capital": (forms.capital[a] ^ forms.capital[b]) * (1 + low.clip(max=2)),
        "odd_ratio": np.abs(off_a - off_b),
        "correlation": together / np.sqrt((spread_a + 5) * (spread_b + 5)),
        "prominence": forms.prominence(high),
    }

"""Candidate pairs: forms that begin alike. The two endings left over are the pair's rule."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....core.arrays import (
    Bools,
    Floats,
    Ints,
    joint,
    number,
    offsets,
    ordering,
    place_in_run,
    ranges,
    ranks,
    run_starts,
    tally,
)
from ....core.threads import batches, each, stacked
from ...network import expit
from ...splitting import LONGEST_AFFIX, SHORTEST_STEM
from .forms import Forms

# These bound the work, so that it grows with the forms and not with their pairs.
_ANCHORS = 8  # an ending is paired with this many of the commonest endings of its stem,
_KEPT = 3  # and keeps the strongest few of those pairs
_RARE_ENDING = 1 / 50_000  # of all forms
_WEAK_CONFIDENCE = 0.01
_WEAK_EVIDENCE = 0.3
# A stem that this many forms share, and with so little surprise, says nothing: `the`, `thing`.
# The shortest stems must do better, since their letters may go together anyway: `que`, `quando`.
_MANY_FORMS, _CHANCE = 50, -3


class Cuts(NamedTuple):
    """Forms cut into a stem and an ending."""

    form: Ints
    end: Ints
    ending: Ints
    surprise: Floats  # how unlikely two forms are to share this stem by chance, in nats
    trust: Floats  # the same as a weight from 0 to 1
    ending_forms: Ints  # how many forms of the vocabulary end so
    ending_repeats: Floats  # and the share of them that occur more than once
    longer_ending_forms: Ints  # how many of them also share the letter before
    alike_forms: Ints  # how many of them have a diacritic in their stem, if this one has

    def take(self, rows: Ints) -> "Cuts":
        return Cuts._make(column.take(rows) for column in self)

    def chances(self, rows: Ints, changed: Bools) -> Floats:
        """How many forms could follow a rule. Only a stem with a diacritic can lose it."""
        return np.where(changed, self.alike_forms[rows], self.ending_forms[rows]).astype(np.float32)


class Pairs(NamedTuple):
    """Pairs of cuts with one stem, and what is known of their rule. `a` has the commoner ending."""

    cuts: Cuts
    a: Ints
    b: Ints
    rule: Ints
    changed: Bools  # the two stems differ in their diacritics
    near_support: Floats  # how many of the rule's pairs have a stem that ends in the same letter
    support: Floats  # by rule: how many pairs follow it
    evidence: Floats  # by rule: their trust
    forms_with_stem: Ints  # by cut: how many forms share its stem


def find_pairs(forms: Forms, least_evidence: float = _WEAK_EVIDENCE) -> Pairs:
    """The likeliest partners of each form at each of its stems, in the order of `b`."""
    rare = max(least_evidence, len(forms) * _RARE_ENDING)
    cuts, stem = _at_branches(forms, _cut(forms, rare), rare)
    place, part_here = place_in_run(stem).astype(np.int32), _parting(forms, cuts)
    spelling = forms.letters.piece(cuts.form, 0, cuts.end)
    last_letter = forms.letters.at(cuts.form, cuts.end - 1)

    def pair(batch: Ints) -> dict[str, np.ndarray]:
        """The batch has all cuts with some endings, and so all pairs of the rules that it meets."""
        which, a = ranges(batch - place[batch], place[batch].clip(max=_ANCHORS))
        b = batch[which].astype(np.intp)
        rows = np.flatnonzero(part_here(a, b))
        a, b = a[rows], b[rows]

        changed = spelling[a] != spelling[b]
        change = changed * (1 + (cuts.alike_forms[b] < cuts.ending_forms[b]))
        rule, example = number(3 * (cuts.ending[a] * np.int64(len(stem)) + cuts.ending[b]) + change)
        support, evidence = np.bincount(rule), np.bincount(rule, cuts.trust[b])
        confidence = support / cuts.chances(b[example], changed[example])
        likely = (confidence >= _WEAK_CONFIDENCE) & (evidence > least_evidence)
        rows = np.flatnonzero(likely[rule])
        b, rule = b[rows], rule[rows]

        near = tally(joint(rule, last_letter[b]))
        kept = np.flatnonzero(_rank(b, (confidence * np.sqrt(evidence))[rule]) < _KEPT)
        return {
            "a": a[rows[kept]].astype(np.int32),
            "b": b[kept].astype(np.int32),
            "rule": (np.cumsum(likely, dtype=np.int32) - 1)[rule[kept]],
            "changed": changed[rows[kept]],
            "near_support": near[kept].astype(np.float32),
            "support": support[likely].astype(np.float32),
            "evidence": evidence[likely].astype(np.float32),
            "sizes": np.array([len(kept), likely.sum()]),
        }

    found = stacked(pair, batches(cuts.ending, weight=2), most=_ANCHORS * len(stem) + 2)
    pairs, rules = found.pop("sizes").reshape(-1, 2).T
    found["rule"] += np.repeat(offsets(rules)[:-1], pairs)  # each batch has numbered its own
    order = ordering(found["b"])
    for name in "a", "b", "rule", "changed", "near_support":
        found[name] = found[name][order]
    return Pairs(cuts, **found, forms_with_stem=np.bincount(stem).astype(np.int32)[stem])


def _cut(forms: Forms, rare: float) -> Cuts:
    """Every cut whose ending is not rare. Endings are fingerprints."""
    letters, plain = forms.letters, forms.plain
    repeated, surprise_of = 1 - np.exp(-1.5 * forms.frequency), forms.surprise()
    marks = np.append(np.flatnonzero(letters.codes != plain.codes), [len(plain.codes)])
    first_mark = marks[np.searchsorted(marks, letters.starts)] - letters.starts

    def endings(size: int) -> tuple[Ints, Ints, Ints]:
        """The forms that are long enough, the number of each one's ending, and how many have it."""
        form = np.flatnonzero(letters.lengths >= size + SHORTEST_STEM - 1).astype(np.int32)
        ending, _ = number(letters.piece(form, letters.lengths[form] - size, letters.lengths[form]))
        return form, ending, np.bincount(ending).astype(np.int32)[ending]

    def cut(size: int) -> Cuts:
        form, ending, ending_forms = by_size[size]
        end, longer = letters.lengths[form] - size, np.ones(len(forms), np.int32)
        longer[by_size[size + 1][0]] = by_size[size + 1][2]
        repeats = np.bincount(ending, repeated[form]).astype(np.float32)[ending]
        repeats = (repeats + 2 * repeated.mean()) / (ending_forms + 2).astype(np.float32)
        marked = end > first_mark[form]
        alike = np.bincount(ending, marked).astype(np.int32)[ending]
        alike = np.where(marked, alike, ending_forms)

        rows = np.flatnonzero((end >= max(SHORTEST_STEM, size - 3)) & (ending_forms > rare))
        form, end = form[rows], end[rows]
        surprise = surprise_of(form, end)
        trust = expit((surprise - 3) / 1.5) + 1e-3
        totals = ending_forms[rows], repeats[rows], longer[form], alike[rows]
        return Cuts(form, end, letters.piece(form, end, end + size), surprise, trust, *totals)

    by_size = each(endings, range(LONGEST_AFFIX + 2))
    sizes, most = range(LONGEST_AFFIX, -1, -1), (LONGEST_AFFIX + 1) * len(forms)
    return Cuts(**stacked(lambda size: cut(size)._asdict(), sizes, most))


def _at_branches(forms: Forms, cuts: Cuts, rare: float) -> tuple[Cuts, Ints]:
    """The cuts where forms part ways, ordered by stem and then from the commonest ending."""
    # Stems may differ in their diacritics, except on the last letter: that is the ending's affair.
    last, following = (forms.letters.at(cuts.form, cuts.end + step) for step in (-1, 0))
    stem, example = number(forms.plain.piece(cuts.form, 0, cuts.end - 1) + last)
    differs = (following != following[example][stem]) | (following == 0)
    differs[example] = False
    chance = np.where(cuts.end[example] > SHORTEST_STEM, _CHANCE, 0)
    telling = (cuts.surprise[example] > chance) | (np.bincount(stem) < _MANY_FORMS)
    branches = np.bincount(stem[differs], minlength=len(example)) > 0
    rows = np.flatnonzero((branches & telling)[stem])

    ending, _ = number(cuts.ending[rows])
    uses = np.bincount(ending)
    ending = ranks(-uses).astype(np.int32)[ending]
    common = ending < np.count_nonzero(uses > rare)
    rows, ending = rows[common], ending[common]
    order = ordering(stem[rows].astype(np.int64) * len(uses) + ending)
    rows = rows[order]
    stem = np.cumsum(run_starts(stem[rows]), dtype=np.int32) - 1
    return cuts.take(rows)._replace(ending=ending[order]), stem


def _parting(forms: Forms, cuts: Cuts) -> Callable[[Ints, Ints], Bools]:
    """Tells whether two forms part at their cut. Those that go on alike are paired further on."""
    following = forms.letters.at(cuts.form, cuts.end)
    plain, after = (forms.plain.at(cuts.form, cuts.end + step) for step in (0, 1))
    unique = -1 - np.arange(len(following), dtype=np.int32)
    marked = np.where(following == 0, unique, following)
    unmarked = np.where((following == 0) | (after == 0), unique, joint(plain, after))
    return lambda a, b: (marked[a] != marked[b]) & (unmarked[a] != unmarked[b])


def _rank(group: Ints, strength: Floats) -> Ints:
    """Each row's place in its run of at most `_ANCHORS` rows, from the strongest."""
    stronger = np.zeros(len(group), np.int8)
    for step in range(1, _ANCHORS):
        same, wins = group[step:] == group[:-step], strength[step:] > strength[:-step]
        stronger[:-step] += same & wins
        stronger[step:] += same & ~wins
    return stronger

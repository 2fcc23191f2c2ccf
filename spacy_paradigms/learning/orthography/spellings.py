"""Two everyday spellings of one form: `актёр` and `актер`, `می‌روم` and `میروم`."""

from dataclasses import dataclass, replace
from unicodedata import name

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, offsets, ranges
from ...core.letters import Letters, joined
from ...core.lexicon import Lexicon
from ...core.records import Lexemes, Vocabulary
from ...core.words import JOINERS
from ..editing import with_rows
from .aside import only, stated_forms

# Writers omit a letter's mark if nearly all of its commonest forms also occur without it.
SAMPLE, SMALLEST_SAMPLE, NEARLY_ALL = 50, 10, 0.8
ENDING = 2  # last letters, where a mark may be inflection (`parlé`, `parle`) and shows nothing
SHORTEST = 6  # letters; shorter forms have a twin by chance, as nearly all Vietnamese ones do
OPTIONAL = 0.25  # unmarked uses for each marked one, from which both spellings are everyday ones
# Unmarked uses beyond this many times the usual rate are another word's: `все` beside `всё`.
EXCESS = 1.5
WIDE_EXCESS = 4  # for an everyday spelling, which varies with the kind of text that a word is in
FREQUENT = 200  # the commonest forms, which are in every kind


@dataclass(frozen=True)
class SecondSpellings:
    """Forms that are set aside while their other spelling is learned, with both counts."""

    whole: Vocabulary
    rest: Vocabulary
    learned_as: Ints  # by form: itself, its other spelling, or NONE for a word that stands alone
    optional_letters: str

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "SecondSpellings":
        counts, stated = vocabulary.counts, stated_forms(vocabulary)
        learned_as, optional = np.arange(len(counts)), ""
        frequent = counts > np.sort(counts)[-FREQUENT:][0]
        for letter, marked, plain, telling in _marked_letters(vocabulary):
            rate = _omission_rate(counts, marked[telling], plain[telling])
            marked, plain = marked[plain != NONE], plain[plain != NONE]
            most = rate * np.where(frequent[marked] | (rate < OPTIONAL), EXCESS, WIDE_EXCESS)
            if letter in JOINERS:  # they only shape the letters around them
                most[:] = np.inf
            elif "TONOS" in name(letter, ""):
                # Greek capitals drop it, but `που` is commoner than `πού`.
                most[:] = 1
            ratio = _ratio(counts, plain, marked)
            same = ratio <= most
            if letter in JOINERS or rate >= OPTIONAL:
                optional += letter
                # Such a mark inflects nothing, so `всё` is no form of `все`.
                alone = marked[~same & frequent[marked] & ~stated[marked]]
                learned_as[alone] = NONE
            # One spelling is learned throughout, so that a lexeme's forms share their stem.
            plain_leads = ratio > WIDE_EXCESS if letter in JOINERS else rate > 1
            pairs = np.where(plain_leads, [marked, plain], [plain, marked])[:, same]
            second, first = np.where(stated[pairs[0]], pairs[::-1], pairs)
            _link(learned_as, second[~stated[second]], first[~stated[second]])
        known = learned_as != NONE
        totals = np.zeros_like(counts)
        np.add.at(totals, learned_as[known], counts[known])
        kept = np.flatnonzero(learned_as == np.arange(len(counts)))
        return cls(vocabulary, only(vocabulary, kept, totals), learned_as, optional)

    def put_back(self, lexicon: Lexicon) -> Lexicon:
        """Give each second spelling the analyses of the first. They add no cell to a paradigm."""
        lexicon = replace(lexicon, optional_letters=self.optional_letters)
        if self.rest is self.whole:
            return lexicon
        is_kept = self.learned_as == np.arange(len(self.learned_as))
        known = np.flatnonzero(self.learned_as != NONE)
        first = (np.cumsum(is_kept) - 1)[self.learned_as[known]]
        bounds = offsets(np.bincount(lexicon.rows.form))
        which, source = ranges(bounds[first], np.diff(bounds)[first])
        rows, form, lengths = lexicon.rows.take(source), known[which], self.whole.letters.lengths
        start, end = rows.start.copy(), rows.end.copy()
        for row in np.flatnonzero(lengths[form] != lexicon.letters.lengths[rows.form]).tolist():
            old, new = self.rest.forms[rows.form[row]], self.whole.forms[form[row]]
            start[row], end[row] = _same_stem(old, start[row], end[row], new)
        second = ~is_kept[form]
        given = np.where(second, np.int32(NONE), rows.given)
        rows = Lexemes(form, rows.lexeme, start, end, rows.score, rows.irregular | second, given)
        alone = np.flatnonzero(self.learned_as == NONE)
        own = len(lexicon.paradigm_of) + np.arange(len(alone))
        return with_rows(lexicon, self.whole, rows.join(Lexemes.of(alone, own, 0, lengths[alone])))


def _marked_letters(vocabulary: Vocabulary) -> list[tuple[str, Ints, Ints, Bools]]:
    """Each marked letter or joiner, with three arrays that have an entry for each use of it.

    They give the form, the form without that mark (or NONE), and whether it can show omission.
    """
    letters, unmarked = vocabulary.letters, vocabulary.unmarked
    is_joiner = np.isin(letters.codes, list(map(ord, JOINERS)))
    at = np.flatnonzero((letters.codes != unmarked.codes) | is_joiner)
    form = np.searchsorted(letters.starts, at, "right") - 1
    place = at - letters.starts[form]
    plain = vocabulary.by_key.find(_without_mark(letters, unmarked, form, place, is_joiner[at]))
    code, length = letters.codes[at], letters.lengths[form]
    telling = (place < length - ENDING) & (length >= SHORTEST)
    uses = ((chr(letter), code == letter) for letter in np.unique(code).tolist())
    return [(letter, form[its], plain[its], telling[its]) for letter, its in uses]


def _without_mark(
    letters: Letters, unmarked: Letters, form: Ints, place: Ints, is_joiner: Bools
) -> Ints:
    """The fingerprint of each form without the mark or the joiner at that place."""
    end = place + ~is_joiner
    head = joined(letters.piece(form, 0, place), place, unmarked.piece(form, place, end))
    return joined(head, end, letters.piece(form, place + 1, letters.lengths[form]))


def _omission_rate(counts: Ints, marked: Ints, plain: Ints) -> float:
    """The usual number of unmarked uses for each marked one; 0 if the mark is not omitted."""
    sample = np.argsort(-counts[marked], kind="stable")[:SAMPLE]
    marked, plain = marked[sample], plain[sample]
    if len(sample) < SMALLEST_SAMPLE or np.mean(plain != NONE) < NEARLY_ALL:
        return 0.0
    return float(np.median(_ratio(counts, plain, marked)[plain != NONE]))


def _ratio(counts: Ints, a: Ints, b: Ints) -> Floats:
    return counts[a].clip(1) / counts[b].clip(1)


def _link(learned_as: Ints, second: Ints, first: Ints) -> None:
    """Let each second spelling, and all that follow it, follow its first. None follows a chain."""
    while True:
        ready = (learned_as[second] == second) & ~np.isin(learned_as[first], [NONE, *second])
        if not ready.any():
            return
        target = np.append(np.arange(len(learned_as)), [NONE])
        target[second[ready]] = learned_as[first[ready]]
        learned_as[:] = target[learned_as]
        second, first = second[~ready], first[~ready]


def _same_stem(old: str, start: int, end: int, new: str) -> tuple[int, int]:
    """Where the stem `old[start:end]` lies in a spelling with other joiners."""
    before, through = (sum(letter not in JOINERS for letter in old[:cut]) for cut in (start, end))
    places = [place for place, letter in enumerate(new) if letter not in JOINERS]
    if before == through or end - start == len(old):
        return 0, len(new)
    return places[before], places[through - 1] + 1

"""Where a form shows an affix of a model, and what speaks for its filling that slot.

A match is a row and a slot. The matches with one stem in one model are a table: `porta`, `portae`
and `portam` in the model of `rosa`.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core.arrays import Bools, Floats, Ints, group_max, group_mean, joint, number, tally
from ...core.letters import Letters, without_marks
from ...core.lexicon import Lexicon
from ...table.features import cell_of
from ...table.guessing import begins_with
from ..network import Features, log
from ..splitting import SHORTEST_STEM
from .models import Slot

RIVALS = 4  # models that are judged for each row
PER_FORM = 1.5  # nats; what a table gains by each form, beside the odds of its affix

Affix = tuple[str, str]  # a prefix and a suffix without marks, so that `-ssa` matches `-ssä`
Cuts = dict[Affix, tuple[Ints, Ints]]  # the rows that show it, and the numbers of their stems


class Matches(NamedTuple):
    row: Ints
    slot: Ints
    fit: Floats  # of its table, in nats
    odds: Floats  # of its affix in the model, against its being any word's
    use: Floats  # its affix's share in the model's tables
    company: Floats  # the mean logarithm of the size of its slot's tables
    size: Floats  # of its table
    shown: Floats  # the sum of `use` over its table
    tokens: Floats  # likewise of the counts


def find_matches(
    lexicon: Lexicon, slots: list[Slot], stated: list[int]
) -> tuple[Ints, Ints, Features]:
    """The rows and slots of each row's best matches, and the evidence for them."""
    rows = len(lexicon.rows.form)
    counts = lexicon.vocabulary.counts[lexicon.rows.form]
    # In units of the rarest form, so that a text and a frequency list are alike.
    counts = (counts / counts[counts > 0].min(initial=counts.max() + 1)).clip(1)
    is_raw = ~np.isin(np.arange(rows), stated)
    affixes = [(without_marks(slot.prefix), without_marks(slot.suffix)) for slot in slots]
    by_model = partial(_by_model, slots, affixes, _cuts(lexicon, affixes), is_raw, counts)
    fits = np.array([group_max(its.row, its.fit, rows, -np.inf) for its in by_model()])
    least = np.sort(fits.T)[:, -RIVALS:][:, 0]
    kept = (
        [column[best] for column in its]
        for its in by_model()
        for best in [np.flatnonzero(its.fit >= least[its.row])]
    )
    found = Matches(*map(np.concatenate, zip(*kept, strict=True)))
    evidence = _of_table(lexicon, found, counts) | _of_slot(lexicon, found, slots)
    return found.row, found.slot, evidence


def _cuts(lexicon: Lexicon, affixes: list[Affix]) -> Cuts:
    letters, forms = lexicon.unmarked, lexicon.rows.form
    backwards, showing, stems = letters.mirrored(), {}, []
    starting = {prefix: begins_with(prefix, letters, forms) for prefix in dict(affixes)}
    for prefix, suffix in dict.fromkeys(affixes):
        rows = starting[prefix][begins_with(suffix[::-1], backwards, forms[starting[prefix]])]
        rows = rows[letters.lengths[forms[rows]] >= len(prefix + suffix) + SHORTEST_STEM]
        end = letters.lengths[forms[rows]] - len(suffix)
        showing[prefix, suffix] = rows
        stems.append(letters.piece(forms[rows], len(prefix), end))
    numbered = np.split(number(np.concatenate(stems))[0], np.cumsum([*map(len, stems)])[:-1])
    return dict(zip(showing, zip(showing.values(), numbered, strict=True), strict=True))


def _by_model(
    slots: list[Slot], affixes: list[Affix], cuts: Cuts, is_raw: Bools, counts: Floats
) -> Iterator[Matches]:
    """All matches, a model at a time, since a long list has tens of millions."""
    models = np.array([slot.model for slot in slots])
    for model in range(models[-1] + 1):
        its = np.flatnonzero(models == model)
        row, stem = map(np.concatenate, zip(*(cuts[affixes[i]] for i in its), strict=True))
        matches = np.array([len(cuts[affixes[i]][0]) for i in its])
        slot = np.repeat(np.arange(len(its)), matches)
        # Slots that differ in their marks alone match the same rows, which count once.
        alike = Counter(affixes[i] for i in its)
        once = np.array([1 / alike[affixes[i]] for i in its])[slot]
        size = np.bincount(stem, once).astype(np.float32)[stem]
        # Full tables of the text show best how much each affix is used.
        times = np.bincount(slot, (size - 1).clip(0, 3) ** 2 * is_raw[row], len(its)) + 1.0
        use = times / times.sum()
        odds = log(use * len(is_raw) / matches.clip(1))[slot]
        fit = np.bincount(stem, (odds + PER_FORM) * once).astype(np.float32)[stem]
        shown, tokens = (np.bincount(stem, by)[stem] for by in (use[slot], counts[row] * once))
        company = group_mean(slot, log(size))[slot]
        yield Matches(row, its[slot], fit, odds, use[slot], company, size, shown, tokens)


def _of_table(lexicon: Lexicon, found: Matches, counts: Floats) -> dict[str, Floats]:
    lexeme = lexicon.rows.lexeme[found.row]
    tokens, forms = log(found.tokens).clip(0, 8), np.bincount(lexicon.rows.lexeme)[lexeme]
    lead = found.fit - group_max(found.row, found.fit, len(counts), -np.inf)[found.row]
    return {
        "fit": np.arcsinh(found.fit),
        "lead": np.arcsinh(lead),
        "odds": found.odds,
        "use": log(found.use),
        "company": found.company,
        "size": log(found.size),
        "shown": found.shown,
        "tokens": tokens,
        "missed": (1 - found.shown) * tokens,  # a common word would have shown its other forms
        "share of tokens": counts[found.row] / found.tokens,
        "forms": log(forms),
        "beyond lexeme": log(found.size / forms),
    }


def _of_slot(lexicon: Lexicon, found: Matches, slots: list[Slot]) -> dict[str, Floats]:
    form, letters = lexicon.rows.form[found.row], lexicon.letters
    suffixes = Letters.of([slot.suffix for slot in slots])
    length = suffixes.lengths[found.slot]
    end = letters.lengths[form] - length
    models = np.array([slot.model for slot in slots])
    last = {slot.model << 32 | ord(stem[-1].lower()[-1]) for slot in slots for stem in slot.stems}
    capital = lexicon.vocabulary.has_capital[form]
    by_slot = {
        "capitals": [np.mean([stem[0].isupper() for stem in slot.stems]) for slot in slots],
        "prefix": [bool(slot.prefix) for slot in slots],
        "noun": ["N" in slot.kind for slot in slots],
        "verb": ["V" in slot.kind for slot in slots],
        "adjective": ["ADJ" in slot.kind for slot in slots],
        "speaker": [all(cell_of(tag) & {"1", "2"} for tag in slot.tags) for slot in slots],
        "readings": log([len(slot.tags) for slot in slots]),
        "slots": log(tally(models)),
        "any noun": [any("N" in slot.kind for slot in slots)] * len(slots),
    }
    evidence = {name: np.array(its, np.float32)[found.slot] for name, its in by_slot.items()}
    return evidence | {
        "capitals": abs(evidence["capitals"] - capital),
        "capital": capital,
        "suffix": length.clip(0, 5),
        "stem": end.clip(0, 8),
        "marks": letters.piece(form, end, end + length) == suffixes.piece(found.slot, 0, length),
        "last letter": np.isin(joint(models[found.slot], letters.at(form, end - 1)), list(last)),
    }

"""Naming cells: what the input says of some forms spreads to the lexemes that inflect like them.

The stated forms of one paradigm and one kind of word are a model, such as `ros-a ros-ae ros-am`
with their features. A lexeme lines up with a model where its forms are one stem in the model's
affixes, however the lexeme itself was cut, and takes the features of the model that fits it best.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..core.arrays import NONE, Floats, Ints, group_best, group_max, joint, number, ranges, tally
from ..core.letters import Letters
from ..core.lexicon import Lexicon, Tags
from ..table.columns import CERTAIN
from ..table.features import Cell, Tag, markedness
from ..table.generation.cells import kind_of
from ..table.generation.examples import stated_tags
from ..table.guessing import begins_with
from ..table.readings import LEAST_SHARE
from .splitting import SHORTEST_STEM

MOST_MODELS = 40  # the best attested; the others name only their own paradigm's affixes

# A lexeme's fit with a model is in nats, against its being some other kind of word.
STRAY = 1.5  # for each of its forms that the model lacks
OTHER_CASE = 2.0  # for a capital where the model has none, or the reverse
LONE = 1.0  # times the logarithm of a form's count, if no other form lines up: `and` is no noun
LEAST_FIT = 0.5
SIZE = 0.6  # an affix is as rare in a model as it has affixes, to this power: text uses few of them


class Model(NamedTuple):
    kind: Cell
    capitals: float  # the share of its forms that have one


class Slot(NamedTuple):
    """An affix of a model."""

    model: int
    prefix: str
    suffix: str
    tags: Counter[Tag]


def name_cells(lexicon: Lexicon) -> Lexicon:
    """Give each row the readings that the input states, or else those of its model."""
    stated = stated_tags(lexicon)
    if not stated:
        return replace(lexicon, tags=None)
    names = [("", ""), *sorted({tag for its in stated.values() for tag in its})]
    place = {tag: i for i, tag in enumerate(names)}
    numbers: dict[tuple, int] = {(): 0}

    def numbered(tags: Counter[Tag], least: float = 0) -> int:
        kept = [(tag, n) for tag, n in tags.items() if n >= least * max(tags.values())]
        kept.sort(key=lambda its: (-its[1], markedness(its[0])))
        total = sum(n for _, n in kept)
        readings = tuple((place[tag], max(round(CERTAIN * n / total), 1)) for tag, n in kept)
        return numbers.setdefault(readings, len(numbers))

    models, slots = _models(lexicon, stated)
    of_slot = np.array([numbered(slot.tags, LEAST_SHARE) for slot in slots] + [0], np.int32)
    of_row = of_slot[
        _line_up(lexicon, stated, models, slots) if slots else lexicon.rows.form * 0 - 1
    ]
    of_row[list(stated)] = list(map(numbered, stated.values()))
    return replace(lexicon, tags=Tags(names, list(numbers), of_row))


def _models(lexicon: Lexicon, stated: dict[int, Counter[Tag]]) -> tuple[list[Model], list[Slot]]:
    """The models and all their slots. A lexeme with no paradigm is its own."""
    rows, forms = lexicon.rows, lexicon.vocabulary.forms
    models: dict[tuple, dict[tuple[str, str], Counter[Tag]]] = defaultdict(dict)
    sizes: Counter[tuple] = Counter()
    capitals: Counter[tuple] = Counter()
    for row, tags in stated.items():
        if rows.irregular[row] or lexicon.alone[row]:
            continue
        form, paradigm = forms[rows.form[row]], lexicon.paradigm[row]
        affix = form[: rows.start[row]], form[rows.end[row] :]
        for tag in tags:
            model = kind_of(tag), paradigm, rows.lexeme[row] if paradigm == NONE else NONE
            models[model].setdefault(affix, Counter())[tag] += 1
            sizes[model] += 1
            capitals[model] += lexicon.vocabulary.spelled[rows.form[row]][0].isupper()
    best = [model for model, _ in sizes.most_common() if len(models[model]) > 1][:MOST_MODELS]
    slots = [
        Slot(i, *affix, tags)
        for i, model in enumerate(best)
        for affix, tags in models[model].items()
    ]
    return [Model(model[0], capitals[model] / sizes[model]) for model in best], slots


def _line_up(
    lexicon: Lexicon, stated: dict[int, Counter[Tag]], models: list[Model], slots: list[Slot]
) -> Ints:
    """By row: the slot that it fills, or NONE."""
    row, slot, stem, share = _matches(lexicon, slots)
    lexeme, model = lexicon.rows.lexeme[row], np.array([its.model for its in slots])[slot]
    capital = np.array([word[0].isupper() for word in lexicon.vocabulary.spelled])
    capitals = np.array([its.capitals for its in models])[model]
    odds = -np.log(share * np.bincount([its.model for its in slots])[model] ** SIZE)
    odds -= OTHER_CASE * abs(capital[lexicon.rows.form[row]] - capitals)
    fit = _fit(lexicon, row, model, stem, odds)

    kinds = {its.kind: i for i, its in enumerate(models)}
    kind = np.array([kinds[its.kind] for its in models])[model]
    said = np.full(len(lexicon.paradigm_of), NONE)  # by lexeme: its stated kind
    for its, tags in stated.items():
        said[lexicon.rows.lexeme[its]] = kinds.get(kind_of(max(tags, key=tags.__getitem__)), -2)
    best = group_best(lexeme, fit, len(said))[lexeme]
    wanted = np.where(fit[best] >= LEAST_FIT, kind[best], NONE)
    kept = np.flatnonzero(kind == np.where(said[lexeme] == NONE, wanted, said[lexeme]))
    return np.append(slot[kept], [NONE])[group_best(row[kept], fit[kept], len(lexicon.rows.form))]


def _fit(lexicon: Lexicon, row: Ints, model: Ints, stem: Ints, odds: Floats) -> Floats:
    """By match: how well its lexeme fits its model with its stem, given each match's log odds.

    The mean fit of its paradigm's lexemes is added, so those with few forms follow the others.
    """
    lexeme, paradigms = lexicon.rows.lexeme[row], lexicon.paradigm_of + 1
    pair, first = number(joint(lexeme, model))
    table, _ = number(stem + pair)
    counts = lexicon.vocabulary.counts[lexicon.rows.form[row]].clip(1)
    gain = tally(table, odds + STRAY) - LONE * np.log(counts) * (tally(table) == 1)
    loss = STRAY * np.bincount(lexicon.rows.lexeme)
    paradigm = paradigms[lexeme]
    gains = tally(joint(paradigm, model)[first], group_max(pair, gain, len(first)))[pair]
    usual = (gains - np.bincount(paradigms, loss)[paradigm]) / np.bincount(paradigms)[paradigm]
    return gain - loss[lexeme] + usual * (paradigm > 0)


def _matches(lexicon: Lexicon, slots: list[Slot]) -> tuple[Ints, Ints, Ints, Floats]:
    """Each row and slot whose affix it shows, the stem that is left, and that affix's share."""
    letters, forms = lexicon.letters, lexicon.rows.form
    by_prefix = defaultdict(list)
    for i, slot in enumerate(slots):
        by_prefix[slot.prefix, len(slot.suffix)].append(i)
    suffixes = Letters.of([slot.suffix for slot in slots])
    prints = suffixes.piece(np.arange(len(slots)), 0, suffixes.lengths[: len(slots)])
    starting = {prefix: begins_with(prefix, letters, forms) for prefix, _ in by_prefix}
    found = []
    for (prefix, length), its in by_prefix.items():
        these, rows = np.array(its)[prints[its].argsort()], starting[prefix]
        rows = rows[letters.lengths[forms[rows]] >= len(prefix) + SHORTEST_STEM + length]
        end = letters.lengths[forms[rows]] - length
        ending = letters.piece(forms[rows], end, end + length)
        left, right = (prints[these].searchsorted(ending, side) for side in ("left", "right"))
        which, place = ranges(left, right - left)
        stem = lexicon.unmarked.piece(forms[rows[which]], len(prefix), end[which])
        found.append((rows[which], these[place], stem))
    row, slot_of, stem = map(np.concatenate, zip(*found, strict=True))
    return row, slot_of, stem, tally(slot_of) / len(forms)

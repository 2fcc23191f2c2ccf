"""Guessing a word from its ending, and from any prefix that it seems to begin with."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import group_best, joint, number
from ..letters import Letters
from ..records import NONE, Ints
from .columns import GuessColumns, Index, thousandths
from .edits import Edit

LONGEST_ENDING = 9
SHORTEST_STEM = 3  # unless most stems are shorter
DOUBT = 2.0  # how many examples an ending's shorter ending counts as

_DEPTHS = np.arange(LONGEST_ENDING + 1)


@dataclass(frozen=True)
class Examples:
    """Analysed forms, which words that end alike will follow."""

    form: Ints
    prefix: Ints  # lengths
    suffix: Ints
    paradigm: Ints
    edit: Ints  # into `edits`, whose first changes nothing
    edits: Sequence[Edit]


def guess(guesses: GuessColumns, letters: Letters, form: Ints) -> Ints:
    """For each form, the entry of its longest known ending. Entry 0 leaves a word as it is."""
    lengths = letters.lengths[form, None]
    beginning = longest_beginning(guesses.beginnings, letters, form)
    prints = _ending_prints(letters, form[:, None], beginning[:, None], _DEPTHS)
    entry = guesses.by_ending.find(prints)
    entry[guesses.shortest.take(entry) > lengths] = 0
    return entry.max(axis=1, initial=0)  # longer endings have later entries


def longest_beginning(beginnings: Sequence[str], letters: Letters, form: Ints) -> Ints:
    """For each form, the length of the longest of these prefixes that it begins with."""
    longest = np.zeros(len(form), np.int32)
    for beginning in sorted(beginnings, key=len):
        longest[begins_with(beginning, letters, form)] = len(beginning)
    return longest


def begins_with(beginning: str, letters: Letters, form: Ints) -> Ints:
    """The places in `form` of those that begin so."""
    places = np.arange(len(form))
    for position, letter in enumerate(beginning):
        places = places[letters.at(form[places], position) == ord(letter)]
    return places


def _ending_prints(letters: Letters, form: Ints, beginning: Ints, depth: Ints | int) -> Ints:
    lengths = letters.lengths[form]
    ending = letters.piece(form, np.maximum(lengths - depth, 0), lengths)
    return ending + 31 * letters.piece(form, 0, beginning)


def learn_endings(letters: Letters, examples: Examples, beginnings: list[str]) -> GuessColumns:
    """Find the likeliest analysis for each ending, trusting an ending as far as it has examples."""
    form, edit = examples.form, examples.edit
    fronts, backs = np.array([(len(e.front), len(e.back)) for e in examples.edits]).T
    front = np.maximum(examples.prefix, fronts[edit])
    back = np.maximum(examples.suffix, backs[edit])
    stems = (letters.lengths[form] - examples.prefix - examples.suffix)[examples.paradigm != NONE]
    shortest_stem = min(SHORTEST_STEM, int(np.median(stems))) if len(stems) else SHORTEST_STEM
    beginning = longest_beginning(beginnings, letters, form)
    reading, _ = number(joint(examples.paradigm + 1, examples.prefix << 8 | examples.suffix))

    rows = np.flatnonzero((front <= beginning) & (back <= LONGEST_ENDING))
    belief = np.where(edit == 0, 0.5, 0.0)  # in each example's edit, given the ending so far
    found = []
    for depth in range(LONGEST_ENDING + 1):
        rows = rows[letters.lengths[form[rows]] >= depth]
        prints = _ending_prints(letters, form[rows], beginning[rows], depth)
        ending, endings = number(prints)
        voting = back[rows] <= depth
        choice, _ = number(joint(ending, edit[rows]))
        votes = np.bincount(choice, voting)[choice]
        voters = np.bincount(ending, voting)[ending]
        belief[rows] = (votes + DOUBT * belief[rows]) / (voters + DOUBT)
        detail, _ = number(joint(choice, reading[rows]))
        merit = belief[rows] + 1e-9 * np.bincount(detail, voting)[detail]
        best = group_best(ending, np.where(voting, merit, -1), len(endings))
        best = best[voting[best] & (np.bincount(ending) > 1)]
        found.append((prints[best], rows[best], belief[rows[best]]))
        rows = rows[np.bincount(ending)[ending] > 1]

    prints, row, score = map(np.concatenate, zip(*found, strict=True))
    used, edit = np.unique(np.append(0, edit[row]), return_inverse=True)

    def column(first: int, values: Ints, dtype: type = np.int8) -> Ints:
        return np.append(first, values[row]).astype(dtype)

    affixes = np.maximum(examples.prefix + examples.suffix + shortest_stem, front + back + 1)
    return GuessColumns(
        by_ending=Index.of(prints, np.arange(1, len(prints) + 1)),
        prefix=column(0, examples.prefix),
        suffix=column(0, examples.suffix),
        shortest=column(0, affixes),
        edit=edit.astype(np.int32),
        paradigm=column(NONE, examples.paradigm, np.int32),
        score=thousandths(np.append(0.5, score)),
        edits=[list(examples.edits[i]) for i in used.tolist()],
        beginnings=beginnings,
    )

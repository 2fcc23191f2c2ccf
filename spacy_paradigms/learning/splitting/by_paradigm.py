"""Cutting each form by itself at an affix of a paradigm, so that a lexeme's stem may vary."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import (
    NONE,
    Bools,
    Ints,
    group_best,
    group_max,
    joint,
    number,
    ranges,
    run_starts,
    scramble,
    tally,
)
from ...core.index import Index
from ...core.lexicon import Lexicon
from .by_analogy import REACH
from .common import SHORTEST_STEM

_MOST_CHANGED = 2  # letters by which a form's stem may go on past what it shares
_RARE = 0.02  # of a paradigm's lexemes; an affix that fewer show has no place in it
_CHANCE = 0.002  # that a form shows a given affix by accident
_PER_LETTER, _PER_CHANGE = 1.5, 1.0  # in log odds: for a letter of affix, against one of change
_BLOCK = 4096  # lexemes scored against all paradigms at once


def split_by_paradigm(lexicon: Lexicon, is_open: Bools) -> Lexicon:
    """Of the open lexemes, split the unsplit forms, and find a paradigm for those that lack one.

    `zamek zamku zamki` share only `zam-`, but are `zamek zamk-u zamk-i` in the paradigm `∅ u i`.
    A lexeme gets its likeliest paradigm if that explains two of its forms, and most of its use.
    """
    rows, paradigm_of, count = lexicon.rows, lexicon.paradigm_of, len(is_open)
    asked = is_open[rows.lexeme] & (rows.irregular | (lexicon.paradigm == NONE))
    if not len(lexicon.regular):
        return lexicon
    known, odds = _affix_odds(lexicon)
    row, end, merit = _cuts(lexicon, np.flatnonzero(asked))
    affix = known.find(replace(rows.take(row), end=end).affixes(lexicon.unmarked))
    row, end, merit, affix = (its[affix != NONE] for its in (row, end, merit, affix))
    lexeme = rows.lexeme[row]

    likeliest, prior = paradigm_of.copy(), np.log(np.bincount(paradigm_of + 1)[1:])
    for first in range(0, count, _BLOCK):
        here = np.flatnonzero((lexeme // _BLOCK == first // _BLOCK) & (paradigm_of[lexeme] == NONE))
        starts = np.flatnonzero(run_starts(row[here]))
        by_row = np.maximum.reduceat(odds[affix[here]] + merit[here, None], starts).clip(0)
        its, of_row = np.unique(lexeme[here[starts]], return_inverse=True)
        sums = csr_array(
            (np.ones(len(starts)), (of_row, np.arange(len(starts)))), (len(its), len(starts))
        )
        likeliest[its] = (sums @ by_row + prior).argmax(axis=1)

    merit = merit + odds[affix, likeliest[lexeme]]
    best = group_best(row, merit, len(asked))
    best = best[(best != NONE) & (np.append(merit, [0])[best] > 0)]
    row, end, lexeme = row[best], end[best], lexeme[best]
    # An affix explains one form of a lexeme. Else any word could be a run of bare stems.
    cell, example = number(joint(lexeme, affix[best]))
    explained = group_max(cell, lexicon.weight[row], len(example))
    shown = np.bincount(lexeme[example], minlength=count)
    use = np.bincount(lexeme[example], explained, count) / np.bincount(rows.lexeme, lexicon.weight)
    fits = (shown >= np.bincount(rows.lexeme).clip(max=2)) & (use > 0.5)
    paradigm_of = np.where(fits, likeliest, paradigm_of)

    placed = paradigm_of[lexeme] != NONE
    ends, irregular = rows.end.copy(), rows.irregular | (asked & (paradigm_of[rows.lexeme] != NONE))
    ends[row[placed]], irregular[row[placed]] = end[placed], False
    ends = np.where(irregular, lexicon.letters.lengths[rows.form], ends)
    rows = replace(rows, start=rows.start * ~irregular, end=ends, irregular=irregular)
    return replace(lexicon, rows=rows, paradigm_of=paradigm_of)


def _affix_odds(lexicon: Lexicon) -> tuple[Index, np.ndarray]:
    """The paradigms' affixes, and (affixes, paradigms): the log odds of each against chance."""
    row, sizes = lexicon.regular, np.bincount(lexicon.paradigm_of + 1)[1:]
    prints, paradigm = lexicon.rows.take(row).affixes(lexicon.unmarked), lexicon.paradigm[row]
    lexemes = tally(scramble(prints) + paradigm)
    share = lexemes / sizes[paradigm]
    usual = (share >= _RARE) & ((lexemes > 1) | (share > 0.2))
    affix, example = number(prints[usual])
    odds = np.full((len(example), len(sizes)), -np.inf, np.float32)
    odds[affix, paradigm[usual]] = np.log(share[usual] / _CHANCE)
    return Index.of(prints[usual][example], np.arange(len(example))), odds


def _cuts(lexicon: Lexicon, asked: Ints) -> tuple[Ints, Ints, np.ndarray]:
    """The ends that each asked row's stem may have, with their log odds, ordered by row."""
    rows = lexicon.rows.take(asked)
    head, lengths = lexicon.main_row[rows.lexeme], lexicon.letters.lengths[rows.form]
    starts = np.array([rows.start, lexicon.rows.start[head]])
    shared = lexicon.unmarked.common_prefix(rows.form, lexicon.rows.form[head], starts)
    # The commonest form shares as much as any other does with it, and a lone one has its split.
    others = group_max(rows.lexeme, shared * (head != asked), len(lexicon.paradigm_of))
    shared = np.where(head == asked, np.maximum(others[rows.lexeme], rows.end - rows.start), shared)
    first = rows.start + np.maximum(shared - REACH, SHORTEST_STEM)
    last = np.minimum(rows.start + shared + _MOST_CHANGED, lengths)
    which, end = ranges(first, (last + 1 - first).clip(0) * (shared >= SHORTEST_STEM))
    changed = (end - (rows.start + shared)[which]).clip(0)
    merit = _PER_LETTER * (lengths[which] - end) - _PER_CHANGE * changed
    return asked[which], end, merit.astype(np.float32)

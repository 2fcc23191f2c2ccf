"""The first split: at the letters that a lexeme's forms have in common."""

from dataclasses import replace
from os.path import commonprefix

import numpy as np

from ...core.arrays import NONE, Ints, group_best, group_max, joint, number, ranges
from ...core.letters import Letters
from ...core.records import Lexemes, Vocabulary
from ...core.words import key

SHORTEST_STEM = 2  # letters; any two words may share a single one
LONGEST_AFFIX = 8  # letters; this bounds the cuts that are tried


def split(vocabulary: Vocabulary, lexemes: Lexemes) -> Lexemes:
    """Split the rows that are not split yet. Stems that differ only in diacritics count as one."""
    rows = np.flatnonzero(lexemes.start == NONE)
    if not len(rows):
        return lexemes
    letters = vocabulary.unmarked
    model, first, last = (column[lexemes.lexeme[rows]] for column in _stems(letters, lexemes))
    start, end, irregular = lexemes.start.copy(), lexemes.end.copy(), lexemes.irregular.copy()
    start[rows], end[rows] = first, last

    form = lexemes.form[rows]
    fits = last <= letters.lengths[form]
    here = letters.piece(form, first * fits, last * fits)
    for i in np.flatnonzero(here != letters.piece(model, first, last)).tolist():
        text = letters.text(form[i])
        span = _find_stem(letters.text(model[i])[first[i] : last[i]], text)
        start[rows[i]], end[rows[i]] = span or (0, len(text))
        irregular[rows[i]] = span is None
    return replace(lexemes, start=start, end=end, irregular=irregular)


def split_lone_forms(vocabulary: Vocabulary, lexemes: Lexemes) -> Lexemes:
    """A lexeme's only form can still be split, where it parts from its given lemma."""
    size = np.bincount(lexemes.lexeme[number(joint(lexemes.lexeme, lexemes.form))[1]])
    end = lexemes.end.copy()
    for row in np.flatnonzero((size[lexemes.lexeme] == 1) & (lexemes.given != NONE)).tolist():
        said = vocabulary.given[lexemes.given[row]]
        shared = len(commonprefix([said.form, key(said.lemma, vocabulary.lang)]))
        if said.start == NONE and lexemes.start[row] == 0 and shared >= SHORTEST_STEM:
            end[row] = min(end[row], shared)
    return replace(lexemes, end=end)


def _stems(letters: Letters, lexemes: Lexemes) -> tuple[Ints, Ints, Ints]:
    """For each lexeme, a form and the span of the stem in it."""
    form, lexeme = lexemes.form, lexemes.lexeme
    count = int(lexeme.max()) + 1
    is_split = lexemes.start != NONE
    # A form that is already split, or else the shortest one, is the model for the others.
    row = group_best(lexeme, np.where(is_split, 0, -letters.lengths[form]), count)
    model, start, end = form[row], lexemes.start[row], lexemes.end[row]

    def shared(view: Letters) -> Ints:
        return -group_max(lexeme, -view.common_prefix(form, model[lexeme]), count, -(2**30))

    front, back, unsplit = shared(letters), shared(letters.mirrored()), start == NONE
    start[unsplit], end[unsplit] = 0, np.where(front, front, letters.lengths[model])[unsplit]

    # One form such as `abzulehnen` must not leave `ablehnen` with the stem `ab`.
    short = (front < SHORTEST_STEM) | (back > front) | (2 * front < letters.lengths[model])
    doubtful = unsplit & short & (np.bincount(lexeme) > 1)
    rows = np.flatnonzero(doubtful[lexeme])
    row, first, last = _most_shared_piece(letters, form[rows], lexeme[rows])
    row = rows[row]
    model[lexeme[row]], start[lexeme[row]], end[lexeme[row]] = form[row], first, last
    return model, start, end


def _most_shared_piece(letters: Letters, form: Ints, lexeme: Ints) -> tuple[Ints, Ints, Ints]:
    """For lexemes whose forms begin differently, the long piece that most of them hold."""
    lengths = letters.lengths[form]
    row, start = ranges(np.zeros_like(form), np.clip(lengths - 1, 0, LONGEST_AFFIX + 1))
    shortest = np.maximum(start + SHORTEST_STEM, lengths[row] - LONGEST_AFFIX)
    which, end = ranges(shortest, lengths[row] + 1 - shortest)
    row, start = row[which], start[which]
    text, _ = number(letters.piece(form[row], start, end))
    piece, _ = number(joint(lexeme[row], text))
    holders = np.bincount(piece[number(joint(piece, row))[1]])[piece]
    # A stem that needs no prefix is worth more, since other lexemes can then share its paradigm.
    size = (end - start) * np.where(start, 1, 1.5)
    merit = (holders - 1) * holders * size - start / (LONGEST_AFFIX + 1)
    best = group_best(lexeme[row], merit, int(lexeme.max(initial=0)) + 1)
    best = best[best != NONE]
    best = best[holders[best] > 1]
    return row[best], start[best], end[best]


def _find_stem(stem: str, form: str) -> tuple[int, int] | None:
    """Where a form holds the stem, or a variant of it: `sang` for `sing`."""
    if (start := form.find(stem)) >= 0:
        return start, start + len(stem)
    for growth in (0, 1, -1, 2, -2):
        size = len(stem) + growth
        for start in range(len(form) - size + 1 if size >= SHORTEST_STEM else 0):
            if form[start] == stem[0] and form[start + size - 1] == stem[-1]:
                return start, start + size
    shared = len(commonprefix([stem, form]))
    return (0, shared) if shared >= max(SHORTEST_STEM, len(stem) - 2) else None

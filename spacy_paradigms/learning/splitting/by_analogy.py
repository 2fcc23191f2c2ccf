"""Moving a lexeme's cut to where other lexemes with the same pairs of endings have theirs."""

from dataclasses import replace

import numpy as np

from ...core.arrays import (
    Bools,
    Floats,
    Ints,
    group_best,
    group_max,
    number,
    offsets,
    ranges,
    scramble,
    tally,
)
from ...core.letters import Letters
from ...core.lexicon import Lexicon
from ...core.records import Lexemes
from .common import SHORTEST_STEM

REACH = 3  # letters that a cut may move, either way
_ENOUGH = 0.45  # of the vote; under half, since missing forms only ever make a stem too long
_UNTAUGHT = 0.5  # the vote for the present cut of a pair whose endings no other lexeme has
_PARTED = 0.6  # the vote of a form that has parted from the stem, and may be another word


def split_by_analogy(lexicon: Lexicon, is_open: Bools) -> Lexicon:
    """Move both cuts of the lexemes that are open. A form that loses its stem is left unsplit."""
    if not is_open.any():
        return lexicon
    rows, letters = lexicon.rows, lexicon.unmarked
    lengths = letters.lengths[rows.form]

    def mirrored(rows: Lexemes) -> Lexemes:
        return replace(rows, start=lengths - rows.end, end=lengths - rows.start)

    rows = _move_ends(letters, rows, lexicon.weight, is_open)
    if rows.start.any():
        rows = mirrored(_move_ends(letters.mirrored(), mirrored(rows), lexicon.weight, is_open))
    return replace(lexicon, rows=rows)


def _move_ends(letters: Letters, rows: Lexemes, use: Floats, is_open: Bools) -> Lexemes:
    """Pair each lexeme's commonest form with its others, and let the pairs vote on the stem.

    `ορισμός ~ ορισμό` votes for `ορισμ-`, as most lexemes with `ος ~ ο` are cut there or before.
    In `pelko pelkoa pelkoja pelto`, two pairs vote for `pelko-` and outweigh the rare `ko ~ to`.

    `use` is by row and `is_open` by lexeme. A cut is a length of the stem, and the shortest one
    that wins its vote is taken. `pairs` is (2, pairs): the commonest form's row, and the other's.
    """
    count, lengths, regular = len(is_open), letters.lengths[rows.form], ~rows.irregular
    head = group_best(rows.lexeme, use * regular, count)
    stem = (rows.end - rows.start)[head]
    other = np.flatnonzero(regular & (head[rows.lexeme] != np.arange(len(use))))
    lexeme = rows.lexeme[other]
    pairs = np.array([head[lexeme], other])
    shared = letters.common_prefix(rows.form[pairs[0]], rows.form[other], rows.start[pairs]).clip(
        stem[lexeme]
    )

    def endings(pairs: Ints, cut: Ints) -> Ints:
        """One fingerprint for both of a pair's endings after this cut, in either order."""
        start = np.minimum(rows.start[pairs] + cut, lengths[pairs])
        return scramble(letters.piece(rows.form[pairs], start, lengths[pairs])).sum(axis=0)

    # Each lexeme has a run of options, and each of its pairs casts a ballot on each option.
    shortest = np.maximum(stem - REACH, np.minimum(stem, SHORTEST_STEM + 1))
    longest = np.minimum(stem + REACH + 1, group_max(lexeme, shared, count))
    options = (longest + 1 - shortest).clip(0)
    pair, cut = ranges(shortest[lexeme], options[lexeme])
    voter = lexeme[pair]
    option = offsets(options)[voter] + cut - shortest[voter]

    # A pair votes as the other lexemes with its endings are cut. Fuller ones know better.
    alike, _ = number(endings(pairs[:, pair], cut))
    say = np.bincount(lexeme, minlength=count)[voter] * (cut <= shared[pair])
    yes = say * (stem[voter] <= cut)
    others_yes, others = (np.bincount(alike, its)[alike] - its for its in (yes, say))
    usual_say = say.sum() / max(len(say), 1)
    vote = (others_yes + usual_say * _UNTAUGHT * (stem[voter] <= cut)) / (others + usual_say)
    vote[cut >= shared[pair]] = _PARTED
    weight = np.log(tally(endings(pairs, shared)) + 0.5)[pair]

    owner, length = ranges(shortest, options)
    wins = np.bincount(option, weight * (vote - _ENOUGH), len(owner)) > 0
    wins |= length == longest[owner]  # so that every lexeme has a winner
    new = -group_max(owner[wins], -length[wins], count, -int(lengths.max()))
    new = np.where(is_open & (options > 0), new, stem)

    irregular = rows.irregular.copy()
    irregular[other] = shared < new[lexeme]
    end = (rows.end + (new - stem)[rows.lexeme]).clip(rows.start + 1, lengths)
    start, end = np.where(irregular, 0, rows.start), np.where(irregular, lengths, end)
    return replace(rows, start=start, end=end.astype(np.int32), irregular=irregular)

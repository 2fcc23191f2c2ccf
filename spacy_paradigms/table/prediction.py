"""Which affixes a lexeme can take: those of the lexemes that are most like it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..core.arrays import NONE, Floats, Ints, joint, number, offsets, ranges
from ..core.letters import Letters
from .columns import Columns

MODELS = 400  # how many of a paradigm's lexemes one is compared with
LARGE_PARADIGM = 100  # lexemes
LEAST_SHARE = 0.25  # of the models' weight, for a form to be predicted

# How many times more a model weighs for each thing that it shares with the lexeme.
PER_AFFIX = 10
PER_LAST_LETTER = 4

_LETTER_BITS = 21
_LETTER_MASKS = [(1 << _LETTER_BITS * letters) - 1 for letters in (1, 2, 3)]


def last_letters(letters: Letters, form: Ints, end: Ints) -> Ints:
    """The three letters before `end`, as one number."""
    codes = (letters.at(form, np.maximum(end - 1 - back, -1)) for back in range(3))
    return np.sum([c.astype(np.int64) << _LETTER_BITS * back for back, c in enumerate(codes)], 0)


@dataclass(frozen=True)
class Profiles:
    """What is compared of some lexemes. Lexeme `which[i]` is attested with `affix[i]`."""

    id: Ints
    last_letters: Ints
    which: Ints
    affix: Ints


class Predictor:
    """Compares a lexeme with the most frequent ones of its paradigm."""

    def __init__(self, columns: Columns) -> None:
        self._lexemes, self._affix_count = columns.lexemes, len(columns.affixes)
        rows, paradigm = columns.rows, columns.lexemes.paradigm
        regular = np.flatnonzero(columns.row_affix != NONE)
        pairs = regular[number(joint(rows.lexeme[regular], columns.row_affix[regular]))[1]]
        self._affixes = columns.row_affix[pairs]
        self._shown = np.bincount(rows.lexeme[pairs], minlength=len(paradigm))
        self._affix_bounds = offsets(self._shown)
        self._is_given = np.bincount(rows.lexeme, rows.source, len(paradigm)) > 0
        self._sizes = np.bincount(paradigm + 1)
        self._members = np.argsort(paradigm, kind="stable")
        self._member_bounds = offsets(self._sizes)[1:]

    def members(self, paradigm: int) -> Ints:
        """A paradigm's lexemes, most frequent first."""
        return self._members[self._member_bounds[paradigm] : self._member_bounds[paradigm + 1]]

    def for_lexemes(self, ids: Ints) -> Iterator[tuple[int, list[int]]]:
        """Places in `ids`, each with the affixes predicted for it."""
        shown, paradigms = self._shown[ids], self._lexemes.paradigm[ids]
        # One learned form is a guess, which only a large paradigm makes safe to build on.
        is_safe = self._is_given[ids] | (self._sizes[paradigms + 1] >= LARGE_PARADIGM)
        paradigms = np.where(shown > np.where(is_safe, 0, 1), paradigms, NONE)
        for paradigm in set(paradigms.tolist()) - {NONE}:
            places = np.flatnonzero(paradigms == paradigm)
            predicted = self._follow(paradigm, self._profiles(ids[places]))
            yield from zip(places.tolist(), predicted, strict=True)

    def for_guess(self, paradigm: int, stem: str, affix: int) -> list[int]:
        """The affixes predicted for a stem that is guessed to be in a paradigm."""
        first = np.zeros(1, int)
        last = last_letters(Letters.of([stem]).unmarked(), first, first + len(stem))
        return self._follow(paradigm, Profiles(first + NONE, last, first, first + affix))[0]

    def _profiles(self, ids: Ints) -> Profiles:
        first = self._affix_bounds[ids]
        which, pairs = ranges(first, self._affix_bounds[ids + 1] - first)
        return Profiles(ids, self._lexemes.last_letters[ids], which, self._affixes[pairs])

    def _follow(self, paradigm: int, ours: Profiles) -> list[list[int]]:
        """For each of our lexemes, the further affixes that its likes in the paradigm take."""
        models = self._profiles(self.members(paradigm)[:MODELS])
        column = np.zeros(self._affix_count, np.int32)
        column[models.affix] = 1
        affixes = np.flatnonzero(column)
        column[affixes] = np.arange(1, len(affixes) + 1)

        def attested(some: Profiles) -> Floats:
            takes = np.zeros((len(some.id), len(affixes) + 1), np.float32)
            takes[some.which, column[some.affix]] = 1
            return takes[:, 1:]

        we_take, they_take = attested(ours), attested(models)
        likeness = we_take @ they_take.T * _log(PER_AFFIX)
        for mask in _LETTER_MASKS:
            same = ours.last_letters[:, None] & mask == models.last_letters & mask
            likeness += same * _log(PER_LAST_LETTER)
        likeness[ours.id[:, None] == models.id] = NONE
        weight = np.exp(np.maximum(likeness - likeness.max(axis=1, keepdims=True), -30))
        share = weight @ they_take / weight.sum(axis=1, keepdims=True)
        which, wanted = ((share >= LEAST_SHARE) & (we_take == 0)).nonzero()
        bounds, predicted = (
            which.searchsorted(np.arange(len(ours.id) + 1)),
            affixes[wanted].tolist(),
        )
        return [predicted[start:end] for start, end in pairwise(bounds.tolist())]


def _log(factor: float) -> np.float32:
    return np.float32(np.log(factor))

"""Which affixes a lexeme can take: those of the lexemes that are most like it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import group_best, joint, ranges
from ..letters import Letters
from ..records import NONE, Floats, Ints
from .columns import Columns, offsets

MODELS = 400  # the most lexemes that one is compared with
FEWEST_MODELS = 8
LEAST_SHARE = 0.35  # of the models' weight, for a form to be predicted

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
    """Compares a lexeme with the most frequent ones that share its rarest affix.

    Its own paradigm would be a worse guide: lexemes may be there just because they lack a form.
    """

    def __init__(self, columns: Columns) -> None:
        self._lexemes = columns.lexemes
        rows = columns.rows
        pairs = np.unique(joint(rows.lexeme, rows.affix + 1)[rows.affix != NONE])
        lexeme, self._affixes = pairs >> 32, pairs.astype(np.int32) - 1
        self._affix_bounds = offsets(np.bincount(lexeme, minlength=len(self._lexemes.paradigm)))
        # A pool of models is the takers of an affix, or (numbered after those) a paradigm.
        self._first_paradigm = len(columns.affixes)
        members = np.flatnonzero(self._lexemes.paradigm != NONE)
        pool = np.append(self._affixes, self._first_paradigm + self._lexemes.paradigm[members])
        self._pooled = np.sort(joint(pool, np.append(lexeme, members))).astype(np.int32)
        self._pool_sizes = np.bincount(pool)
        self._pool_bounds = offsets(self._pool_sizes)

    def members(self, paradigm: int) -> Ints:
        """A paradigm's lexemes, most frequent first."""
        return self._pool(self._first_paradigm + paradigm)

    def for_lexemes(self, ids: Ints) -> Iterator[tuple[int, list[int]]]:
        """Places in `ids`, each with the affixes predicted for it."""
        known = self._profiles(ids)
        size = self._pool_sizes[known.affix]
        rarest = group_best(
            known.which, np.where(size < FEWEST_MODELS, size - 2**31, -size), len(ids)
        )
        pool = np.append(known.affix, NONE)[rarest]
        bound = self._lexemes.bound[ids]
        pool[bound] = self._first_paradigm + self._lexemes.paradigm[ids[bound]]
        for number in np.unique(pool[rarest != NONE]).tolist():
            places = np.flatnonzero((pool == number) & (rarest != NONE))
            predicted = self._follow(number, self._profiles(ids[places]))
            yield from zip(places.tolist(), predicted, strict=True)

    def for_guess(self, paradigm: int, stem: str, affix: int) -> list[int]:
        """The affixes predicted for a stem that is guessed to be in a paradigm."""
        first = np.zeros(1, int)
        last = last_letters(Letters.of([stem]).unmarked(), first, first + len(stem))
        guessed = Profiles(first + NONE, last, first, first + affix)
        return self._follow(self._first_paradigm + paradigm, guessed)[0]

    def _pool(self, number: int) -> Ints:
        return self._pooled[self._pool_bounds[number] : self._pool_bounds[number + 1]]

    def _profiles(self, ids: Ints) -> Profiles:
        first = self._affix_bounds[ids]
        which, pairs = ranges(first, self._affix_bounds[ids + 1] - first)
        return Profiles(ids, self._lexemes.last_letters[ids], which, self._affixes[pairs])

    def _follow(self, pool: int, ours: Profiles) -> list[list[int]]:
        """For each of our lexemes, the further affixes that its likes in a pool mostly take."""
        models = self._profiles(self._pool(pool)[:MODELS])
        column = np.zeros(self._first_paradigm, np.int32)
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
        return [affixes[row].tolist() for row in (share >= LEAST_SHARE) & (we_take == 0)]


def _log(factor: float) -> np.float32:
    return np.float32(np.log(factor))

"""Which affixes a lexeme can take: those of the lexemes that are most like it.

A rare affix is missing from most lexemes only because they are rare too. So a lexeme speaks against
an affix as far as it is frequent enough to have shown it.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.letters import unmarked

LEAST_CHANCE = 0.3  # for a form to be predicted
MANY_MODELS = 30  # an affix that only one of so many shows is another word: `νόμ-ιμος`
MOST_PRIOR = 0.95  # that a lexeme takes an affix, before its own forms are counted
DOUBT = 0.2  # the weight of a model that takes no affix at all
EVEN_COUNT = 8  # times the rarest form's; a form expected this often is as likely seen as not
MOST_SEEN = 0.6  # the most that one missing form says: frequent ones go missing too

# What a model's likeness to a lexeme gains or loses, in nats.
PER_AFFIX = 0.3  # times the surprise of an affix that both show
PER_GAP = 0.2  # for one that only one shows, though the other is frequent enough to
PER_LAST_LETTER = 0.7  # of the stem's last three
PER_VOWEL = 0.7  # of its last three, for vowel harmony
SYLLABLES = 0.7  # both stems have one, or both have more

# Of two affixes that differ only in their marks, one may be a slip for the other, or its rival.
SLIP = 15  # times as rare
RIVALRY = 0.2  # the most of the rarer one's lexemes that show both


class Profile(NamedTuple):
    """What is compared of a lexeme."""

    id: int
    stem: str
    counts: Mapping[int, float]  # by affix, against the rarest form in the table


class Predictor:
    """Compares lexemes with the models of one paradigm."""

    def __init__(self, models: Sequence[Profile], affixes: Sequence[list[str]], vowels: str):
        self._vowels, self._ids = vowels, np.array([model.id for model in models])
        self._affixes = list(dict.fromkeys(affix for model in models for affix in model.counts))
        self._column = {affix: column for column, affix in enumerate(self._affixes)}
        self._endings = self._endings_of(models)
        counts = self._counts(models)
        self._shown = np.sign(counts)
        shares = counts / (counts.sum(axis=1, keepdims=True) + 1e-9)
        takers = self._shown.sum(axis=0)
        self._use = np.exp(np.log(shares + 1 - self._shown).sum(axis=0) / takers)
        self._strays = (takers == 1) & (len(models) >= MANY_MODELS)
        self._surprise = 1 - np.log(takers / len(models))
        self._visible = self._visibility(counts)
        self._lacked = self._visible * (1 - self._shown)
        self._slips, self._rivals = self._twins(["-".join(affixes[a]) for a in self._affixes])

    def predict(self, lexemes: Sequence[Profile]) -> list[list[int]]:
        """Each lexeme's further affixes, likeliest first."""
        counts = self._counts(lexemes)
        shown = np.sign(counts)
        lacked = self._visibility(counts) * (1 - shown)
        likeness = PER_AFFIX * (shown * self._surprise) @ self._shown.T
        likeness -= PER_GAP * (shown @ self._lacked.T + lacked @ self._shown.T)
        worth = [PER_LAST_LETTER] * 3 + [PER_VOWEL] * 3 + [SYLLABLES]
        for ours, theirs, nats in zip(self._endings_of(lexemes), self._endings, worth, strict=True):
            likeness += (ours[:, None] == theirs) * np.float32(nats)
        likeness[np.array([lexeme.id for lexeme in lexemes])[:, None] == self._ids] = -99
        weight = np.exp(np.maximum(likeness - likeness.max(axis=1, keepdims=True), -30))
        takers = weight @ self._shown
        prior = np.minimum(takers / (weight @ self._visible + DOUBT), MOST_PRIOR)
        chance = prior * (1 - lacked) / (1 - prior * lacked)
        wanted = (chance >= LEAST_CHANCE) & (shown == 0) & ~self._slips & ~self._strays
        for one, other in self._rivals:
            wanted[:, one] &= (takers[:, one] >= takers[:, other]) & (shown[:, other] == 0)
        return [
            [self._affixes[i] for i in sorted(row.nonzero()[0].tolist(), key=(-its).__getitem__)]
            for row, its in zip(wanted, chance, strict=True)
        ]

    def _counts(self, lexemes: Sequence[Profile]) -> Floats:
        """Lexemes × affixes."""
        counts = np.zeros((len(lexemes), len(self._affixes) + 1), np.float32)
        for row, lexeme in enumerate(lexemes):
            for affix, count in lexeme.counts.items():
                counts[row, self._column.get(affix, -1)] = count
        return counts[:, :-1]

    def _visibility(self, counts: Floats) -> Floats:
        """The chance that a lexeme would show each affix, if it took it."""
        expected = counts.sum(axis=1, keepdims=True) * self._use
        return MOST_SEEN * expected / (expected + EVEN_COUNT)

    def _endings_of(self, lexemes: Sequence[Profile]) -> Ints:
        """Rows of hashes: of each stem's last letters, its last vowels, and whether it is long."""
        rows = []
        for stem in (lexeme.stem.lower() for lexeme in lexemes):
            letters = "".join(map(unmarked, stem[-3:]))
            vowels = [letter for letter in stem if unmarked(letter) in self._vowels]
            ends = [letters[-n:] for n in (1, 2, 3)] + [frozenset(vowels[-n:]) for n in (1, 2, 3)]
            rows.append([*map(hash, ends), len(vowels) > 1])
        return np.array(rows).T

    def _twins(self, texts: list[str]) -> tuple[np.ndarray, list[tuple[int, int]]]:
        """Which affixes are slips, as `-ic` for `-ić`; and the rivals, as `-ssa` and `-ssä`."""
        alike: dict[str, list[int]] = {}
        for column, text in enumerate(texts):
            alike.setdefault(outline(text), []).append(column)
        slips, rivals = np.zeros(len(texts), bool), []
        for one, other in (pair for its in alike.values() for pair in permutations(its, 2)):
            takers = self._shown[:, [one, other]]
            if takers.all(axis=1).sum() <= RIVALRY * takers.sum(axis=0).min():
                rivals.append((one, other))
            elif SLIP * self._use[one] < self._use[other]:
                slips[one] = True
        return slips, rivals


_MARKS = re.compile("[\u0300-\u036f]")


def outline(form: str) -> str:
    """In small letters and without marks."""
    return form.lower() if form.isascii() else _MARKS.sub("", normalize("NFD", form.casefold()))

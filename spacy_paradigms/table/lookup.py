"""Analysing many words at once: known forms, new forms of known lexemes, and then guesses."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from ..core.arrays import NONE, Ints, ranges, run_starts
from ..core.letters import Letters
from ..core.words import MAX_LENGTH, is_word, key, unpointed
from .columns import Columns
from .guessing import guess
from .new_forms import NewForms
from .packing import Packed

_BATCH = 4096  # words; their arrays then stay in the processor's cache


class Lookup:
    """Packs the analyses of words, as `packing` describes."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._labels = np.array([*columns.labels, ""], object)

    def pack(self, words: Sequence[str]) -> list[Packed]:
        packed: list[Packed] = []
        for start in range(0, len(words), _BATCH):
            packed += self._pack(words[start : start + _BATCH])
        return packed

    def form_of(self, word: str) -> int:
        """The stored form with this word's key, or NONE."""
        return int(self._exact_forms(Letters.of([self._keys([word])]))[0][0])

    def stored(self, rows: Ints) -> Iterator[Packed]:
        """Each row's analysis."""
        stored = self._columns.rows
        spellings = self._columns.forms.spelling.take(stored.form[rows])
        split = stored.prefix[rows], stored.suffix[rows]
        return self._members(spellings, *split, stored.lexeme[rows], stored.score[rows])

    def _pack(self, words: Sequence[str]) -> list[Packed]:
        keys = self._keys(words)
        letters = Letters.of([keys])
        form, prints = self._exact_forms(letters)
        packed = np.empty(len(words), object)
        packed.fill(())
        if len(unseen := _words_among(letters, (form == NONE).nonzero()[0])):
            form[unseen] = self._loose_forms(words, keys, unseen, prints[unseen])
            unseen = unseen[form[unseen] == NONE]
        if len(unseen):
            self._pack_unseen(packed, letters, unseen)
        if len(known := (form != NONE).nonzero()[0]):
            bounds = self._columns.forms.rows
            first = bounds[form[known]]
            which, rows = ranges(first, bounds[form[known] + 1] - first)
            _fill(packed, known[which], self.stored(rows))
        return packed.tolist()

    def _pack_unseen(self, packed: np.ndarray, letters: Letters, unseen: Ints) -> None:
        guesses = self._columns.guesses
        tails = guesses.alphabet.tails(letters, unseen)
        order = tails.argsort()
        unseen, tails = unseen[order], tails[order]
        guessed = guess(guesses, letters, unseen, tails)
        packed[unseen] = self._guesses[guessed]
        word, *found = self._new_forms.find(letters, unseen, tails, guessed)
        if len(word):
            _fill(packed, word, self._members(repeat(""), *found))

    def _keys(self, words: Sequence[str]) -> str:
        """The words' keys, with zeros between them. One call folds them all."""
        text = "\0".join(words)
        if text.count("\0") >= len(words) or max(map(len, words)) > 4 * MAX_LENGTH:
            text = "\0".join("" if "\0" in w or len(w) > 4 * MAX_LENGTH else w for w in words)
        return key(text.encode(errors="replace").decode(), self._columns.lang)

    def _exact_forms(self, letters: Letters) -> tuple[Ints, Ints]:
        """The stored form with each key, or NONE, and the keys' fingerprints."""
        prints = letters.piece(np.arange(len(letters.lengths)), 0, letters.lengths)
        return self._columns.forms.by_key.find(prints), prints

    def _loose_forms(self, words: Sequence[str], keys: str, unseen: Ints, prints: Ints) -> Ints:
        """The forms behind words that add reading aids, or are capitals without marks."""
        form = self._columns.forms.by_unmarked_key.find(prints)
        for place in (form != NONE).nonzero()[0].tolist():
            if len(word := words[unseen[place]]) == 1 or not word.isupper():
                form[place] = NONE
        if (bare := unpointed(keys)) != keys:
            form = np.maximum(form, self._exact_forms(Letters.of([bare]))[0][unseen])
        return form

    def _members(
        self,
        spellings: Iterator[str] | list[str],
        prefix: Ints,
        suffix: Ints,
        lexeme: Ints,
        score: Ints,
    ) -> Iterator[Packed]:
        lexemes = self._columns.lexemes
        return zip(
            spellings,
            prefix.tolist(),
            suffix.tolist(),
            lexemes.base_form.take(lexeme),
            lexeme.tolist(),
            self._labels[lexemes.paradigm[lexeme]].tolist(),
            score.tolist(),
            lexemes.open_case[lexeme].tolist(),
            repeat(self._columns.lang),
        )

    @cached_property
    def _guesses(self) -> np.ndarray:
        """Each guess, packed. It does not depend on the word, so all that take it share it."""
        guesses, lexemes = self._columns.guesses, self._columns.lexemes
        packed = zip(
            repeat(""),
            guesses.prefix.tolist(),
            guesses.suffix.tolist(),
            np.fromiter(map(tuple, guesses.edits), object)[guesses.edit].tolist(),
            repeat(NONE),
            self._labels[guesses.paradigm].tolist(),
            guesses.score.tolist(),
            repeat(not lexemes.base_form.text.islower() or bool(lexemes.open_case.any())),
            repeat(self._columns.lang),
        )
        return np.fromiter(packed, object)

    @cached_property
    def _new_forms(self) -> NewForms:
        return NewForms(self._columns)


def _fill(packed: np.ndarray, places: Ints, analyses: Iterator[Packed]) -> None:
    """Put analyses in their places, joining those of one place."""
    values, first = np.fromiter(analyses, object, len(places)), run_starts(places)
    packed[places[first]] = values[first]
    if not first.all():
        np.add.at(packed, places[~first], values[~first])


def _words_among(letters: Letters, forms: Ints) -> Ints:
    """Those of the forms that are words."""
    if not len(forms):
        return forms
    others = ~np.strings.isalpha(letters.codes.view("U1"))
    is_plain = np.add.reduceat(others[:-1], letters.starts, dtype=np.int32)[forms] == 1
    lengths = letters.lengths[forms]
    keep = is_plain & (lengths > 0) & (lengths <= MAX_LENGTH)
    for place in (~is_plain).nonzero()[0].tolist():
        keep[place] = is_word(letters.text(forms[place]))
    return forms[keep]

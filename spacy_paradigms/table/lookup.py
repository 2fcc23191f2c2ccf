"""Analysing many words at once: known forms, new forms of known lexemes, and then guesses."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from ..core.arrays import NONE, Bools, Ints, ranges, run_starts
from ..core.edits import Edit
from ..core.letters import Letters, unmarked
from ..core.words import (
    JOINERS,
    MAX_LENGTH,
    is_word,
    key,
    last_part,
    lower,
    takes_ending,
    tidy,
    unpointed,
)
from .columns import CERTAIN, Columns
from .guessing import guess
from .new_forms import NewForms
from .packing import FIELDS, Case, Packed

_BATCH = 4096  # words; their arrays then stay in the processor's cache
_DETACHED_SCORE = 9 * CERTAIN // 10  # a few such words are compounds
# A capital after a word's first letter or two does a hyphen's work: Irish `nOileán`, `n-oileán`.
_INNER_CAPITAL = re.compile("\0([a-z]{1,2})(?=[A-ZÀ-Þ])")


class Lookup:
    """Packs the analyses of words, as `packing` describes."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._labels = np.array([*columns.labels, ""], object)
        self._endings = set(columns.detached_endings)
        self._omitted = {
            ord(c): None if c in JOINERS else unmarked(c) for c in columns.optional_letters
        }

    def pack(self, words: Sequence[str]) -> list[Packed]:
        packed: list[Packed] = []
        for start in range(0, len(words), _BATCH):
            packed += self._pack(words[start : start + _BATCH])
        return packed

    def form_of(self, word: str) -> int:
        """The stored form with this word's key, or NONE."""
        return int(self.forms_of([word])[0])

    def forms_of(self, words: Sequence[str]) -> Ints:
        """Likewise for many."""
        return self._exact_forms(Letters.of([self._keys(words)]))[0][: len(words)]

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
            self._pack_detached(packed, words, letters, unseen)
        if len(known := (form != NONE).nonzero()[0]):
            bounds = self._columns.forms.rows
            first = bounds[form[known]]
            which, rows = ranges(first, bounds[form[known] + 1] - first)
            _fill(packed, known[which], self.stored(rows))
        if _INNER_CAPITAL.search("\0" + "\0".join(words)):
            self._pack_hyphenated(packed, words)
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

    def _pack_detached(
        self, packed: np.ndarray, words: Sequence[str], letters: Letters, unseen: Ints
    ) -> None:
        """Cut the unseen words that have an ending after a separator, in place of their guess."""
        lang, found = self._columns.lang, []
        for place in unseen[~_all_letters(letters)[unseen]].tolist():
            head, ending = last_part(letters.text(place))
            dangles = head and packed[place][2] == len(ending) - 1  # a guess would leave `NATO-`
            if dangles or (ending in self._endings and takes_ending(words[place])):
                found.append((place, head, ending))
        if not found:
            return
        forms, _ = self._exact_forms(Letters.of([head for _, head, _ in found]))
        heads = self.stored(self._columns.forms.rows[forms.clip(0)])
        for (place, head, ending), form, of_head in zip(found, forms.tolist(), heads, strict=True):
            base, lexeme, label, _, case, _ = of_head[3:]
            if form == NONE or key(base, lang) != head:
                base, lexeme, label, case = tuple(Edit(back=ending)), NONE, "", int(Case.NAME)
            packed[place] = ("", 0, len(ending), base, lexeme, label, _DETACHED_SCORE, case, lang)

    def _pack_hyphenated(self, packed: np.ndarray, words: Sequence[str]) -> None:
        """Take `nOileán` for `n-oileán` if that is stored, or if `n-` is a prefix of it."""
        heads = {
            place: match[1]
            for place, word in enumerate(words)
            if (match := _INNER_CAPITAL.match("\0" + word)) and packed[place]
            if packed[place][0] != word  # stored as it is spelled
        }
        hyphenated = [f"{head}-{words[place][len(head) :]}" for place, head in heads.items()]
        hyphenated = [lower(tidy(word), self._columns.lang) for word in hyphenated]
        for place, word, other in zip(heads, hyphenated, self.pack(hyphenated), strict=True):
            spelling, prefix = other[:2] or ("", 0)
            if spelling or (not packed[place][0] and prefix == len(heads[place]) + 1):
                packed[place] = (spelling or word, *other[1:FIELDS])

    def _keys(self, words: Sequence[str]) -> str:
        """The words' keys, with zeros between them. One call folds them all."""
        text = "\0".join(words)
        if text.count("\0") >= len(words) or max(map(len, words)) > 4 * MAX_LENGTH:
            text = "\0".join("" if "\0" in w or len(w) > 4 * MAX_LENGTH else w for w in words)
        return key(text.encode(errors="replace").decode(), self._columns.lang)

    def _exact_forms(self, letters: Letters) -> tuple[Ints, Ints]:
        """The stored form with each key, or NONE, and the keys' fingerprints."""
        prints = letters.prints()
        return self._columns.forms.by_key.find(prints), prints

    def _loose_forms(self, words: Sequence[str], keys: str, unseen: Ints, prints: Ints) -> Ints:
        """The forms behind words that differ by reading aids, optional marks or capitals' marks."""
        forms, lang = self._columns.forms, self._columns.lang
        form = forms.by_unmarked_key.find(prints)
        for place in (form != NONE).nonzero()[0].tolist():
            word = words[unseen[place]]
            if (len(word) == 1 or not word.isupper()) and not (
                self._omitted
                and key(forms.spelling[form[place]], lang).translate(self._omitted)
                == key(word, lang)
            ):
                form[place] = NONE
        bare = unpointed(keys)
        for letter, plain in self._omitted.items():
            bare = bare.replace(chr(letter), plain or "")
        if bare != keys:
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
        # Most unseen words with a capital are names, if the table knows any.
        has_names = not lexemes.base_form.text.islower() or Case.NAME in lexemes.open_case
        case = Case.UNSEEN if has_names else lexemes.open_case.max()
        packed = zip(
            repeat(""),
            guesses.prefix.tolist(),
            guesses.suffix.tolist(),
            np.fromiter(map(tuple, guesses.edits), object)[guesses.edit].tolist(),
            repeat(NONE),
            self._labels[guesses.paradigm].tolist(),
            guesses.score.tolist(),
            repeat(int(case)),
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


def _all_letters(letters: Letters) -> Bools:
    """By form: whether it has nothing but letters."""
    others = ~np.strings.isalpha(letters.codes.view("U1"))
    return np.add.reduceat(others[:-1], letters.starts, dtype=np.int32) == 1


def _words_among(letters: Letters, forms: Ints) -> Ints:
    """Those of the forms that are words."""
    if not len(forms):
        return forms
    is_plain = _all_letters(letters)[forms]
    lengths = letters.lengths[forms]
    keep = is_plain & (lengths > 0) & (lengths <= MAX_LENGTH)
    for place in (~is_plain).nonzero()[0].tolist():
        keep[place] = is_word(letters.text(forms[place]))
    return forms[keep]

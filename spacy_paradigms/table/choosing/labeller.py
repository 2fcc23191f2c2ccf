"""Labelling many tokens at once. Only the choice in context is made anew for each token."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, count, filterfalse, repeat
from threading import Lock

import numpy as np

from ...core.arrays import NONE, Ints, number
from ...core.words import without_stop
from ..features import Tag
from ..packing import Packed
from ..table import Table
from . import casing
from .chooser import Chooser, Weighed
from .label import NO_TAG, Label
from .ranking import Ranked, Ranker, Word
from .voting import Vote, vote

SIZE = 100_000  # labels; a full cache starts again

_AHEAD = 100  # a call to the table costs as much as this many more words in it
_FREQUENT = 25_000  # the forms worth fetching before they are asked for
_CHOSEN, _GIVEN = 1 << 26, 1 << 44  # a label's code counts its two tags in these units


class Labeller:
    """Gives tokens their labels from one table, and remembers its answers.

    Texts are numbered as they are met. A word is twice that, plus one if its case is its own.
    """

    def __init__(self, table: Table, vote: Vote = vote) -> None:
        self.table, self._vote = table, vote
        self._lock = Lock()  # threads that numbered texts at once would swap their labels
        self._forget()

    def _forget(self) -> None:
        self._numbers: dict[int, int] = {}  # by `orth`
        self._words: list[Word] = []  # by number, as are the traits
        self._traits = bytearray()
        self._tags = {NO_TAG: 0}
        self._weighed: dict[int, Weighed] = {}  # by word
        self._labels: dict[int, Label] = {}  # by code
        self._ahead: dict[str, Packed] = {}
        self._fetched = 0

    def label(
        self,
        orths: Ints,
        strings: Mapping[int, str],
        sizes: Sequence[int],
        tags: Sequence[Tag] = (NO_TAG,),
        tag: Ints | None = None,
    ) -> tuple[list[Label], Ints]:
        """The distinct labels of a series of tokens, and each token's place among them.

        The series is made of texts with these `sizes`. By token, `orths` has a hash of its text,
        and `tag` the place in `tags` of the part of speech and features that it already has.
        """
        with self._lock:
            was_interrupted = len(self._words) != len(self._numbers)
            if was_interrupted or len(self._labels) > SIZE:
                self._forget()
            token, within = self._numbered(orths, strings), np.arange(len(sizes)).repeat(sizes)
            own = casing.own_case(np.frombuffer(self._traits, np.int8)[token], within)
            code = word = 2 * token + own
            if tag is not None:
                word |= np.array([pos == "PROPN" for pos, _ in tags])[tag]
                given = np.array([self._tags.setdefault(its, len(self._tags)) for its in tags])
                code = word + _GIVEN * given[tag]
            if self._chooser:
                place, first = number(word)
                weighed = self._weigh(self._chooser, word[first].tolist())
                code = code + _CHOSEN * self._chooser.choose(weighed, place, within, tags, tag)
            place, first = number(code)
            codes, labels = code[first].tolist(), self._labels
            if new := list(filterfalse(labels.__contains__, codes)):
                labels.update(zip(new, self._new_labels(new), strict=True))
            return list(map(labels.__getitem__, codes)), place

    def _numbered(self, orths: Ints, strings: Mapping[int, str]) -> Ints:
        """Each token's number. The table is asked once, for all the new texts."""
        place, first = number(orths)
        distinct, numbers = orths[first], self._numbers
        found = np.fromiter(map(numbers.get, distinct.tolist(), repeat(NONE)), np.int64, len(first))
        if new := distinct[is_new := found == NONE].tolist():
            texts = list(map(strings.__getitem__, new))
            words = list(map(without_stop, texts))
            if self._chooser and words != texts:  # the stop of an annotated abbreviation stays
                cut = [text for text, word in zip(texts, words, strict=True) if text != word]
                known = set(compress(cut, self._chooser.knows(cut)))
                words = [t if t in known else w for t, w in zip(texts, words, strict=True)]
            packed = self._packed(words)
            self._words += zip(texts, words, packed, self._ranker.forms(packed), strict=True)
            self._traits += casing.traits(texts)
            found[is_new] = np.arange(len(numbers), len(numbers) + len(new))
            numbers.update(zip(new, count(len(numbers))))
        return found[place]

    def _packed(self, words: list[str]) -> list[Packed]:
        if len(words) >= _AHEAD or not self._words:
            return self.table.pack(words)
        if new := list(filterfalse(self._ahead.__contains__, words)):
            new += self._next_frequent()
            self._ahead.update(zip(new, self.table.pack(new), strict=True))
        return list(map(self._ahead.__getitem__, words))

    def _weigh(self, chooser: Chooser, words: list[int]) -> list[Weighed]:
        weighed = self._weighed
        if new := list(filterfalse(weighed.__contains__, words)):
            texts, own = [self._words[its // 2][1] for its in new], [its % 2 > 0 for its in new]
            found = chooser.weigh(texts, own, self.table.columns.forms)
            weighed.update(zip(new, found, strict=True))
        return list(map(weighed.__getitem__, words))

    def _new_labels(self, codes: list[int]) -> list[Label]:
        tags, chooser, ranker = list(self._tags), self._chooser, self._ranker
        given_tag, rest = np.divmod(codes, _GIVEN)
        chosen_tag, word = np.divmod(rest, _CHOSEN)
        words = list(map(self._words.__getitem__, (word // 2).tolist()))
        own, given = (word % 2 > 0).tolist(), list(map(tags.__getitem__, given_tag.tolist()))
        if not chooser:
            return list(map(Ranked, repeat(ranker), words, own, given))
        weighed = map(self._weighed.__getitem__, word.tolist())
        choices = list(map(chooser.choice, (its[1] for its in words), weighed, chosen_tag.tolist()))
        known = chooser.says, chooser.words, self.table.columns
        return ranker.chosen(words, own, given, choices, lambda asked: self._vote(asked, *known))

    def _next_frequent(self) -> list[str]:
        """Words that later sentences are likely to hold, for those who label one at a time."""
        forms = self._frequent[self._fetched : self._fetched + _AHEAD]
        self._fetched += len(forms)
        words = self.table.columns.forms.spelling.take(forms) if len(forms) else []
        return [*words, *map(str.capitalize, words)]

    @cached_property
    def _frequent(self) -> Ints:
        return np.argsort(-self.table.columns.forms.count)[:_FREQUENT].copy()

    @cached_property
    def _chooser(self) -> Chooser | None:
        saved = self.table.columns.chooser
        return Chooser.from_bytes(saved, self.table.lang) if saved else None

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self.table)

    def __reduce__(self) -> tuple:
        return Labeller, (self.table, self._vote)

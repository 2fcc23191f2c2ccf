"""Labelling many tokens at once. Only the choice in context is made anew for each token."""

from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

import numpy as np

from ...core.arrays import Ints, joint, number
from ...core.words import without_stop
from ..packing import Packed, unpack
from ..table import Table
from . import casing
from .chooser import Chooser, Weighed
from .label import Label
from .ranking import Ranker, Tag

SIZE = 100_000  # labels; a full cache starts again

_AHEAD = 100  # a call to the table costs as much as this many more words in it
_FREQUENT = 25_000  # the forms worth fetching before they are asked for
_NO_TAG = "", ""

Word = tuple[str, bool]  # a token's text, and whether its capitals are its own


class Labeller:
    """Gives tokens their labels from one table, and remembers its answers."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._forget()

    def _forget(self) -> None:
        self._packed: dict[str, Packed] = {}
        self._weighed: dict[Word, Weighed] = {}
        self._labels: dict[tuple[str, bool, int, Tag], Label] = {}
        self._fetched = 0

    def label(
        self,
        texts: Sequence[str],
        token: Ints,
        sizes: Sequence[int],
        tags: Sequence[Tag] = (_NO_TAG,),
        tag: Ints | None = None,
    ) -> tuple[list[Label], Ints]:
        """The distinct labels of a series of tokens, and each token's place among them.

        The series is made of texts with these `sizes`. By token, `token` is its place in `texts`,
        and `tag` the place in `tags` of the part of speech and features that it already has.
        """
        if len(self._labels) > SIZE:
            self._forget()
        packed, labels = self._fetch(texts), self._labels
        within = np.arange(len(sizes)).repeat(sizes)
        own = casing.own_case(np.array(casing.traits(texts), np.int8)[token], within)
        if tag is None:
            tag = np.zeros_like(token)
        else:
            own |= np.array([pos == "PROPN" for pos, _ in tags])[tag]
        word, chosen = 2 * token + own, np.zeros_like(token)
        if self._chooser:
            word, first = number(word)
            words = list(zip(_take(texts, token[first]), own[first].tolist(), strict=True))
            chosen = self._chooser.choose(self._weigh(words), word, within, tags, tag)
            tag = number(joint(tag, chosen))[0] * len(tags) + tag
        place, first = number(word.astype(np.int64) * (tag.max() + 1) + tag)
        keys = list(
            zip(
                _take(texts, token[first]),
                own[first].tolist(),
                chosen[first].tolist(),
                _take(tags, tag[first] % len(tags)),
                strict=True,
            )
        )
        if new := list(filterfalse(labels.__contains__, keys)):
            labels.update(zip(new, self._new_labels(new, packed), strict=True))
        return list(map(labels.__getitem__, keys)), place

    def _new_labels(
        self, keys: list[tuple[str, bool, int, Tag]], packed: dict[str, Packed]
    ) -> list[Label]:
        labels = [
            Label(text, unpack(without_stop(text), packed[text], own)) for text, own, _, _ in keys
        ]
        ranker = self._ranker
        if not self._chooser:
            return ranker.ranked(labels, [key[1] for key in keys], [key[3] for key in keys])
        choices = [
            self._chooser.choice(without_stop(text), self._weighed[text, own], chosen, given)
            for text, own, chosen, given in keys
        ]
        return ranker.chosen(labels, [key[1] for key in keys], choices)

    def _fetch(self, texts: Sequence[str]) -> dict[str, Packed]:
        """Ask the table once, for all the new words."""
        packed = self._packed
        if new := list(filterfalse(packed.__contains__, texts)):
            if packed and len(new) < _AHEAD:
                new += self._next_frequent()
            packed.update(zip(new, self.table.pack(list(map(without_stop, new))), strict=True))
        return packed

    def _weigh(self, words: list[Word]) -> list[Weighed]:
        assert self._chooser
        weighed = self._weighed
        if new := list(filterfalse(weighed.__contains__, words)):
            texts, own = [without_stop(text) for text, _ in new], [own for _, own in new]
            found = self._chooser.weigh(texts, own, self.table.columns.forms)
            weighed.update(zip(new, found, strict=True))
        return list(map(weighed.__getitem__, words))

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
        return Labeller, (self.table,)


def _take(items: Sequence, places: Ints) -> list:
    return list(map(items.__getitem__, places.tolist()))

"""Remembering the table's answers, and asking it as seldom as possible."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np
from spacy.strings import StringStore, get_string_id

from ..core.arrays import Ints, run_starts
from ..core.words import without_stop
from ..table import Table

SIZE = 100_000  # token texts; a full cache starts again

_AHEAD = 100  # a call to the table costs as much as this many more words in it
_FREQUENT = 25_000  # the forms worth fetching before they are asked for


class Cache:
    """Packed analyses by `token.orth`.

    No hash is turned back into text later, so a memory zone may free its string.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._packed: dict[int, Any] = {}
        self._fetched = 0

    def covering(self, orths: Sequence[Ints], strings: StringStore) -> Mapping[int, Any]:
        """A mapping that holds all of these orths, and always will."""
        if len(self._packed) > SIZE:
            self._packed, self._fetched = {}, 0  # not cleared: docs share it
        packed = self._packed
        every = np.concatenate(orths)
        every.sort()  # several times faster than `np.unique`
        new = list(filterfalse(packed.__contains__, every[run_starts(every)].tolist()))
        if new:
            words = [without_stop(strings[orth]) for orth in new]
            if packed and len(new) < _AHEAD:
                words += self._next_frequent()
                new += map(get_string_id, words[len(new) :])
            packed.update(zip(new, self.table.pack(words), strict=True))
        return packed

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, (self.table,)

    def _next_frequent(self) -> list[str]:
        """Words that later sentences are likely to hold, for those who label one at a time."""
        forms = self._frequent[self._fetched : self._fetched + _AHEAD]
        self._fetched += len(forms)
        words = self.table.columns.forms.spelling.take(forms) if len(forms) else []
        return [*words, *map(str.capitalize, words)]

    @cached_property
    def _frequent(self) -> Ints:
        return np.argsort(-self.table.columns.forms.count)[:_FREQUENT].copy()

"""Reading spaCy's own fields for the labeller, and writing its labels to those that are empty."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS, SPACY
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from ..core.arrays import number, offsets
from ..table.choosing.label import Label
from ..table.choosing.labeller import Labeller

_READ = [ORTH, SPACY, POS, MORPH, LEMMA]


class Batch:
    """Docs that are not empty, and the labels of their tokens."""

    def __init__(self, docs: Sequence[Doc], labeller: Labeller) -> None:
        self.docs, self._vocab = docs, docs[0].vocab
        sizes = list(map(len, docs))
        strings: Any = self._vocab.strings
        self.bounds = list(pairwise(offsets(np.array(sizes)).tolist()))
        columns = np.concatenate([doc.to_array(_READ) for doc in docs]).T.copy()
        self.orths, self.spaces, pos, morph, _ = columns
        self._had = dict(zip(_READ, columns, strict=True))
        tags, tag = [("", "")], None
        if pos.any() or morph.any():
            tag, first = number(pos + morph)
            pairs = zip(pos[first].tolist(), morph[first].tolist(), strict=True)
            tags = [(strings[its_pos], strings[its].strip("_")) for its_pos, its in pairs]
        self._distinct, self._place = labeller.label(self.orths, strings, sizes, tags, tag)

    def labels(self) -> np.ndarray:
        """By token."""
        return np.fromiter(self._distinct, object, len(self._distinct))[self._place]

    def fill_lemmas(self) -> None:
        self._fill(LEMMA, map(self._vocab.strings.add, [its.base_form for its in self._distinct]))

    def fill_morphology(self) -> None:
        """spaCy's fields take only UD's notation."""
        add = self._vocab.morphology.add

        def morph(label: Label) -> int:
            is_ud = "=" in label.features or (label.pos in IDS and label.pos and not label.features)
            return add(label.features) if is_ud else 0

        self._fill(POS, (IDS.get(label.pos, 0) for label in self._distinct))
        self._fill(MORPH, map(morph, self._distinct))

    def _fill(self, field: int, by_label: Iterable[int]) -> None:
        values: Any = np.fromiter(by_label, np.uint64)[self._place]
        had: Any = self._had[field]
        if values.any():
            values = np.where(had, had, values)[:, None]
            for doc, (start, end) in zip(self.docs, self.bounds, strict=True):
                doc.from_array([field], values[start:end])

"""Keeping labels in a `Doc`'s `user_data`, so that they can be read without the table.

A labelled doc holds one stretch: the labels of a run of tokens. Its key is that of a span's
extension value, so `DocBin` stores it, and `Span.as_doc` and `Doc.from_docs` move it along with its
text. They copy it whole, so a doc that was cut or joined sorts out its own tokens' labels when it is
first read or saved.
"""
# spaCy declares the keys of `user_data` to be strings, though its own are tuples.
# mypy: disable-error-code="index, call-overload, misc"

import gc
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any
from zlib import crc32

import numpy as np
import srsly
from spacy.attrs import SPACY
from spacy.tokens import Doc

from ..core.words import without_stop
from ..table import unpack
from ..table.choosing import casing
from ..table.choosing.label import Label, label_of

NAME = "paradigm_labels"  # in a key, after the attribute prefix
RELEASED = "packed_analyses"  # likewise, as 0.1.0 saved them: a length, and analyses by `orth`

Key = tuple[str, str, int, int | None]


class Stretch:
    """The labels of a run of tokens, whether a space follows each, and their `orth`s if known."""

    offset = 0  # of the first token, from the start in the key
    moved = False  # to a doc that may hold other tokens

    def __init__(self, labels: Sequence[Label], spaces: bytes, orths: bytes = b"") -> None:
        self.labels, self.spaces, self.orths = labels, spaces, orths

    @cached_property
    def starts(self) -> list[int]:
        """Of each token, and then the end."""
        sizes = (len(its.text) + space for its, space in zip(self.labels, self.spaces, strict=True))
        return list(accumulate(sizes, initial=self.offset))

    def saved(self) -> dict[str, Any]:
        if self.moved:
            _trim_copies(self)
        return {NAME: self.lines(), "spaces": self.spaces, "offset": self.offset}

    def lines(self) -> str:
        return "\n".join([label._line or label.line() for label in self.labels])

    def __copy__(self) -> "Stretch":
        copy = Stretch(self.labels, self.spaces, self.orths)
        copy.offset, copy.starts, copy.moved = self.offset, self.starts, True
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.saved(),)


class _Loaded(Stretch):
    """A saved stretch, whose labels are parsed only if they are read."""

    def __init__(self, saved: dict[str, Any]) -> None:
        self._lines, self.spaces, self.offset = saved[NAME], saved["spaces"], saved["offset"]
        self.orths = b""

    @cached_property
    def labels(self) -> Sequence[Label]:  # type: ignore[override]
        return list(map(label_of, self._lines.split("\n"))) if self._lines else []

    def lines(self) -> str:
        return super().lines() if "labels" in vars(self) else self._lines


class View:
    """A doc's labels by token, kept in it for speed. It is neither copied nor saved."""

    __slots__ = ("labels", "orths")

    def __init__(self, labels: Sequence[Label], orths: list[int]) -> None:
        self.labels, self.orths = labels, orths

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


@srsly.msgpack_encoders("spacy_paradigms")
def _encode(value: Any, chain: Any = None) -> Any:
    if isinstance(value, Stretch | View):
        return value.saved() if isinstance(value, Stretch) else None
    return chain(value) if chain else value


@srsly.msgpack_decoders("spacy_paradigms")
def _decode(value: Any, chain: Any = None) -> Any:
    return _Loaded(value) if NAME in value else chain(value) if chain else value


def put(doc: Doc, prefix: str, stretch: Stretch) -> None:
    """Give a doc the stretch of all its tokens, in place of any older ones."""
    data = doc.user_data
    if data:
        for key in [*_keys(doc, prefix + NAME), *_keys(doc, prefix + RELEASED)]:
            del data[key]
    # With a checksum for an end, the stretches of two docs keep apart in a doc joined from both.
    data["._.", prefix + NAME, 0, crc32(stretch.orths)] = stretch


def labels_of(doc: Doc, prefix: str, orths: bytes) -> Sequence[Label]:
    """The label of each token, given their `orth`s. One that was never labelled has a blank one."""
    stretches = _stretches(doc, prefix + NAME)
    if len(stretches) == 1:
        [(key, stretch)] = stretches.items()
        if key[2] == 0 and stretch.orths == orths:
            return stretch.labels
    released = _released(doc, prefix + RELEASED)
    own = _own(doc, stretches, released)
    if stretches or released:
        own.orths = orths
        put(doc, prefix, own)
    return own.labels


def _keys(doc: Doc, name: str) -> list[Key]:
    return [key for key in doc.user_data if type(key) is tuple and key[:2] == ("._.", name)]


def _stretches(doc: Doc, name: str) -> dict[Key, Stretch]:
    """A pickled stretch is a plain map, and so is one that was loaded before this module."""
    data = doc.user_data
    return {
        key: _Loaded(data[key]) if type(data[key]) is dict else data[key]
        for key in _keys(doc, name)
        if key[3] is not None
    }


def _own(doc: Doc, stretches: dict[Key, Stretch], fallback: Sequence[Label] = ()) -> Stretch:
    """The labels that belong to a doc's tokens: those with the same text at the same place.

    Where stretches overlap and several have such a label, the one that goes on longest has it.
    """
    texts, starts = [token.text for token in doc], doc.to_array("IDX").tolist()
    waiting = sorted(stretches.items(), key=lambda item: -item[0][2] - item[1].offset)
    begun: list[tuple[int, Stretch]] = []
    labels: list[Label] = []

    def run(shift: int, stretch: Stretch, token: int) -> Iterator[Label]:
        first = bisect_right(stretch.starts, starts[token] - shift) - 1
        for at, place in zip(
            range(token, len(texts)), range(first, len(stretch.labels)), strict=False
        ):
            label = stretch.labels[place]
            if label.text != texts[at] or stretch.starts[place] + shift != starts[at]:
                return
            yield label

    while (token := len(labels)) < len(texts):
        while waiting and waiting[-1][0][2] + waiting[-1][1].offset <= starts[token]:
            key, stretch = waiting.pop()
            begun.append((key[2], stretch))
        begun = [(shift, its) for shift, its in begun if shift + its.starts[-1] > starts[token]]
        longest = max((list(run(*its, token)) for its in begun), key=len, default=None)
        labels += longest or [fallback[token] if fallback else Label(texts[token])]
    return Stretch(labels, doc.to_array(SPACY).astype(np.uint8).tobytes())


def _trim_copies(copy: Stretch) -> None:
    """Leave the doc that holds this copy only its own labels, and so any other doc that is met.

    spaCy tells a value neither when it is copied nor when it is saved which doc it is in. So we ask
    the garbage collector, youngest objects first, since a piece is mostly saved as soon as it is cut.
    """
    for generation in range(3):
        for doc in [its for its in gc.get_objects(generation) if type(its) is Doc]:
            values = (doc.user_data or {}).items()
            for name in {key[1] for key, its in values if isinstance(its, Stretch) and its.moved}:
                stretches = _stretches(doc, name)
                own = _own(doc, stretches)
                for key, its in stretches.items():
                    if its.moved:  # the first takes them all: the keys are being saved already
                        vars(its).clear()
                        vars(its).update(vars(own), offset=-key[2])
                        own = Stretch([], b"")
        if not copy.moved:
            return


def _released(doc: Doc, name: str) -> list[Label]:
    """The labels that 0.1.0 saved for a doc's tokens, if any."""
    stretches = {key[2]: doc.user_data[key] for key in _keys(doc, name)}
    if not stretches:
        return []
    starts, texts, labels = sorted(stretches), [token.text for token in doc], []
    own = casing.own_case(np.array(casing.traits(texts), np.int8), np.zeros(len(doc), int))
    for token, text, own_case in zip(doc, texts, own.tolist(), strict=True):
        start = starts[max(bisect_right(starts, token.idx) - 1, 0)]
        length, packed = stretches[start]
        its = packed.get(token.orth, ()) if 0 <= token.idx - start < length else ()
        labels.append(Label(text, unpack(without_stop(text), its, own_case)))
    return labels

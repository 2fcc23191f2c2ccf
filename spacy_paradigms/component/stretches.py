"""Keeping labels in a `Doc`'s `user_data`, so that they can be read without the table.

A labelled doc holds one stretch: the labels of all its tokens. Its key is that of a span's
extension value, so `DocBin` stores it, and `Span.as_doc` and `Doc.from_docs` move it along with its
text. They copy it whole, so a doc that was cut or joined picks out its own tokens' labels when it
is first read or saved.
"""
# spaCy declares the keys of `user_data` to be strings, though its own are tuples.
# mypy: disable-error-code="index, call-overload, misc, arg-type"

import gc
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

import numpy as np
import srsly
from spacy.attrs import IDX, SPACY
from spacy.tokens import Doc

from ..core.errors import ParadigmsError
from ..core.words import without_stop
from ..table import unpack
from ..table.choosing import casing
from ..table.choosing.label import Label, label_of, lines_of

NAME = "paradigm_labels"  # in a key, after the attribute prefix
RELEASED = "packed_analyses"  # likewise, as 0.1.0 saved them: a length, and analyses by `orth`

Key = tuple[str, str, int, int | None]
Saved = dict[str, Any]

_sources: "WeakValueDictionary[bytes, Source]" = WeakValueDictionary()


class Source:
    """The labels of one labelled doc that its pieces have brought, by their first character.

    Its pieces share it, since of those that are joined again spaCy keeps one entry only.
    """

    def __init__(self, digest: bytes) -> None:
        self.digest, self.first, self.last = digest, 1 << 62, -1
        self.labels: dict[int, Label] = {}

    @classmethod
    def of(cls, digest: bytes, starts: Sequence[int], labels: Iterable[Label]) -> "Source":
        source = _sources.setdefault(digest, cls(digest))
        source.labels.update(zip(starts, labels, strict=True))
        source.first = min([source.first, *starts[:1]])
        source.last = max([source.last, *starts[-1:]])
        return source


class Entry:
    """A value in `user_data`."""

    source: Source

    def saved(self) -> Saved:
        raise NotImplementedError

    def __copy__(self) -> "Entry":
        return _Copy(self.source)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Loaded, (self.saved(),)


class Stretch(Entry):
    """The labels of a doc's tokens, whether a space follows each, and their `orth`s."""

    def __init__(self, labels: np.ndarray, spaces: bytes, orths: bytes) -> None:
        self.labels, self.spaces, self.orths = labels, spaces, orths

    def saved(self) -> Saved:
        return {NAME: lines_of(self.labels.tolist()), "spaces": self.spaces}

    @cached_property
    def source(self) -> Source:  # type: ignore[override]
        return _Loaded(self.saved()).source


class _Loaded(Entry):
    """A saved stretch or copy. It is parsed only if it is read."""

    def __init__(self, saved: Saved) -> None:
        self._saved = saved

    def saved(self) -> Saved:
        return self._saved

    @cached_property
    def labels(self) -> list[Label]:
        return list(map(label_of, lines.split("\n"))) if (lines := self._saved[NAME]) else []

    @cached_property
    def source(self) -> Source:  # type: ignore[override]
        saved, lines, labels = self._saved, self._saved[NAME], self.labels
        if "source" in saved:
            return Source.of(saved["source"], saved["starts"], labels)
        sizes = (len(its.text) + space for its, space in zip(labels, saved["spaces"], strict=True))
        digest = blake2b(lines.encode() + saved["spaces"], digest_size=12).digest()
        return Source.of(digest, [*accumulate(sizes, initial=0)][:-1], labels)


class _Copy(Entry):
    """An entry that has moved to a doc with other tokens."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.starts: list[int] | None = None  # those of the source that its doc uses

    def saved(self) -> Saved:
        # spaCy tells a value neither when it is copied nor when it is saved which doc it is in. So
        # we ask the garbage collector, youngest first: most pieces are saved as they are cut.
        for generation in range(3):
            for doc in _docs_of(generation) if self.starts is None else ():
                _trim_copies(doc)
        if self.starts is None:  # to save them all would give away the rest of the text
            raise ParadigmsError(
                "Cannot save the labels of a cut or joined doc that was deleted, or hidden by "
                "gc.freeze(). Read its doc._.base_forms first."
            )
        starts, labels = self.starts, map(self.source.labels.__getitem__, self.starts)
        return {NAME: lines_of(labels), "starts": starts, "source": self.source.digest}


class View:
    """A doc's labels by token, kept in it for speed. It is neither copied nor saved."""

    __slots__ = ("labels", "orths")

    def __init__(self, labels: Sequence[Label], orths: list[int]) -> None:
        self.labels, self.orths = labels, orths

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


@srsly.msgpack_encoders("spacy_paradigms")
def _encode(value: Any, chain: Any = None) -> Any:
    if isinstance(value, (Entry, View)):
        return value.saved() if isinstance(value, Entry) else None
    return chain(value) if chain else value


@srsly.msgpack_decoders("spacy_paradigms")
def _decode(value: Any, chain: Any = None) -> Any:
    return _Loaded(value) if NAME in value else chain(value) if chain else value


def put(doc: Doc, prefix: str, stretch: Stretch) -> None:
    """Give a doc its stretch, in place of any older entries."""
    data = doc.user_data
    if data:
        for key in [*_keys(doc, prefix + NAME), *_keys(doc, prefix + RELEASED)]:
            del data[key]
    # With a checksum for an end, the entries of two docs keep apart in a doc joined from both.
    data["._.", prefix + NAME, 0, crc32(stretch.orths)] = stretch


def labels_of(doc: Doc, prefix: str, orths: bytes) -> Sequence[Label]:
    """The label of each token, given their `orth`s. One that was never labelled has a blank one."""
    entry = doc.user_data.get(("._.", prefix + NAME, 0, crc32(orths)))
    if type(entry) is Stretch and entry.orths == orths:
        return entry.labels.tolist()
    if type(entry) is _Loaded and len(entry.saved().get("spaces", ())) == len(doc):
        return entry.labels  # saved whole, from a doc with this checksum
    entries = _entries(doc, prefix + NAME)
    labels = _released(doc, prefix + RELEASED) or [Label(token.text) for token in doc]
    for token, entry, start in _matches(doc, entries):
        labels[token] = entry.source.labels[start]
    spaces = doc.to_array(SPACY).astype(np.uint8).tobytes()
    put(doc, prefix, Stretch(np.fromiter(labels, object), spaces, orths))
    return labels


def _keys(doc: Doc, name: str) -> list[Key]:
    return [key for key in doc.user_data if type(key) is tuple and key[:2] == ("._.", name)]


def _entries(doc: Doc, name: str) -> list[tuple[int, Entry]]:
    """Each with its key's start. One is a plain map if it was loaded before this module was."""
    found = ((key[2], doc.user_data[key]) for key in _keys(doc, name) if key[3] is not None)
    return [(shift, _Loaded(its) if type(its) is dict else its) for shift, its in found]


def _matches(doc: Doc, entries: list[tuple[int, Entry]]) -> Iterator[tuple[int, Entry, int]]:
    """Each token that an entry has a label for, with the same text at the same place in its source.

    Where several entries have one, that which goes on to match most tokens wins.
    """
    texts, starts = [token.text for token in doc], doc.to_array(IDX).tolist()
    waiting = sorted(entries, key=lambda its: -its[0] - its[1].source.first)
    begun: list[tuple[int, Entry]] = []

    def run(shift: int, entry: Entry) -> Iterator[tuple[int, Entry, int]]:
        for at in range(token, len(texts)):
            label = entry.source.labels.get(starts[at] - shift)
            if label is None or label.text != texts[at]:
                return
            yield at, entry, starts[at] - shift

    token = 0
    while token < len(texts):
        while waiting and waiting[-1][0] + waiting[-1][1].source.first <= starts[token]:
            begun.append(waiting.pop())
        begun = [(shift, its) for shift, its in begun if shift + its.source.last >= starts[token]]
        longest = max((list(run(*its)) for its in begun), key=len, default=[])
        yield from longest
        token += len(longest) or 1


def _docs_of(generation: int) -> list[Doc]:
    return [its for its in gc.get_objects(generation) if type(its) is Doc]


def _trim_copies(doc: Doc) -> None:
    items = list((doc.user_data or {}).items())  # another thread may be labelling it
    for name in {key[1] for key, its in items if type(its) is _Copy and its.starts is None}:
        entries = _entries(doc, name)
        used: dict[Entry, list[int]] = {entry: [] for _, entry in entries}
        for _, entry, start in _matches(doc, entries):
            used[entry].append(start)
        for entry, starts in used.items():
            if type(entry) is _Copy:
                entry.starts = starts


def _released(doc: Doc, name: str) -> list[Label]:
    """The labels that 0.1.0 saved for a doc's tokens, if any."""
    stretches = {key[2]: doc.user_data[key] for key in _keys(doc, name)}
    if not stretches:
        return []
    starts, texts, labels = sorted(stretches), [token.text for token in doc], []
    own = casing.own_case(np.frombuffer(casing.traits(texts), np.int8), np.zeros(len(doc), int))
    for token, text, own_case in zip(doc, texts, own.tolist(), strict=True):
        start = starts[max(bisect_right(starts, token.idx) - 1, 0)]
        length, packed = stretches[start]
        its = packed.get(token.orth, ()) if 0 <= token.idx - start < length else ()
        labels.append(Label.of(text, unpack(without_stop(text), its, own_case)))
    return labels

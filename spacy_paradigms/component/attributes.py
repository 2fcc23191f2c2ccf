"""Keeping analyses in a `Doc`, and reading them as `token._` attributes.

A doc holds one entry, a stretch: how many characters it covers, and the packed analyses of each
distinct token text in it. Its key is that of a token's extension value, so `DocBin` stores it, and
`Span.as_doc` and `Doc.from_docs` move it along with its text. Reading it needs no table.
"""
# spaCy declares the keys of `user_data` to be strings, though its own are tuples.
# mypy: disable-error-code="index, call-overload, misc"

from bisect import bisect_right
from collections.abc import Mapping
from functools import partial
from typing import Any

import srsly
from spacy.strings import StringStore
from spacy.tokens import Doc, Token

from ..core.arrays import Ints
from ..core.errors import ParadigmsError
from ..core.words import without_stop
from ..table import Analysis, unpack
from ..table.packing import depends_on_case
from . import ATTRIBUTES
from .casing import has_own_case

_STRETCH = "packed_analyses"
_REMEMBERED = 50_000  # token texts

Readings = tuple[list[Analysis], list[Analysis]]

_remembered: dict[int, tuple[Any, Readings]] = {}

Key = tuple[str, str, int, None]
Stretch = tuple[int, dict[int, Any]]


class _Shared:
    """A stretch whose analyses still lie among other docs'. Reading or saving copies them out."""

    __slots__ = ("length", "orths", "packed")

    def __init__(self, length: int, orths: Ints, packed: Mapping[int, Any]) -> None:
        self.length, self.orths, self.packed = length, orths, packed

    def copied(self) -> Stretch:
        return self.length, {orth: self.packed[orth] for orth in self.orths.tolist()}

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self.copied(),)


@srsly.msgpack_encoders("spacy_paradigms")
def _encode(value: Any, chain: Any = None) -> Any:
    if isinstance(value, _Shared):
        return value.copied()
    return chain(value) if chain else value


def register(prefix: str) -> None:
    """Give tokens the attributes, unless other code has taken one of their names."""
    for name in (prefix + attribute for attribute in ATTRIBUTES):
        if Token.has_extension(name):
            _, _, getter, _ = Token.get_extension(name)
            if getattr(getter, "func", None) is not _get:
                raise ParadigmsError(
                    f"Other code has already registered token._.{name}. "
                    "Set the component's attribute_prefix to keep the two apart."
                )
    for attribute in ATTRIBUTES:
        name = prefix + attribute
        getter = partial(_get, name, attribute, ("._.", prefix + _STRETCH, 0, None))
        Token.set_extension(name, getter=getter, setter=partial(_set, name), force=True)


def store(docs: list[Doc], prefix: str, orths: list[Ints], packed: Mapping[int, Any]) -> None:
    """Give docs the packed analyses of their tokens' `orth`s, in place of any older ones."""
    name = prefix + _STRETCH
    key = ("._.", name, 0, None)
    for doc, its_orths in zip(docs, orths, strict=True):
        if doc.user_data:
            _take_stretches(doc, name)
        if len(doc):
            doc.user_data[key] = _Shared(doc[-1].idx + 1, its_orths, packed)


def readings_of(orth: int, packed: Any, strings: StringStore) -> Readings:
    """A word's analyses where its case is forced, and where it is its own: one list, if alike.

    They are remembered while an equal packed value comes back, and the lists are shared.
    """
    source, readings = _remembered.get(orth) or (None, ([], []))
    if source is not packed and source != packed:
        if len(_remembered) > _REMEMBERED:
            _remembered.clear()
        word = without_stop(strings[orth])
        own = unpack(word, packed, own_case=True)
        forced = unpack(word, packed) if depends_on_case(packed) and not word.islower() else own
        _, readings = _remembered[orth] = packed, (forced, own)
    return readings


def _get(name: str, attribute: str, first: Key, token: Token) -> Any:
    """What is stored for the token's text. A token merged since then finds nothing."""
    data, start, orth = token.doc.user_data, token.idx, token.orth
    if (by_hand := data.get(("._.", name, start, None))) is not None:
        return by_hand
    stretch = data.get(first, (0, None))
    if type(stretch) is _Shared:
        stretch = data[first] = stretch.copied()
    length, packed = stretch
    if start >= length:
        packed = _own_stretch(token, first[1])
    forced, own = readings_of(orth, packed.get(orth, ()), token.vocab.strings)
    analyses = own if own is forced or has_own_case(token) else forced
    if attribute == "analyses":
        return list(analyses)
    if analyses:
        return getattr(analyses[0], attribute)
    return token.text if attribute in ("base_form", "stem") else ""


def _set(name: str, token: Token, value: Any) -> None:
    token.doc.user_data["._.", name, token.idx, None] = value


def _own_stretch(token: Token, name: str) -> dict[int, Any]:
    """The packed analyses of a token that lies past its doc's first stretch."""
    data, own = token.doc.user_data, ("._.", name, token.idx, None)
    if own not in data:
        _spread(token.doc, name)
    return data.get(own, (0, {}))[1]


def _spread(doc: Doc, name: str) -> None:
    """In a doc cut or joined from others, give each token a stretch of its own, to search once."""
    stretches = _take_stretches(doc, name)
    starts = sorted(stretches)
    for token in doc if stretches else ():
        start = starts[max(bisect_right(starts, token.idx) - 1, 0)]
        length, packed = stretches[start]
        covered = 0 <= token.idx - start < length and token.orth in packed
        own = {token.orth: packed[token.orth]} if covered else {}
        doc.user_data["._.", name, token.idx, None] = (1, own)


def _take_stretches(doc: Doc, name: str) -> dict[int, Any]:
    """Remove a doc's stretches, and give them by their first character."""
    keys = [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", name)]
    return {key[2]: doc.user_data.pop(key) for key in keys}

"""Keeping analyses in a `Doc`, and reading them as `token._` attributes.

A doc holds one entry, a stretch: how many characters it covers, and the packed analyses of each
distinct token text in it. Its key is that of a token's extension value, so `DocBin` stores it, and
`Span.as_doc` and `Doc.from_docs` move it along with its text. Reading it needs no table.
"""

from bisect import bisect_right
from collections.abc import Mapping
from functools import partial
from typing import Any

from spacy.tokens import Doc, Token

from ..errors import ParadigmsError
from ..table import unpack

ATTRIBUTES = ("paradigm", "base_form", "prefix", "stem", "suffix", "analyses")

_STRETCH = "packed_analyses"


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
        getter, setter = partial(_get, prefix, attribute), partial(_set, prefix + attribute)
        Token.set_extension(prefix + attribute, getter=getter, setter=setter, force=True)


def store(doc: Doc, prefix: str, packed: Mapping[int, Any]) -> None:
    """Keep the packed analyses of a doc's tokens, by `token.orth`, in place of any older ones."""
    name = prefix + _STRETCH
    if doc.user_data:
        _take_stretches(doc, name)
    if packed:
        doc.user_data["._.", name, 0, None] = (doc[-1].idx + 1, packed)


def _get(prefix: str, attribute: str, token: Token) -> Any:
    by_hand = token.doc.user_data.get(("._.", prefix + attribute, token.idx, None))
    if by_hand is not None:
        return by_hand
    analyses = unpack(token.text, _packed(token, prefix + _STRETCH))
    if attribute == "analyses":
        return analyses
    if analyses:
        return getattr(analyses[0], attribute)
    return token.text if attribute in ("base_form", "stem") else ""


def _set(name: str, token: Token, value: Any) -> None:
    token.doc.user_data["._.", name, token.idx, None] = value


def _packed(token: Token, name: str) -> Any:
    """What is stored for the token's text. A token merged since then finds nothing."""
    data, start = token.doc.user_data, token.idx
    length, packed = data.get(("._.", name, 0, None), (0, None))
    if start >= length:
        own = ("._.", name, start, None)
        if own not in data:
            _spread(token.doc, name)
        _, packed = data.get(own, (0, {}))
    return packed.get(token.orth, ())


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

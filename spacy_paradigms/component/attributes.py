"""The attributes under `token._` and `doc._`, which read the labels that a doc holds."""
# spaCy declares the keys of `user_data` to be strings, though its own are tuples.
# mypy: disable-error-code="index, call-overload, misc"

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc, Token

from ..core.errors import ParadigmsError
from . import ATTRIBUTES, DOC_ATTRIBUTES
from .fields import Batch
from .stretches import NAME, Stretch, View, labels_of, put

_ORTH = [ORTH]


def register(prefix: str) -> None:
    """Give tokens and docs the attributes, unless other code has taken one of their names."""
    for owner, attributes in (Token, ATTRIBUTES), (Doc, DOC_ATTRIBUTES):
        for name in (prefix + attribute for attribute in attributes):
            if owner.has_extension(name):
                _, _, getter, _ = owner.get_extension(name)
                if getattr(getter, "__module__", None) != __name__:
                    raise ParadigmsError(
                        f"Other code has already registered {owner.__name__.lower()}._.{name}. "
                        "Set the component's attribute_prefix to keep the two apart."
                    )
    for attribute in ATTRIBUTES:
        getter, setter = _token_accessors(prefix, attribute)
        Token.set_extension(prefix + attribute, getter=getter, setter=setter, force=True)
    for attribute in DOC_ATTRIBUTES:
        getter = _doc_getter(prefix, attribute.removesuffix("s"))
        Doc.set_extension(prefix + attribute, getter=getter, force=True)


def store(batch: Batch, prefix: str) -> None:
    """Give each doc of a batch its labels."""
    labels, spaces = batch.labels(), batch.spaces.astype(np.uint8).tobytes()
    orths, size = batch.orths.tobytes(), batch.orths.itemsize
    for doc, (a, b) in zip(batch.docs, batch.bounds, strict=True):
        put(doc, prefix, Stretch(labels[a:b], spaces[a:b], orths[size * a : size * b]))


def _token_accessors(prefix: str, attribute: str) -> tuple[Callable, Callable]:
    name, view_key = prefix + attribute, ("._.", prefix + NAME, 0, None)
    read = attrgetter(attribute) if attribute != "analyses" else lambda label: list(label.analyses)

    def get(token: Token) -> Any:
        data, i = token.doc.user_data, token.i
        view = data.get(view_key)
        if view is None or i >= len(view.orths) or view.orths[i] != token.orth:  # retokenized
            orths = token.doc.to_array(_ORTH)
            labels = labels_of(token.doc, prefix, orths.tobytes())
            view = data[view_key] = View(labels, orths.tolist())
        if (assigned := data.get(("._.", name, token.idx, None))) is not None:
            return assigned
        return read(view.labels[i])

    def set(token: Token, value: Any) -> None:
        token.doc.user_data["._.", name, token.idx, None] = value

    return get, set


def _doc_getter(prefix: str, attribute: str) -> Callable:
    name, read = prefix + attribute, attrgetter(attribute)

    def get(doc: Doc) -> list[str]:
        values = list(map(read, labels_of(doc, prefix, doc.to_array(_ORTH).tobytes())))
        if len(data := doc.user_data) > 1:  # some may be assigned
            for i, start in enumerate(doc.to_array("IDX").tolist()):
                if (assigned := data.get(("._.", name, start, None))) is not None:
                    values[i] = assigned
        return values

    return get

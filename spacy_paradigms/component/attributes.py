"""The attributes under `token._` and `doc._`, which read the labels that a doc holds."""
# spaCy declares the keys of `user_data` to be strings, though its own are tuples.
# mypy: disable-error-code="index, call-overload, misc"

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc, Token

from ..core.errors import ParadigmsError
from ..table import Analysis
from ..table.choosing.label import Label
from . import ATTRIBUTES, DOC_ATTRIBUTES
from .fields import Batch
from .stretches import NAME, Key, Stretch, View, labels_of, put

_ORTH = [ORTH]


def register(prefix: str) -> None:
    """Give tokens and docs the attributes, unless other code has taken one of their names."""
    for owner, attributes in (Token, ATTRIBUTES), (Doc, DOC_ATTRIBUTES):
        for name in (prefix + attribute for attribute in attributes):
            if owner.has_extension(name):
                _, _, getter, _ = owner.get_extension(name)
                if getattr(getter, "func", None) not in (_get, _get_all):
                    raise ParadigmsError(
                        f"Other code has already registered {owner.__name__.lower()}._.{name}. "
                        "Set the component's attribute_prefix to keep the two apart."
                    )
    for attribute in ATTRIBUTES:
        name = prefix + attribute
        read = _analyses if attribute == "analyses" else attrgetter(attribute)
        getter = partial(_get, prefix, name, ("._.", prefix + NAME, 0, None), read)
        Token.set_extension(name, getter=getter, setter=partial(_set, name), force=True)
    for attribute in DOC_ATTRIBUTES:
        each = attribute.removesuffix("s")
        getter = partial(_get_all, prefix, prefix + each, attrgetter(each))
        Doc.set_extension(prefix + attribute, getter=getter, force=True)


def store(batch: Batch, prefix: str) -> None:
    """Give each doc of a batch its labels."""
    labels, spaces = batch.labels(), batch.spaces.astype(np.uint8).tobytes()
    orths, size = batch.orths.tobytes(), batch.orths.itemsize
    for doc, (a, b) in zip(batch.docs, batch.bounds, strict=True):
        put(doc, prefix, Stretch(labels[a:b], spaces[a:b], orths[size * a : size * b]))


def _get(prefix: str, name: str, view_key: Key, read: Callable, token: Token) -> Any:
    doc, i = token.doc, token.i
    view = (data := doc.user_data).get(view_key)
    if view is None or len(view.orths) != len(doc) or view.orths[i] != token.orth:  # retokenized
        orths = doc.to_array(_ORTH)
        view = data[view_key] = View(labels_of(doc, prefix, orths.tobytes()), orths.tolist())
    if len(data) > 2 and (assigned := data.get(("._.", name, token.idx, None))) is not None:
        return assigned  # beside the stretch and the view
    return read(view.labels[i])


def _set(name: str, token: Token, value: Any) -> None:
    token.doc.user_data["._.", name, token.idx, None] = value


def _analyses(label: Label) -> list[Analysis]:
    return list(label.analyses)


def _get_all(prefix: str, name: str, read: Callable, doc: Doc) -> list[str]:
    values = list(map(read, labels_of(doc, prefix, doc.to_array(_ORTH).tobytes())))
    if len(data := doc.user_data) > 1:  # some may be assigned
        for i, start in enumerate(doc.to_array("IDX").tolist()):
            if (assigned := data.get(("._.", name, start, None))) is not None:
                values[i] = assigned
    return values

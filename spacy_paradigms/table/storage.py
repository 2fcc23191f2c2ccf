"""A table as bytes: msgpack that holds only text, numbers and raw arrays, under a checksum."""

from dataclasses import fields, is_dataclass
from typing import Any, get_origin
from zlib import crc32

import numpy as np
import srsly

from ..core.errors import ParadigmsError
from .columns import Columns

FORMAT = "spacy-paradigms table"
VERSION = 1

_DTYPES = ("|b1", "|i1", "<i2", "<i4", "<i8", "<f4", "<f8")
_MALFORMED = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


def to_bytes(columns: Columns) -> bytes:
    body = dumps(_encode(columns))
    return dumps({"format": FORMAT, "version": VERSION, "crc32": crc32(body), "body": body})


def from_bytes(data: bytes, name: str) -> Columns:
    """Read a table. `name` says in an error what was being read."""
    if FORMAT.encode() not in data[:64]:
        raise ParadigmsError(
            f"{name} is not a paradigm table, or is damaged. Restore it, or train it again."
        )
    try:
        file = loads(data)
        version = int(file["version"])
        if version == VERSION and file["format"] == FORMAT and crc32(file["body"]) == file["crc32"]:
            return _decode(loads(file.pop("body")), Columns)
    except _MALFORMED:
        version = VERSION
    if version > VERSION:
        raise ParadigmsError(
            f"{name} has format version {version}, and this release reads version {VERSION}. "
            "Upgrade spacy-paradigms."
        )
    raise ParadigmsError(f"{name} is truncated or damaged. Restore it, or train it again.")


def dumps(value: Any) -> bytes:
    return srsly.msgpack.packb(value, use_bin_type=True, unicode_errors="surrogatepass")


def loads(data: bytes) -> Any:
    # The hook keeps maps from the decoders that srsly and other packages would run on them.
    return srsly.msgpack.unpackb(
        data, raw=False, object_pairs_hook=dict, unicode_errors="surrogatepass"
    )


def _encode(value: Any) -> Any:
    if is_dataclass(value):
        return {column.name: _encode(getattr(value, column.name)) for column in fields(value)}
    if isinstance(value, np.ndarray):
        stored = value.astype(value.dtype.newbyteorder("<"), copy=False)
        return [stored.dtype.str, stored.tobytes()]
    return value


def _decode(value: Any, kind: Any) -> Any:
    if is_dataclass(kind):
        parts = (_decode(value[column.name], column.type) for column in fields(kind))
        return kind(*parts)  # type: ignore[operator]
    if isinstance(value, get_origin(kind) or kind):
        return value
    dtype, raw = value
    if get_origin(kind) is not np.ndarray or dtype not in _DTYPES:
        raise TypeError(f"expected {kind}")
    return np.frombuffer(raw, dtype)

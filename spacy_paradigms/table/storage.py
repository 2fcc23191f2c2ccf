"""A table as bytes: msgpack that holds only text, numbers and raw arrays, under a checksum."""

from typing import Any
from zlib import crc32

import srsly

from ..core.errors import ParadigmsError
from . import format_1, schema
from .columns import Columns

FORMAT = "spacy-paradigms table"
VERSION = 2


def to_bytes(columns: Columns) -> bytes:
    body = dumps(schema.saved(columns))
    return dumps({"format": FORMAT, "version": VERSION, "crc32": crc32(body), "body": body})


def from_bytes(data: bytes, name: str) -> Columns:
    """Read a table. `name` says in an error what was being read."""
    version, body = _checked(data, name)
    # The body is as it was written, so an error from here on is ours, and must show as it is.
    values = loads(body)
    if version == 1:
        values, statements = format_1.migrated(values, loads(values["statements"]))
        values["statements"] = dumps(statements)
    return schema.restored(values)


def _checked(data: bytes, name: str) -> tuple[int, bytes]:
    """The version and body of a file that is whole, and that this release reads."""
    if FORMAT.encode() not in data[:64]:
        raise ParadigmsError(
            f"{name} is not a paradigm table, or is damaged. Restore it, or train it again."
        )
    try:
        envelope = loads(data)
    except (ValueError, TypeError):  # not msgpack; a key that cannot be one
        envelope = None
    match envelope:
        case {"version": int(version)} if version > VERSION:
            raise ParadigmsError(
                f"{name} has format version {version}, and this release reads up to version "
                f"{VERSION}. Upgrade spacy-paradigms."
            )
        case {"format": format, "version": 1 | 2 as version, "crc32": crc, "body": bytes(body)}:
            if format == FORMAT and crc == crc32(body):
                return version, body
    raise ParadigmsError(f"{name} is truncated or damaged. Restore it, or train it again.")


def dumps(value: Any) -> bytes:
    return srsly.msgpack.packb(value, use_bin_type=True, unicode_errors="surrogatepass")


def loads(data: bytes) -> Any:
    # The hook keeps maps from the decoders that srsly and other packages would run on them.
    return srsly.msgpack.unpackb(
        data, raw=False, object_pairs_hook=dict, unicode_errors="surrogatepass"
    )

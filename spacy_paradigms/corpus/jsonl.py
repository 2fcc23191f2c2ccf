"""JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator

from .files import Part

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # what is left of an emoji cut in two
_EXPECTED = 'Expected one object a line, such as {"text": "..."}.'


def texts(part: Part, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The `text` of each of a part's numbered lines. A null text is an empty one."""
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise part.error(number, f"this is not JSON ({cause}). {_EXPECTED}") from error
        if not (isinstance(record, dict) and isinstance(record.get("text", 0), str | None)):
            raise part.error(number, f'there is no string called "text". {_EXPECTED}')
        yield number, whole_characters(record["text"] or "")


def begins(text: str) -> bool:
    """Whether text starts as JSON Lines does."""
    return text.lstrip().startswith('{"')


def whole_characters(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate, which spaCy cannot store."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)

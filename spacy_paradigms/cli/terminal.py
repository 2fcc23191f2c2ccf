"""A lemma or a file name may hold control characters, which a terminal would take as commands."""

import re
from typing import Any, TextIO

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and line feed


class Escaping:
    """A text stream that spells out control characters, as in `\\x1b`."""

    def __init__(self, exact: TextIO) -> None:
        self.exact = exact

    def write(self, text: str) -> int:
        return self.exact.write(_CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text))

    def flush(self) -> None:
        self.exact.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.exact, name)

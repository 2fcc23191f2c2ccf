"""`words.key` as a table of characters, for programs that cannot call it."""

from functools import cache
from unicodedata import is_normalized

from .words import key

_LAST = 0x1FFFF  # later planes hold only ideographs and tags


@cache
def folds(lang: str) -> dict[str, str]:
    """The key of each composed character whose key is not simply its small letter."""
    return {
        character: folded
        for character in filter(lambda c: is_normalized("NFC", c), map(chr, range(_LAST)))
        if (folded := key(character, lang)) != character.lower()
    }

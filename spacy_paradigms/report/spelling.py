"""Telling when two spellings are one word, hurriedly typed."""

from unicodedata import combining, normalize

from ..core.words import JOINERS, key


def is_optional(character: str) -> bool:
    """Whether capitals or hurried typing may drop it: an accent, a vowel point, a half-space."""
    return bool(combining(character)) or character in JOINERS


def rough_key(text: str, lang: str) -> str:
    """A key without its optional characters."""
    return "".join(c for c in normalize("NFD", key(text, lang)) if not is_optional(c))

"""A word's analyses as one flat tuple, which is cheap to make and can be read without the table.

Each analysis takes `FIELDS` places: the usual spelling ("" for an unseen form), the lengths of the
prefix and suffix in the key, the base form (or, for a guess, the edit that makes it), the lexeme,
the label, the score in thousandths, whether the word's capital stays, and the language.
"""

from collections.abc import Sequence
from typing import Any

from ..core.arrays import NONE
from ..core.edits import Edit
from ..core.spelling import capitalized, edited, split_spelling, with_sharp_s
from ..core.words import key, lower, tidy
from .columns import CERTAIN
from .results import Analysis

FIELDS = 9

Packed = Sequence[Any]


def unpack(word: str, packed: Packed) -> list[Analysis]:
    """The analyses that `Table.pack` gave for a word."""
    return [_analysis(word, *packed[at : at + FIELDS]) for at in range(0, len(packed), FIELDS)]


def _analysis(
    word: str,
    spelling: str,
    prefix: int,
    suffix: int,
    base: str | Sequence[str],
    lexeme: int,
    label: str,
    score: int,
    open_case: bool,
    lang: str,
) -> Analysis:
    if not spelling:
        spelling = tidy(word)
        if lexeme != NONE or (label and (spelling.isupper() or not open_case)):
            spelling = lower(spelling, lang)
        if isinstance(base, str) and base[0].isupper():
            spelling = capitalized(spelling, lang)
    if not isinstance(base, str):
        base = edited(spelling, Edit(*base))
    else:
        if "ß" in word and "ß" not in spelling:
            spelling, base = with_sharp_s(spelling, word), with_sharp_s(base, word)
        if open_case and word[0].isupper():
            if base == spelling and key(word, lang) == key(base, lang):
                spelling = base = tidy(word)
            spelling, base = capitalized(spelling, lang), capitalized(base, lang)
    known = None if lexeme == NONE else lexeme
    return Analysis(*split_spelling(spelling, prefix, suffix), base, known, label, score / CERTAIN)

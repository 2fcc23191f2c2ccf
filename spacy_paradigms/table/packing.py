"""A word's analyses as one flat tuple, which is cheap to make and can be read without the table.

Each analysis takes `FIELDS` places: the usual spelling ("" for an unseen form), the lengths of the
prefix and suffix in the key, the base form (or, for a guess, the edit that makes it), the lexeme,
the label, the score in thousandths, its `Case`, and the language.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from ..core.arrays import NONE
from ..core.spelling import capitalized, edited, split_spelling, with_sharp_s
from ..core.words import key, last_part, lower, tidy
from .columns import CERTAIN
from .results import Analysis

FIELDS = 9

Packed = Sequence[Any]


class Case(IntEnum):
    """When a lexeme's base form follows the case of the word asked about."""

    FIXED = 0  # never: the input showed its case
    NAME = 1  # whenever the word has a capital
    UNKNOWN = 2  # whenever the word's case is its own
    UNSEEN = 3  # as NAME, and a word whose own case is all capitals is an acronym


def unpack(word: str, packed: Packed, own_case: bool = False) -> list[Analysis]:
    """The analyses that `Table.pack` gave for a word.

    With `own_case`, it stands where its capitals or its lack of them are its own: in mid-sentence.
    """
    analyses = []
    while packed:
        spelling, base = _spelled(word, packed, own_case)
        _, prefix, suffix, _, lexeme, label, score = packed[:7]
        if base:
            split = split_spelling(spelling, prefix, suffix)
            found = *split, base, None if lexeme == NONE else lexeme, label, score / CERTAIN
        else:
            found = "", spelling, "", spelling, None, "", score / CERTAIN
        analyses.append(tuple.__new__(Analysis, found))  # in half the time of `Analysis(*found)`
        packed = packed[FIELDS:]
    return analyses


def best_base_form(word: str, packed: Packed, own_case: bool) -> str:
    """That of the first of those analyses, without the cost of its split."""
    spelling, base = _spelled(word, packed, own_case)
    return base or spelling


def lexeme_and_score(packed: Packed) -> tuple[int, float]:
    """Of the first analysis."""
    return packed[4], packed[6] / CERTAIN


def _spelled(word: str, packed: Packed, own_case: bool) -> tuple[str, str]:
    """The form and the base form of the first analysis. An acronym has no base form."""
    spelling, _, _, base, _, label, _, case, lang = packed[:FIELDS]
    if not isinstance(base, str):
        spelling = spelling or tidy(word)
        if own_case and case >= Case.UNKNOWN and label and spelling.isupper():
            return spelling, ""
        keeps_capital = own_case if case == Case.UNKNOWN else case != Case.FIXED
        if label and (spelling.isupper() or not keeps_capital):
            spelling = lower(spelling, lang)
        return spelling, edited(spelling, base)
    if not spelling:
        spelling = lower(tidy(word), lang)
        spelling = capitalized(spelling, lang) if base[0].isupper() else spelling
    if "ß" in word and "ß" not in spelling:
        spelling, base = with_sharp_s(spelling, word), with_sharp_s(base, word)
    if case:  # not FIXED
        return _in_case_of(word, own_case, spelling, base, case, lang)
    return spelling, base


def _in_case_of(
    word: str, own_case: bool, spelling: str, base: str, case: int, lang: str
) -> tuple[str, str]:
    """A form's spelling and base form, with the capitals of the word where those count."""
    if not word[0].isupper():
        if own_case and case == Case.UNKNOWN and word.islower() and not base.islower():
            return lower(spelling, lang), lower(base, lang)
        return spelling, base
    word, wanted = tidy(word), key(base, lang)
    head, _ = last_part(word)
    is_head = key(head, lang) == wanted
    if not (case == Case.NAME or (base.islower() and (own_case or is_head))):
        return spelling, base
    if is_head and key(word, lang) == key(spelling, lang):  # `ABD'nin`
        return head + last_part(spelling)[1], head
    if base == spelling and key(word, lang) == wanted:  # `NATO`, `McDonald`
        return word, word
    return capitalized(spelling, lang), capitalized(base, lang)

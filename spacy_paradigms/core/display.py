"""How the report and the command line write what a table holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any
from unicodedata import bidirectional, category

_CANDIDATES = 30  # members that examples are chosen from
_TELLING = 5  # letters


def affix_text(prefix: str, suffix: str) -> str:
    """An affix as grammars write it: `-ed`, `un-`, `ge-…-t`, or `∅` for the bare stem."""
    suffix = detached(suffix)
    if prefix:
        return f"{prefix}-…-{suffix}" if suffix else f"{prefix}-"
    return f"-{suffix}" if suffix else "∅"


def affix_kind(affixes: Sequence[Sequence[Any]]) -> str:
    """What to call these pairs of a prefix and a suffix."""
    if not any(affix[0] for affix in affixes):
        return "suffix"
    return "affix" if any(affix[1] for affix in affixes) else "prefix"


def detached(suffix: str) -> str:
    """A suffix shown without its stem. A vowel sign then needs something else to sit on."""
    return f"◌{suffix}" if suffix and category(suffix[0]).startswith("M") else suffix


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def examples(base_forms: Iterable[str], count: int) -> list[str]:
    """The first few of a paradigm's members. Short ones come last, as most are function words."""
    candidates = dict.fromkeys(islice(base_forms, _CANDIDATES))
    return sorted(candidates, key=lambda word: len(word) < _TELLING)[:count]


def direction(words: Iterable[str]) -> str:
    """The way that most of these words' letters run, as HTML names it."""
    letters = Counter(map(bidirectional, "".join(words)))
    return "rtl" if letters["R"] + letters["AL"] > letters["L"] else "ltr"

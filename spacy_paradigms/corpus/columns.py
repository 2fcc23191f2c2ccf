"""What a table's columns mean: by their headings, by the user's names, or by their cells."""

import re
from collections.abc import Callable, Sequence

from ..core.errors import ParadigmsError
from ..core.words import key
from .cells import NUMBER, is_word, whole_number

# What a row may say of its form.
COLUMNS = ("count", "stem", "suffix", "lemma", "lexeme", "pos", "features")
NAMES = ("form", *COLUMNS, "prefix", "source", "class", "paradigm", "rank", "share")
MEASURES = ("count", "share", "rank")  # of frequency, the most telling first
UNREAD, TEXT = "-", "text"

_SYNONYMS = dict.fromkeys(["word", "words", "wordform", "word form"], "form")
_SYNONYMS |= dict.fromkeys(["counts", "freq", "frequency", "occurrences"], "count")
_SYNONYMS |= {"upos": "pos", "feats": "features"}

MOST = 0.8  # of the lines or cells: enough to call them regular
PATTERN = 10  # lines; fewer may be alike by chance
UNIMORPH = re.compile(r"[A-Z\d][A-Z\d.]*(;[^\s;]+)+")  # features, such as V;PST

Column = Sequence[str]  # its first cells


def checked(columns: str | Sequence[str]) -> tuple[str, ...]:
    """The names that a user gave to columns."""
    given = columns.split(",") if isinstance(columns, str) and columns else columns
    names = standard([name.strip().lower() or UNREAD for name in given])
    read = [name for name in names if name != UNREAD]
    valid = read == [TEXT] or ("form" in read and len({*read} & {*NAMES}) == len(read))
    if names and not valid:
        raise ParadigmsError(
            f"--columns takes form and any of {', '.join(NAMES[1:])}, each once, or else {TEXT}, "
            f"with {UNREAD} for a column to leave out. It cannot take {','.join(given)!r}."
        )
    return tuple(names)


def standard(header: Sequence[str]) -> list[str]:
    """Our name for each heading, unless a column already has it."""
    names = list(header)
    for at, name in enumerate(header):
        if name in _SYNONYMS and _SYNONYMS[name] not in names:
            names[at] = _SYNONYMS[name]
    return names


def meanings(columns: Sequence[Column], numeric: list[bool]) -> list[str] | None:
    """The names of columns without a header, if they can mean only one thing.

    That is UniMorph's three, or one of words beside numbers, of which the most telling is read.
    """
    if numeric == [False] * 3 and are_features(columns[2]):
        more_lemmas_than_forms = len(set(columns[0])) > len(set(columns[1])) / MOST
        return None if more_lemmas_than_forms else ["lemma", "form", "features"]
    if numeric.count(False) != 1 or not most(columns[form := numeric.index(False)], is_word, 0.3):
        return None
    names = [
        "form" if at == form else _measure(column, leading=at < form)
        for at, column in enumerate(columns)
    ]
    if names == ["form", "rank"]:  # as likely the counts of a list that is sorted upwards
        return None
    words = list(map(key, columns[form]))
    if len(words) >= PATTERN and words == sorted(words):  # a place in the alphabet tells nothing
        names = [UNREAD if name == "rank" else name for name in names]
    best = next((name for name in MEASURES if name in names), "form")
    return [n if n in ("form", best) else UNREAD for n in names] if names.count(best) == 1 else None


def suggested(numeric: list[bool]) -> str:
    """A value of --columns that would fit columns in doubt."""
    words = iter(["lemma", "form"] if numeric == [False, False] else ["form"])
    numbers = iter(["count"])
    return ",".join(next(numbers if is_numeric else words, UNREAD) for is_numeric in numeric)


def are_features(column: Column) -> bool:
    return most(column, UNIMORPH.fullmatch, 0.5)


def are_shares(column: Column) -> bool:
    fractions = any(NUMBER.fullmatch(its) and whole_number(its) is None for its in column)
    return fractions and most(column, re.compile("[.,%]|[eE]-").search, 0.5)


def most(items: Sequence, test: Callable, share: float = MOST) -> bool:
    return bool(items) and sum(map(bool, map(test, items))) >= share * len(items)


def _measure(column: Column, leading: bool) -> str:
    """Which of `MEASURES` a column of numbers holds. It is `leading` if it precedes the words."""
    if not any(column):
        return UNREAD
    if are_shares(column):
        return "share"
    values = [value for value in map(whole_number, column) if value is not None]
    if len(values) < 2 * PATTERN:
        are_ranks = leading and len(values) > 1 and values == list(range(1, len(values) + 1))
    else:  # they go up by ones, but for a few ties and gaps
        dense = len(set(values)) >= MOST * max(len(values), max(values) - min(values))
        are_ranks = dense and values != sorted(values, reverse=True)
    return "rank" if are_ranks else "count"

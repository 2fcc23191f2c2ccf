"""Word lists: a word a line, with or without a count before or after it."""

import re
from collections.abc import Iterable

from ..core.errors import ParadigmsError
from ..core.tally import Tally
from ..core.words import is_word, key
from .files import Part

_SAMPLE = 1000  # lines that decide whether a file is a list
_LONGEST_PHRASE = 6  # words; a list's entries that are phrases are left out

_NUMBER = r"[-+]?\d(?:[\d.,'’ \xa0\u2009\u202f]*\d)?(?:[eE][-+]?\d+)?"
_ENTRY = re.compile(rf'(?:({_NUMBER})[\s,;]+)?("?)(\S+?)\2(?:[\s,;:]+({_NUMBER}))?[\s,;]*')
_WHOLE = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,'’\s]\d\d)*(?:[.,'’\s]\d{3})+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d+(?:[.,]\d+)?[eE]\+?\d\d?")


def begins(text: str) -> bool:
    """Whether text starts as a list does: nearly every line below any title is one entry."""
    lines = [line for line in map(str.strip, text.split("\n", _SAMPLE)[:_SAMPLE]) if _says(line)]
    entries = list(map(_entry, lines))
    if len(entries) > 2 and not entries[0]:
        del entries[0]
    found = list(filter(None, entries))
    # A short sentence, or one written without spaces, is letters with punctuation and no count.
    sentences = sum(
        not (before or after or is_word(key(word))) and any(map(str.isalpha, word))
        for word, before, after in found
    )
    return 5 * len(found) >= 4 * len(entries) and 2 * sentences < len(found)


def read(part: Part, lines: Iterable[tuple[int, str]], tally: Tally, counts: bool) -> None:
    """Add the entries in a part's numbered lines, with their counts if those are wanted."""
    for number, line in lines:
        line = line.strip()
        if line.isalpha():
            tally.add(line)
        elif _says(line):
            try:
                if entry := _entry(line):
                    word, before, after = entry
                    counted = counts and (word.isalpha() or is_word(key(word)))
                    tally.add(word, _count(before, after) if counted else 0)
                elif number > 1 and len(line.split()) > _LONGEST_PHRASE:
                    raise ParadigmsError(
                        "running text in a word list. Keep the two in separate files."
                    )
            except ParadigmsError as error:
                raise part.error(number, error) from None


def count_of(cell: str) -> int:
    """A count as spreadsheets write it. It is whole, so `1.234` and `1,234` are both 1234."""
    if len(cell) < 30:
        if cell.isdecimal():
            return int(cell)
        if match := _WHOLE.fullmatch(cell):
            return int(re.sub(r"\D", "", match[1]))
        if _SCIENTIFIC.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
            return int(value)
    raise ParadigmsError(
        f"the count {cell[:30]!r} is not a whole number from 0 up. "
        "Give counts, not shares, or pass --ignore count."
    )


def _says(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def _entry(line: str) -> tuple[str, str, str] | None:
    """A line's word, and the numbers before and after it."""
    fields = line.split()
    if len(fields) == 2 and fields[1].isdecimal() and (fields[0].isalpha() or "\t" in line):
        return fields[0], "", fields[1]
    match = _ENTRY.fullmatch(line) if len(line) < 200 else None
    if match:
        return match[3], match[1] or "", match[4] or ""
    return (line, "", "") if len(fields) == 1 else None


def _count(before: str, after: str) -> int:
    if before and after:
        raise ParadigmsError(
            "there is a number on both sides of the word. Keep only the count, "
            "or save the list as .tsv with columns named form and count."
        )
    return count_of(before or after or "0")

"""Cutting a line into cells, and reading the numbers in them."""

import csv
import re
from collections.abc import Iterable
from itertools import chain

from ..core import words
from ..core.errors import ParadigmsError

SPACES, SPACES_OUTSIDE_NUMBERS, UNDIVIDED = " ", "  ", "\n"  # delimiters that are no one character
MISSING = {"_", "-", "∅", "NA", "N/A", "n/a", "NULL", "NaN", "\\N"}
MISSING |= {"#N/A", "#NAME?", "#REF!", "#VALUE!"}  # a spreadsheet's failed look-ups

NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?\s?%?")
_WHOLE = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,'’\s]\d\d)*(?:[.,'’\s]\d{3})+)(?:[.,]0{0,2})?")
_SCIENTIFIC = re.compile(r"\d+(?:[.,]\d+)?[eE]\+?\d\d?")
_GROUPED_OR_UNSPACED = re.compile(r"\d{1,3}(?:[ \xa0\u2009\u202f]\d{3})+(?!\S)|\S+")


def split(line: str, delimiter: str, following: Iterable[str] = ()) -> list[str]:
    """A line's cells, trimmed, without any empty ones at the end.

    A quoted cell of CSV may go on in the `following` lines. In TSV a lone quote is a token.
    """
    if line.isalpha():
        return [line]
    if delimiter in (SPACES, SPACES_OUTSIDE_NUMBERS):
        cells = line.split()
        if delimiter == SPACES_OUTSIDE_NUMBERS and any(map(str.isdecimal, cells[:-1])):
            cells = _GROUPED_OR_UNSPACED.findall(line)
        cells = [cell.strip('"()[],;:') for cell in cells]  # as in `walks (12)` and `walks: 12`
    elif '"' not in line:
        cells = list(map(str.strip, line.split(delimiter)))
    elif delimiter in ("\t", UNDIVIDED):
        cells = [_unquote(cell.strip()).strip() for cell in line.split(delimiter)]
    else:
        source = (each + "\n" for each in chain([line], following))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = list(map(str.strip, next(reader)))
        except csv.Error as error:
            raise ParadigmsError(f'a quote (") is out of place: {error}.') from error
    while cells and not cells[-1]:
        cells.pop()
    return cells


def is_word(cell: str) -> bool:
    return cell.isalpha() or (" " not in cell and words.is_word(words.key(cell)))


def is_number(cell: str) -> bool:
    """Whether a cell could stand in a column of numbers."""
    return not cell or cell in MISSING or NUMBER.fullmatch(cell) is not None


def whole_number(cell: str) -> int | None:
    """A whole number as spreadsheets write it: `1.234` and `1,234` are both 1234."""
    if len(cell) < 30:
        if cell.isdecimal():
            return int(cell)
        if match := _WHOLE.fullmatch(cell):
            return int(re.sub(r"\D", "", match[1]))
        if _SCIENTIFIC.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
            return int(value)
    return None


def count_of(cell: str) -> int:
    """The count in a cell. 0 is unknown."""
    count = whole_number(cell) if cell and cell not in MISSING else 0
    if count is None:
        raise ParadigmsError(
            f"the count {cell[:30]!r} is not a whole number from 0 up. "
            "Correct it, or call the column `share`, or pass --ignore count."
        )
    return count


def share_of(cell: str) -> float:
    """The relative frequency in a cell, whose last point or comma is the decimal one."""
    digits = re.sub(r"[.,](?=.*[.,])|[\s'’%]", "", cell[:30]).replace(",", ".")
    if re.fullmatch(r"\d*\.?\d+(?:[eE][-+]?\d\d?)?", digits):
        return float(digits)
    if cell and cell not in MISSING:
        raise ParadigmsError(f"the share {cell[:30]!r} is not a number from 0 up.")
    return 0


def _unquote(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if quoted else cell

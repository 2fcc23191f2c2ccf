"""The table as a sheet: one row per form and analysis, for reading, editing and `correct`."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TextIO
from zlib import crc32

from ..core.words import key, tidy
from ..corpus.spreadsheets import tsv_line
from ..table import Analysis, Table
from ..table.history import CELLS

COLUMNS = ("form", *CELLS[:4], "lexeme", "paradigm", "count", "source", "check")

_CHECK_DIGITS = 4  # for each cell


def write_tsv(table: Table, file: TextIO) -> None:
    """Write every row. A form's rows share out its count, since readers add them up."""
    file.write(tsv_line(COLUMNS))
    for form, group in groupby(table.entries(), key=lambda entry: entry.form):
        entries = list(group)
        total = sum(entry.analysis.score for entry in entries) or 1
        shares = [int(entry.count * entry.analysis.score / total) for entry in entries[1:]]
        for entry, count in zip(entries, [entries[0].count - sum(shares), *shares], strict=True):
            check = check_of(key(form, table.lang), cells_of(entry.analysis, table.lang))
            cells = (form, *entry.analysis[:6], count, entry.source, check)
            file.write(tsv_line(map(str, cells)))


def cells_of(analysis: Analysis, lang: str) -> dict[str, str]:
    """The cells that can be edited, as they are compared."""
    return comparable(zip(CELLS, (*analysis[:4], analysis.paradigm), strict=True), lang)


def comparable(cells: Iterable[tuple[str, str]], lang: str) -> dict[str, str]:
    """Cells by column, with a split as keys."""
    return {name: key(cell, lang) if name in CELLS[:3] else tidy(cell) for name, cell in cells}


def check_of(form: str, cells: Mapping[str, str]) -> str:
    """A checksum of each cell. The letter before them keeps spreadsheets from reading a number."""
    return "x" + "".join(_checksum(form, cells[name]) for name in CELLS)


def is_as_exported(form: str, name: str, cell: str, check: str) -> bool:
    """Whether a cell is the one that its row's check was made from."""
    start = 1 + _CHECK_DIGITS * CELLS.index(name)
    return check[start : start + _CHECK_DIGITS] == _checksum(form, cell)


def _checksum(form: str, cell: str) -> str:
    return f"{crc32(f'{form} {cell}'.encode(errors='replace')):08x}"[:_CHECK_DIGITS]

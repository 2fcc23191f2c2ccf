"""Writing TSV that spreadsheets open safely."""

import re
from collections.abc import Iterable
from functools import lru_cache

# A cell that only looks escaped is escaped again, so that undoing it is exact.
_FORMULA = re.compile(r"'*\s*[-+=@]")
_NEEDS_QUOTES = re.compile('["\t\r\n]')


def tsv_line(cells: Iterable[str]) -> str:
    """One line of TSV, in which no cell is a formula. `tables.rows` reads the same cells back."""
    return "\t".join([cell if cell.isalnum() else cell and _escape(cell) for cell in cells]) + "\n"


def inert(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unescaped(cell: str) -> str:
    """The reverse of `inert`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


@lru_cache(maxsize=4096)  # most are paradigms' labels
def _escape(cell: str) -> str:
    cell = inert(cell)
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell

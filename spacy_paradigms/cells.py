"""Keeping text in a table's cell from being run as a spreadsheet formula."""

import re

# A cell that only looks escaped is escaped again, so that `unescape` is exact.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def escape(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    """The text that `escape` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

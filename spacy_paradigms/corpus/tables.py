"""Tables: TSV and CSV as spreadsheets save them, and TSV that spreadsheets open safely."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..core.errors import ParadigmsError
from ..core.tally import Tally
from .files import Part, whole
from .lists import count_of

# What a row may say of its form.
COLUMNS = ("count", "stem", "suffix", "lemma", "lexeme", "pos", "features")

_TITLE_LINES = 20  # the header is looked for this far down
MISSING = {"_", "-", "∅", "NA", "N/A", "n/a", "NULL", "NaN", "\\N"}
MISSING |= {"#N/A", "#NAME?", "#REF!", "#VALUE!"}  # a spreadsheet's failed look-ups
# A cell that only looks escaped is escaped again, so that undoing it is exact.
_FORMULA = re.compile(r"'*\s*[-+=@]")
_NEEDS_QUOTES = re.compile('["\t\r\n]')

Row = dict[str, str]


def tsv_line(cells: Iterable[str]) -> str:
    """One line of TSV, in which no cell is a formula. `rows` reads the same cells back."""
    return "\t".join(map(_escape, cells)) + "\n"


def rows(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, Row]]:
    """Each row of a table with a `form` column: its line number, and its cells by column."""
    part = whole(path, encoding)
    return parse(part, part.lines())


def parse(part: Part, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Row]]:
    """The rows in a part's numbered lines. Column names are lowercased and cells are trimmed."""
    found = (header for _, line in islice(lines, _TITLE_LINES) if (header := _header(line)))
    delimiter, names = next(found, ("", []))
    if not names:
        raise part.error(
            1,
            "expected a header with a column named 'form', divided by tabs, commas or semicolons.",
        )
    if repeated := [name for name in ("form", *COLUMNS) if names.count(name) > 1]:
        raise part.error(1, f"two columns are named {repeated[0]!r}. Rename or remove one.")
    for number, cells in _records(part, lines, delimiter):
        if any(cells[len(names) :]):
            raise part.error(
                number, f"found {len(cells)} cells under a header of {len(names)} columns."
            )
        cells += [""] * (len(names) - len(cells))  # editors trim the tabs that end a line
        row = dict(zip(names, cells, strict=False))
        header_again = row["form"].lower() == "form" and list(map(str.lower, cells)) == names
        if any(cells) and not (header_again and len(names) > 1):
            yield number, row


def begins(text: str) -> bool:
    """Whether text starts with the header of a table."""
    _, names = _header(text.lstrip().partition("\n")[0]) or ("", [])
    return any(name in names for name in (*COLUMNS, "class", "paradigm"))


def read(
    part: Part, lines: Iterator[tuple[int, str]], tally: Tally, ignore: Collection[str]
) -> None:
    """Add each row's form, and what the columns that are not ignored say of it."""
    total = 0
    for number, row in parse(part, lines):
        try:
            if not _is_total(row, total):
                total += add_row(tally, row, ignore)
        except ParadigmsError as error:
            raise part.error(number, error) from None


def add_row(tally: Tally, row: Row, ignore: Collection[str] = (), paradigm: str = "") -> int:
    """Add one row, and give its count."""
    form, source = row["form"], row.get("source", "").lower()
    said = {
        name: "" if cell in MISSING and cell not in form else cell
        for name in (COLUMNS[:1] if source == "learned" else COLUMNS)
        if name not in ignore and (cell := row.get(name)) is not None
    }
    stem, suffix = said.get("stem", ""), said.get("suffix")
    count = count_of(said["count"]) if said.get("count") else 0
    tally.add(
        form,
        count,
        prefix=row.get("prefix", "") if stem and form != stem + (suffix or "") else "",
        stem=stem,
        suffix=None if "stem" in said and not stem and not suffix else suffix,
        lemma=said.get("lemma", ""),
        lexeme=said.get("lexeme", ""),
        pos=said.get("pos", ""),
        features=said.get("features", ""),
        paradigm=paradigm,
        corrected=source == "corrected" and not ignore,
    )
    return count


def _is_total(row: Row, total: int) -> bool:
    """Whether this is a spreadsheet's sum of the counts above it, and not the word `total`."""
    if row["form"] not in ("Total", "TOTAL") or total < 2:
        return False
    return re.sub(r"\D", "", row.get("count", "")) == str(total)


def _header(line: str) -> tuple[str, list[str]] | None:
    for delimiter in "\t,;|":
        names = [_unquote(cell.strip()).lower() for cell in line.split(delimiter)]
        if "form" in names:
            return delimiter, names
    return None


def _records(
    part: Part, lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Lines as cells. In TSV a lone quote is a token, so it may not swallow the lines below."""
    for number, line in lines:
        if '"' not in line:
            cells = line.split(delimiter)
        elif delimiter == "\t":
            cells = [_unquote(cell.strip()) for cell in line.split("\t")]
        else:
            source = chain([line + "\n"], (following + "\n" for _, following in lines))
            try:
                cells = next(
                    csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
                )
            except csv.Error as error:
                raise part.error(number, f'a quote (") is out of place: {error}.') from error
        cells = list(map(str.strip, cells))
        yield number, list(map(_unescape, cells)) if "'" in line else cells


def _escape(cell: str) -> str:
    if _FORMULA.match(cell):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _unquote(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if quoted else cell

"""Reading the rows of tables and word lists, and writing TSV that spreadsheets open safely."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, pairwise
from math import ceil
from pathlib import Path

from ..core.display import counted
from ..core.errors import ParadigmsError
from ..core.tally import Tally
from . import cells
from .cells import MISSING, count_of, share_of
from .files import Part, whole
from .layouts import COLUMNS, Layout, layout_of

_LONGEST_PHRASE = 6  # words; a list's entries that are phrases are left out
_COMMONEST = 50_000_000  # the count for rank 1 or the largest share: about as in wordfreq's lists
_LEAST_SUM = 100  # a smaller count may equal the sum of those above it by chance
_PLURALS = {"suffix": "suffixes", "prefix": "prefixes", "pos": "tags", "features": "features"}
# A cell that only looks escaped is escaped again, so that undoing it is exact.
_FORMULA = re.compile(r"'*\s*[-+=@]")
_SEVERAL = re.compile(r"[^\W\d]+([,;][^\W\d]+)+")
_NEEDS_QUOTES = re.compile('["\t\r\n]')

Row = dict[str, str]
Lines = Iterator[tuple[int, str]]


def tsv_line(cells: Iterable[str]) -> str:
    """One line of TSV, in which no cell is a formula. `rows` reads the same cells back."""
    return "\t".join(map(_escape, cells)) + "\n"


def inert(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def rows(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, Row]]:
    """Each row of a table with a header: its line number, and its cells by column."""
    part = whole(path, encoding)
    blocks = part.blocks()
    head = next(blocks, "")
    layout = layout_of(head, promised=True)
    if not (layout and layout.named):
        raise part.error(
            1,
            "expected a header with a column named 'form', divided by tabs, commas or semicolons.",
        )
    return parse(part, layout, part.lines(chain([head], blocks)))


def parse(part: Part, layout: Layout, lines: Lines) -> Iterator[tuple[int, Row]]:
    """The rows in a part's numbered lines."""
    names, header, delimiter = list(layout.names), list(layout.header), layout.delimiter
    if layout.doubt:
        raise ParadigmsError(f"{part.name}: {layout.doubt}")
    if repeated := [name for name in ("form", *COLUMNS) if names.count(name) > 1]:
        raise part.error(1, f"two columns are named {repeated[0]!r}. Rename or remove one.")
    following, spaced = (line for _, line in lines), delimiter.isspace() and delimiter != "\t"
    for number, line in islice(lines, layout.skipped, None):
        if line.startswith("#") and not layout.named:
            continue
        try:
            row = cells.split(line, delimiter, following)
        except ParadigmsError as error:
            raise part.error(number, error) from None
        if not row or (len(row) > 1 and list(map(str.lower, row)) in (header, names)):
            continue
        if spaced and len(row) != len(names):
            row = [line.strip()]  # a word without its count, or a phrase
        if len(row) > len(names):
            raise part.error(number, f"found {len(row)} cells in a table of {len(names)} columns.")
        if len(row) == 1 and "form" in names and not layout.named:
            if spaced and number > 1 and len(row[0].split()) > _LONGEST_PHRASE:
                raise part.error(
                    number, "running text in a word list. Keep the two in separate files."
                )
            if re.fullmatch(r"[^\W\d]+[\s,;:]+\d+|\d+[\s,;]+[^\W\d]+", row[0]) and len(names) > 1:
                raise part.error(number, "this line is not divided as those above it are.")
            row = [""] * names.index("form") + row
        row += [""] * (len(names) - len(row))
        yield number, dict(zip(names, map(_unescape, row) if "'" in line else row, strict=True))


def read(part: Part, layout: Layout, lines: Lines, tally: Tally, ignore: Collection[str]) -> str:
    """Add each row's form, and what the columns that are not ignored say of it. Say what it was."""
    found = parse(part, layout, lines)
    measure = next((name for name in ("count", "share", "rank") if name in layout.names), "")
    if measure in ("share", "rank") and "count" not in ignore:
        found = _with_counts(part, found, measure)
    forms, others, total = 0, [], 0
    for (number, row), (following, _) in pairwise(chain(found, [(0, {})])):
        form, cell = row["form"], "" if "count" in ignore else row.get("count", "")
        is_word = cells.is_word(form)
        try:
            if "lemma" in row and _SEVERAL.fullmatch(form) and not layout.named:
                raise ParadigmsError(f"expected one form a row, not {form[:30]!r}.")
            count = count_of(cell) if is_word else cells.whole_number(cell) or 0
            is_total = _is_total(form, count, total, last=not following)
            if not is_total:
                add_row(tally, row, count, ignore)
                total += count
        except ParadigmsError as error:
            raise part.error(number, error) from None
        if is_word and not is_total:
            forms += 1
        else:
            others.append(form)
    return _account(layout, measure, ignore, forms, others)


def add_row(
    tally: Tally, row: Row, count: int, ignore: Collection[str] = (), paradigm: str = ""
) -> None:
    """Add one row."""
    form, source = row["form"], row.get("source", "").lower()
    said = {
        name: "" if cell in MISSING and cell not in form else cell
        for name, cell in row.items()
        if name not in ignore and source != "learned"
    }
    stem, suffix = said.get("stem", ""), said.get("suffix")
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


def described(size: int, unit: str, columns: Iterable[str]) -> str:
    """As in: 20,000 forms with counts, lemmas."""
    plurals = ", ".join(_PLURALS.get(name, name + "s") for name in columns)
    return counted(size, unit) + (plurals and f" with {plurals}")


def _with_counts(
    part: Part, found: Iterable[tuple[int, Row]], measure: str
) -> Iterator[tuple[int, Row]]:
    """Rows with shares or ranks, given counts in proportion or by Zipf's law."""
    held = []
    for number, row in found:
        try:
            value = share_of(row[measure]) if measure == "share" else count_of(row[measure])
        except ParadigmsError as error:
            raise part.error(number, error) from None
        held.append((number, row, value))
    if measure == "share" and len(held) > 2 and held[-1][1]["form"].lower() == "total":
        is_sum = held[-1][2] > max(value for *_, value in held[:-1])  # but for rounding
        held = held[:-1] if is_sum else held
    largest = max((value for *_, value in held), default=0)
    for number, row, value in held:
        count = value and (value / largest if measure == "share" else 1 / value) * _COMMONEST
        yield number, row | {"count": str(ceil(count))}


def _is_total(form: str, count: int, above: int, last: bool) -> bool:
    """Whether a row is the sum of the counts above it, and not a word such as `total`."""
    if above < 2 or count < above:
        return False
    if form.lower() == "total":
        return last or (count == above and not form.islower())
    return last and count == above > _LEAST_SUM and not form.islower()


def _account(
    layout: Layout, measure: str, ignore: Collection[str], forms: int, others: list[str]
) -> str:
    """What was read of a table, and what was not."""
    used = {*COLUMNS, "prefix", "source"} - {"count", *ignore}
    used |= {measure} if "count" not in ignore else set()
    said = [described(forms, "form", [name for name in layout.names if name in used])]
    said += [
        f"column {repr(layout.header[at]) if layout.header else at + 1} not read"
        for at, name in enumerate(layout.names)
        if name and name != "form" and name not in used
    ]
    if layout.skipped and not layout.named:
        said.append(f"{counted(layout.skipped, 'line')} of heading not read")
    if others:
        said.append(f"{counted(len(others), 'row')} left out, such as {others[-1][:30]!r}")
    return "; ".join(said)


def _escape(cell: str) -> str:
    cell = inert(cell)
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

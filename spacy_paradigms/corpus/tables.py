"""Reading the rows of tables and word lists."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, pairwise
from math import ceil, inf
from pathlib import Path

from ..core.display import counted
from ..core.errors import ParadigmsError
from ..core.tally import Tally
from . import cells
from .cells import MISSING, count_of, share_of
from .columns import COLUMNS, MEASURES
from .files import Part, whole
from .layouts import Layout, layout_of
from .spreadsheets import unescaped

_LONGEST_PHRASE = 6  # words; a list's entries that are phrases are left out
_COMMONEST = 50_000_000  # the count for rank 1 or the largest share: about as in wordfreq's lists
_LEAST_SUM = 100  # a smaller count may equal the sum of those above it by chance
_STATEMENTS = {*COLUMNS, "source"} - {"count"}  # the columns that a mere list lacks
_PLURALS = {"suffix": "suffixes", "prefix": "prefixes", "pos": "tags", "features": "features"}
_SEVERAL = re.compile(r"[^\W\d]+([,;][^\W\d]+)+")
_WORD_AND_COUNT = re.compile(r"[^\W\d]+[\s,;:]+\d+|\d+[\s,;]+[^\W\d]+")

Row = dict[str, str]
Lines = Iterator[tuple[int, str]]
Cells = Iterator[tuple[int, list[str]]]  # each row's line number, and a cell for each column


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
    """The rows in a part's numbered lines, with their cells by column."""
    for number, row in _cells(part, layout, lines):
        yield number, dict(zip(layout.names, row, strict=True))


def _cells(part: Part, layout: Layout, lines: Lines) -> Cells:
    names, header, delimiter = list(layout.names), list(layout.header), layout.delimiter
    _refuse_doubt(part, layout)
    if repeated := [name for name in ("form", *COLUMNS) if names.count(name) > 1]:
        raise part.error(1, f"two columns are named {repeated[0]!r}. Rename or remove one.")
    following, spaced = (line for _, line in lines), delimiter.isspace() and delimiter != "\t"
    width, headerless, first_headings = len(names), not layout.named, {*header[:1], *names[:1]}
    longest = _LONGEST_PHRASE if "form" in names else inf  # a column of text has any length
    for number, line in islice(lines, layout.skipped, None):
        if headerless and line[:1] == "#":
            continue
        try:
            row = cells.split(line, delimiter, following)
            if not row or (
                row[0].lower() in first_headings  # files that were joined repeat their header
                and len(row) > 1
                and list(map(str.lower, row)) in (header, names)
            ):
                continue
            if spaced and len(row) != width:
                row = [line.strip()]  # a word without its count, or a phrase
            if spaced and len(row) == 1 and len(row[0].split()) > longest and number > 1:
                raise ParadigmsError("running text in a word list. Keep the two in separate files.")
            if len(row) != width:
                row = _filled(row, layout)
        except ParadigmsError as error:
            raise part.error(number, error) from None
        yield number, list(map(unescaped, row)) if "'" in line else row


def read(part: Part, layout: Layout, lines: Lines, tally: Tally, ignore: Collection[str]) -> str:
    """Add each row's form, and what the columns that are not ignored say of it. Say what it was."""
    _refuse_doubt(part, layout)
    names, found = layout.names, _cells(part, layout, lines)
    measure = next((name for name in MEASURES if name in names and "count" not in ignore), "")
    form_at, count_at = names.index("form"), names.index(measure or "form")
    if measure in ("share", "rank"):
        found = _with_counts(part, found, measure, form_at, count_at)
    is_list = _STATEMENTS.isdisjoint(names)
    forms, others, total = 0, [], 0
    for (number, row), following in pairwise(chain(found, [(0, [])])):
        form = row[form_at]
        try:
            if not layout.named and "lemma" in names and _SEVERAL.fullmatch(form):
                raise ParadigmsError(f"expected one form a row, not {form[:30]!r}.")
            count = cells.whole_number(row[count_at]) if measure else 0
            if count is None:
                count = count_of(row[count_at]) if cells.is_word(form) else 0
            if count >= total > 1 and _is_total(form, count, total, last=not following[0]):
                is_kept, count = False, 0
            elif is_list:
                is_kept = tally.add(form, count)
            else:
                is_kept = add_row(tally, dict(zip(names, row, strict=True)), count, ignore)
        except ParadigmsError as error:
            raise part.error(number, error) from None
        total += count
        if is_kept:
            forms += 1
        else:
            others.append(form)
    return _account(layout, measure, ignore, forms, others)


def add_row(
    tally: Tally, row: Row, count: int, ignore: Collection[str] = (), paradigm: str = ""
) -> bool:
    """Add one row, and say whether its form was kept."""
    form, source = row["form"], row.get("source", "").lower()
    said = {
        name: "" if cell in MISSING and cell not in form else cell
        for name, cell in row.items()
        if name not in ignore and source != "learned"
    }
    stem, suffix = said.get("stem", ""), said.get("suffix")
    return tally.add(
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


def _filled(row: list[str], layout: Layout) -> list[str]:
    """A short row with its missing cells. Where there is no header, a lone cell is the form."""
    names = list(layout.names)
    if len(row) > len(names):
        raise ParadigmsError(f"found {len(row)} cells in a table of {len(names)} columns.")
    if len(row) == 1 and "form" in names and not layout.named:
        if _WORD_AND_COUNT.fullmatch(row[0]):
            raise ParadigmsError("this line is not divided as those above it are.")
        row = [""] * names.index("form") + row
    return row + [""] * (len(names) - len(row))


def _refuse_doubt(part: Part, layout: Layout) -> None:
    if layout.doubt:
        raise ParadigmsError(f"{part.name}: {layout.doubt}")


def _with_counts(part: Part, found: Cells, measure: str, form_at: int, count_at: int) -> Cells:
    """Rows whose shares or ranks have become counts, in proportion or by Zipf's law."""
    held = []
    for number, row in found:
        try:
            value = (share_of if measure == "share" else count_of)(row[count_at])
        except ParadigmsError as error:
            raise part.error(number, error) from None
        held.append((number, row, value))
    if measure == "share" and len(held) > 2 and held[-1][1][form_at].lower() == "total":
        is_sum = held[-1][2] > max(value for *_, value in held[:-1])  # but for rounding
        held = held[:-1] if is_sum else held
    largest = max((value for *_, value in held), default=0)
    for number, row, value in held:
        count = value and (value / largest if measure == "share" else 1 / value) * _COMMONEST
        row[count_at] = str(ceil(count))
        yield number, row


def _is_total(form: str, count: int, above: int, last: bool) -> bool:
    """Whether a row with at least the sum `above` it is that sum, and not a word like `total`."""
    if form.lower() == "total":
        return last or (count == above and not form.islower())
    return last and count == above > _LEAST_SUM and not form.islower()


def _account(
    layout: Layout, measure: str, ignore: Collection[str], forms: int, others: list[str]
) -> str:
    """What was read of a table, and what was not."""
    used = {*_STATEMENTS, "prefix"} - {*ignore} | ({measure} if measure else set())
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

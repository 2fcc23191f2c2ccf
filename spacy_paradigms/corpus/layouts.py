"""Telling from a file's first lines whether it is a table, and where its rows and cells are.

A word list is a table too, with one column or two. A header that names `form` settles it. Without
one, the lines must be regular, and in a way that prose is not.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.errors import ParadigmsError
from . import cells
from .cells import NUMBER, SPACES, SPACES_OUTSIDE_NUMBERS, UNDIVIDED, is_number, is_word
from .columns import (
    MOST,
    NAMES,
    PATTERN,
    TEXT,
    UNIMORPH,
    are_features,
    are_shares,
    meanings,
    most,
    standard,
    suggested,
)

_SAMPLE = 1000  # lines that decide
_TITLE_LINES = 20  # a header is looked for this far down
_PROSE = 8  # words; no list has this many on most lines
_SIGNS = ("\t", ";", ",", "|")
_ARROW = re.compile(r"\S+\s*(->|=>|→)\s*\S+(, \S+)*")
_PUNCTUATED = re.compile(r"\w[.,!?;:。，।]\W*$")

Rows = list[list[str]]


class Layout(NamedTuple):
    """How to read a table's lines."""

    delimiter: str = UNDIVIDED
    names: Sequence[str] = ()  # of the columns; empty if they are in doubt
    header: Sequence[str] = ()  # as written, in small letters
    skipped: int = 0  # lines of title and header
    named: bool = False  # by the file itself
    doubt: str = ""  # why it cannot be read, and what to do


def layout_of(head: str, promised: bool, columns: Sequence[str] = ()) -> Layout | None:
    """The layout of the table that a text begins with, or None for running text.

    A file's ending may have `promised` a table. `columns` names the columns of one that they fit.
    """
    lines = head.split("\n", _SAMPLE)[:_SAMPLE]
    if named := _by_header(lines, promised):
        fits = len(columns) == len(named.names) and not set(named.names) <= set(NAMES)
        return named._replace(names=columns) if fits else named
    said = {n: line for n, line in enumerate(lines) if line.strip(" \t,;`") and line[0] != "#"}
    sample = list(said.values())
    if not sample or list(columns) == [TEXT]:
        return None
    if most(sample, lambda line: len(line) < 200 and _ARROW.fullmatch(line.strip())):
        return Layout(
            doubt="its lines have the shape `lemma -> forms`. Save it with one lemma and one form "
            "a line, a tab between them, and pass --columns lemma,form."
        )
    if most(sample[1:] or sample, lambda line: "\t" in line.strip()):
        delimiter = "\t"
    elif not promised and most(sample, lambda line: len(line.split(None, _PROSE)) > _PROSE, 0.5):
        return None
    else:
        delimiter = max(
            [*_SIGNS, SPACES_OUTSIDE_NUMBERS, SPACES], key=lambda its: _merit(sample, its)
        )
    return _by_rows(said, delimiter, promised, columns)


def _by_header(lines: list[str], promised: bool) -> Layout | None:
    """From a line that names a `form` column."""
    for delimiter in _SIGNS:
        top = [_split(line.lower(), delimiter) for line in lines[:_TITLE_LINES]]
        for number, header in enumerate(top):
            if _is_header(header, top[:number], lines[number:], delimiter, promised):
                names = standard(header)
                if "count" in names and "count" not in header:  # a frequency may be either
                    at, rows = names.index("count"), (_split(its, delimiter) for its in lines)
                    if are_shares([row[at] for row in rows if len(row) > at][1:]):
                        names[at] = "share"
                return Layout(delimiter, names, header, number + 1, named=True)
    return None


def _is_header(
    row: list[str], above: Rows, lines: list[str], delimiter: str, promised: bool
) -> bool:
    """Whether the first of `lines` is a header. In a list, `form` is a word like any other."""
    names = standard(row)
    if "form" not in names or any(map(NUMBER.fullmatch, row)):
        return False
    known, is_table = len({*names} & {*NAMES}), promised or delimiter == "\t"
    if known > 1:
        return is_table or 2 * known > len(names) or not any(above)
    if len(row) > 1:
        under_titles = all(len(title) < len(row) for title in above)
        return is_table and under_titles and "form" in row and not UNIMORPH.search(lines[0])
    over_one_column = not re.search("[\t,;]", "".join(lines[1:3]))
    return promised and over_one_column and not (above and above[-1])


def _by_rows(
    numbered: dict[int, str], delimiter: str, promised: bool, columns: Sequence[str]
) -> Layout | None:
    """From what the cells hold, if the lines, given by their places in the file, are regular."""
    lines = list(numbered.values())
    rows = [_split(line, delimiter) for line in lines]
    for row, line in zip(rows, lines, strict=True):
        if line.count(delimiter) + 1 == len(columns):  # the last of these may be empty
            row += [""] * (len(columns) - len(row))
    width = _width(rows)
    top = _top(rows, width, columns)
    full = [row for row in rows[top:] if len(row) == width]
    numeric = [most(column, is_number) for column in zip(*full, strict=True)]
    tabbed = delimiter == "\t" and len(full) > len(rows) / 3
    if width == 1 or not (tabbed or _are_regular(rows[top:], full, numeric)):
        return _one_column(lines, promised)
    is_named = len(columns) == width
    if not (promised or is_named or _unlike_prose(lines, full, numeric, delimiter)):
        return None
    header = [cell.lower() for cell in rows[top - 1]] if top and len(rows[top - 1]) == width else []
    layout = Layout(delimiter, header=header, skipped=list(numbered)[top])
    if is_named and not ("form" in columns and numeric[columns.index("form")]):
        return layout._replace(names=columns)
    if names := meanings(list(zip(*full, strict=True)), numeric):
        return layout._replace(names=names)
    shown = ", ".join(repr(cell[:20]) for cell in full[0][:6])
    return layout._replace(
        doubt=f"cannot tell what its {width} columns hold ({shown}). Give it a header with a "
        "column named 'form', or name the columns in order, such as "
        f"--columns={suggested(numeric)}."
    )


def _are_regular(rows: Rows, full: Rows, numeric: list[bool]) -> bool:
    """Whether most rows are full. In a list with counts, so are a lone word and a short phrase."""
    regular = len(full)
    if len(numeric) == 2 and any(numeric) and most(full, lambda row: any(map(is_word, row))):
        regular += sum(len(row) == 1 and " " not in row[0] for row in rows)
        regular += sum(len(row) == 3 and is_number(row[-1 if numeric[1] else 0]) for row in rows)
    return regular >= MOST * len(rows)


def _one_column(sample: list[str], promised: bool) -> Layout | None:
    """A word list, or text with a token on each line, whose words repeat and carry punctuation."""
    entries = [line.strip() for line in sample if len(line.split()) == 1]
    titled = len(sample) > 2 and len(sample[0].split()) > 1
    if len(entries) < MOST * (len(sample) - titled):
        doubt = "its lines are not the rows of a table. Give it a header with a column named "
        return Layout(doubt=doubt + "'form', or call it .txt if it is text.") if promised else None
    listed = {entry for entry in entries if not _PUNCTUATED.search(entry)}
    if promised or len(listed) > MOST * len(entries):
        return Layout(",", ["form"]) if promised else Layout(names=["form"])
    return Layout(names=[TEXT])


def _merit(sample: list[str], delimiter: str) -> tuple[int, int]:
    """How many lines the delimiter cuts alike, and how few cells are then no word or number."""
    rows = [_split(line, delimiter) for line in sample]
    width = max(_width(rows), 2)
    alike = [row for row in rows if len(row) == width]
    odd = sum(not (is_word(cell) or is_number(cell)) for row in alike for cell in row)
    return sum(any(map(is_word, row)) for row in alike), -odd if alike else -len(sample) * _PROSE


def _width(rows: Rows) -> int:
    """The commonest number of cells above one. In a tie, a title gives way."""
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def _top(rows: Rows, width: int, columns: Sequence[str]) -> int:
    """How many rows are titles, or headings that stand over numbers or repeat `columns`."""
    below = zip(*[row for row in rows if len(row) == width][1:], strict=True)
    numeric = [at for at, column in enumerate(below) if most(column, is_number, 0.6)]
    for top, row in enumerate(rows[:_TITLE_LINES]):
        repeats = any(
            cell.lower() == name != "form" for cell, name in zip(row, columns, strict=False)
        )
        if len(row) == width and not (repeats or any(_is_heading(row[at]) for at in numeric)):
            words_above = top > 1 and all(len(it) == 1 and is_word(it[0]) for it in rows[:top])
            return 0 if words_above else top
    return 0


def _unlike_prose(lines: list[str], rows: Rows, numeric: list[bool], delimiter: str) -> bool:
    """Whether it is no accident that these lines have as many cells."""
    if not any(most(its, is_word, 0.5) or are_features(its) for its in zip(*rows, strict=True)):
        return False
    if delimiter == "\t":
        return True
    if any(numeric):
        return len(rows) > 2 or (len(numeric) <= 3 and (numeric[0] or numeric[-1]))
    ended = most(rows, lambda row: row[-1].endswith((".", "!", "?")), 0.5)
    spaced = most(lines, lambda line: " " in line.strip(), 0.5)
    return not ended and len(rows) >= (PATTERN if spaced else 3)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return cells.split(line, delimiter)
    except ParadigmsError:  # a quote that only the following lines close
        return line.split(delimiter)


def _is_heading(cell: str) -> bool:
    return not (is_number(cell) or re.search(r"\d", cell))

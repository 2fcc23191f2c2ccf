"""Telling from a file's first lines whether it is a table, and what its columns mean.

A word list is a table too, with one column or two.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..core.errors import ParadigmsError
from ..core.words import key
from . import cells
from .cells import NUMBER, SPACES, SPACES_OUTSIDE_NUMBERS, UNDIVIDED, is_number, is_word

# What a row may say of its form.
COLUMNS = ("count", "stem", "suffix", "lemma", "lexeme", "pos", "features")
NAMES = ("form", *COLUMNS, "prefix", "source", "class", "paradigm", "rank", "share")
UNREAD, TEXT = "-", "text"

_SYNONYMS = dict.fromkeys(["word", "words", "wordform", "word form"], "form")
_SYNONYMS |= dict.fromkeys(["counts", "freq", "frequency", "occurrences"], "count")
_SYNONYMS |= {"upos": "pos", "feats": "features"}

_SAMPLE = 1000  # lines that decide
_TITLE_LINES = 20  # a header is looked for this far down
_MOST = 0.8  # of the lines or cells: enough to call them regular
_PATTERN = 10  # lines; fewer may be alike by chance
_PROSE = 8  # words; no list has this many on most lines
_DELIMITERS = ("\t", ";", ",", "|", SPACES_OUTSIDE_NUMBERS, SPACES)
_UNIMORPH = re.compile(r"[A-Z\d][A-Z\d.]*(;[^\s;]+)+")
_ARROW = re.compile(r"\S+\s*(->|=>|→)\s*\S+(, \S+)*")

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
    if _most(sample, lambda line: len(line) < 200 and _ARROW.fullmatch(line.strip())):
        return Layout(
            doubt="its lines have the shape `lemma -> forms`. Save it with one lemma and one form "
            "a line, a tab between them, and pass --columns lemma,form."
        )
    if _most(sample[1:] or sample, lambda line: "\t" in line.strip()):
        delimiter = "\t"
    elif not promised and _most(sample, lambda line: len(line.split(None, _PROSE)) > _PROSE, 0.5):
        return None
    else:
        delimiter = max(_DELIMITERS, key=lambda its: _merit(sample, its))
    return _by_rows(said, delimiter, promised, columns)


def checked(columns: str | Sequence[str]) -> tuple[str, ...]:
    """The names that a user gave to columns."""
    given = columns.split(",") if isinstance(columns, str) and columns else columns
    names = _standard([name.strip().lower() or UNREAD for name in given])
    read = [name for name in names if name != UNREAD]
    valid = read == [TEXT] or ("form" in read and len({*read} & {*NAMES}) == len(read))
    if names and not valid:
        raise ParadigmsError(
            f"--columns takes form and any of {', '.join(NAMES[1:])}, each once, or else {TEXT}, "
            f"with {UNREAD} for a column to leave out. It cannot take {','.join(given)!r}."
        )
    return tuple(names)


def _by_header(lines: list[str], promised: bool) -> Layout | None:
    """From a line that names a `form` column."""
    for delimiter in _DELIMITERS[:4]:
        top = [_split(line.lower(), delimiter) for line in lines[:_TITLE_LINES]]
        for number, header in enumerate(top):
            names = _standard(header)
            if "form" not in names or any(map(NUMBER.fullmatch, header)):
                continue
            known, trusted = len({*names} & {*NAMES}), promised or delimiter == "\t"
            if known > 1:
                is_header = trusted or 2 * known > len(names) or not any(top[:number])
            elif len(header) > 1:  # in a list of lemmas, `form` is a word like any other
                is_header = trusted and "form" in header and not _UNIMORPH.search(lines[number])
                is_header &= all(len(row) < len(header) for row in top[:number])
            else:
                is_header = promised and not (number and top[number - 1])
                is_header &= not re.search("[\t,;]", "".join(lines[number + 1 : number + 3]))
            if is_header:
                if "count" in names and "count" not in header:  # a frequency may be either
                    at, rows = names.index("count"), (_split(its, delimiter) for its in lines)
                    if _are_shares([row[at] for row in rows if len(row) > at][1:]):
                        names[at] = "share"
                return Layout(delimiter, names, header, number + 1, named=True)
    return None


def _by_rows(
    lines: dict[int, str], delimiter: str, promised: bool, columns: Sequence[str]
) -> Layout | None:
    """From what the cells hold, if the lines, given by their places in the file, are regular."""
    rows = [_split(line, delimiter) for line in lines.values()]
    for row, line in zip(rows, lines.values(), strict=True):
        if line.count(delimiter) + 1 == len(columns):  # the last of these may be empty
            row += [""] * (len(columns) - len(row))
    width = _width(rows)
    top = _top(rows, width, columns)
    full = [row for row in rows[top:] if len(row) == width]
    numeric = [_most(column, is_number) for column in zip(*full, strict=True)]
    # In a list with counts, some words may lack theirs, and some entries are phrases.
    counted = width == 2 and any(numeric) and _most(full, lambda row: any(map(is_word, row)))
    lone = sum(len(row) == 1 and " " not in row[0] for row in rows[top:])
    phrases = sum(len(row) == 3 and is_number(row[2 * numeric[1]]) for row in rows[top:] if counted)
    regular = len(full) + (lone + phrases) * counted >= _MOST * (len(rows) - top)
    if width == 1 or not (regular or (delimiter == "\t" and len(full) > len(rows) / 3)):
        return _one_column(list(lines.values()), promised)
    spaced = _most(list(lines.values()), lambda line: " " in line.strip(), 0.5)
    if not (promised or len(columns) == width or _unlike_prose(full, numeric, delimiter, spaced)):
        return None
    header = [cell.lower() for cell in rows[top - 1]] if top and len(rows[top - 1]) == width else []
    layout = Layout(delimiter, header=header, skipped=list(lines)[top])
    if len(columns) == width and not ("form" in columns and numeric[columns.index("form")]):
        return layout._replace(names=columns)
    if names := _meanings(full, numeric):
        return layout._replace(names=names)
    words = iter(["lemma", "form"] if numeric == [False, False] else ["form"])
    numbers = iter(["count"])
    guess = ",".join(next(numbers if number else words, UNREAD) for number in numeric)
    shown = ", ".join(repr(cell[:20]) for cell in full[0][:6])
    return layout._replace(
        doubt=f"cannot tell what its {width} columns hold ({shown}). Give it a header with a "
        f"column named 'form', or name the columns in order, such as --columns={guess}."
    )


def _standard(header: Sequence[str]) -> list[str]:
    """Our name for each heading, unless a column already has it."""
    names = list(header)
    for at, name in enumerate(header):
        if name in _SYNONYMS and _SYNONYMS[name] not in names:
            names[at] = _SYNONYMS[name]
    return names


def _one_column(sample: list[str], promised: bool) -> Layout | None:
    """A word list, or text with a token on each line, whose words repeat and carry punctuation."""
    entries = [line.strip() for line in sample if len(line.split()) == 1]
    titled = len(sample) > 2 and len(sample[0].split()) > 1
    if len(entries) < _MOST * (len(sample) - titled):
        doubt = "its lines are not the rows of a table. Give it a header with a column named "
        return Layout(doubt=doubt + "'form', or call it .txt if it is text.") if promised else None
    listed = {entry for entry in entries if not re.search(r"\w[.,!?;:。，।]\W*$", entry)}
    if promised or len(listed) > _MOST * len(entries):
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
    numeric = [at for at, column in enumerate(below) if _most(column, is_number, 0.6)]
    for top, row in enumerate(rows[:_TITLE_LINES]):
        repeats = any(
            cell.lower() == name != "form" for cell, name in zip(row, columns, strict=False)
        )
        if len(row) == width and not (repeats or any(_is_heading(row[at]) for at in numeric)):
            words_above = top > 1 and all(len(it) == 1 and is_word(it[0]) for it in rows[:top])
            return 0 if words_above else top
    return 0


def _unlike_prose(rows: Rows, numeric: list[bool], delimiter: str, spaced: bool) -> bool:
    """Whether it is no accident that these lines have as many cells."""
    columns = list(zip(*rows, strict=True))
    if not any(_most(its, is_word, 0.5) or _are_features(its) for its in columns):
        return False
    if delimiter == "\t":
        return True
    if any(numeric):
        return len(rows) > 2 or (len(numeric) <= 3 and (numeric[0] or numeric[-1]))
    ended = _most(rows, lambda row: row[-1].endswith((".", "!", "?")), 0.5)
    return not ended and len(rows) >= (_PATTERN if spaced else 3)


def _meanings(rows: Rows, numeric: list[bool]) -> list[str] | None:
    """The columns' names, if they can mean only one thing."""
    columns = list(zip(*rows, strict=True))
    if numeric == [False] * 3 and _are_features(columns[2]):
        swapped = len(set(columns[0])) > len(set(columns[1])) / _MOST
        return None if swapped else ["lemma", "form", "features"]
    worded = [at for at, column in enumerate(columns) if not numeric[at]]
    if len(worded) != 1 or not _most(columns[worded[0]], is_word, 0.3):
        return None
    names = []
    for at, column in enumerate(columns):
        values = [value for value in map(cells.whole_number, column) if value is not None]
        if at == worded[0] or not any(column):
            names.append("form" if any(column) else UNREAD)
        elif _are_shares(column):
            names.append("share")
        elif not _are_ranks(values, leading=at < worded[0]):
            names.append("count")
        elif at > worded[0] and len(columns) == 2:
            return None
        else:  # the numbers of an alphabetical list tell nothing
            words = list(map(key, columns[worded[0]]))
            names.append(UNREAD if len(words) >= _PATTERN and words == sorted(words) else "rank")
    best = next((name for name in ("count", "share", "rank") if name in names), "form")
    return [n if n in ("form", best) else UNREAD for n in names] if names.count(best) == 1 else None


def _are_features(column: Sequence[str]) -> bool:
    return _most(column, _UNIMORPH.fullmatch, 0.5)


def _are_shares(column: Sequence[str]) -> bool:
    fractions = any(NUMBER.fullmatch(its) and cells.whole_number(its) is None for its in column)
    return fractions and _most(column, re.compile("[.,%]|[eE]-").search, 0.5)


def _are_ranks(values: list[int], leading: bool) -> bool:
    """Whether numbers go up by ones, but for a few ties and gaps."""
    if len(values) < 2 * _PATTERN:
        return leading and len(values) > 1 and values == list(range(1, len(values) + 1))
    dense = len(set(values)) >= _MOST * max(len(values), max(values) - min(values))
    return dense and values != sorted(values, reverse=True)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return cells.split(line, delimiter)
    except ParadigmsError:  # a quote that only the following lines close
        return line.split(delimiter)


def _most(items: Sequence, test: Callable, share: float = _MOST) -> bool:
    return bool(items) and sum(map(bool, map(test, items))) >= share * len(items)


def _is_heading(cell: str) -> bool:
    return not (is_number(cell) or re.search(r"\d", cell))

"""Finding the edits in a sheet, which may be older than the table and lack any of its columns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import ParadigmsError
from ..core.words import key
from ..corpus import tables
from ..corpus.cells import MISSING
from ..exports.tsv import cells_of, check_of, comparable, is_as_exported
from ..table import Table
from ..table.corrections import Correction, correction
from ..table.history import CELLS, ever_held

Cells = dict[str, str]  # by column, as `comparable` gives them

_SPLIT = CELLS[:3]
_NO_PARADIGM = "-"  # no export has it, so it is always an edit
_ASKED = "guess"  # a sheet with this column was not exported, so every filled cell is an answer


class Row(NamedTuple):
    line: int
    text: tables.Row
    cells: Cells


class Sheet:
    """The corrections that a sheet makes. A row that it lacks stays as it is."""

    def __init__(self, table: Table, path: Path, encoding: str | None = None) -> None:
        self._table, self._path = table, path
        self.corrections: list[Correction] = []
        self.outdated: list[str] = []  # forms with a cell that may be either old or an edit
        by_form = _rows_by_form(path, encoding, table.lang)
        cells = [
            (f, *cell) for f, rows in by_form.items() for r in rows for cell in r.cells.items()
        ]
        held = ever_held(table.lexicon(), cells).tolist()
        self._held = {cell for cell, was in zip(cells, held, strict=True) if was}
        now: dict[str, list[Cells]] = defaultdict(list)
        self._corrected = set()
        for entry in table.entries([*by_form]):
            now[form := key(entry.form, table.lang)].append(cells_of(entry.analysis, table.lang))
            if entry.source == "corrected":
                self._corrected.add(form)
        for form, rows in by_form.items():
            read = self._answers if _ASKED in rows[0].text else self._edits
            self.corrections += [self._checked(*found) for found in read(form, rows, now[form])]

    def _answers(
        self, form: str, rows: list[Row], now: list[Cells]
    ) -> Iterator[tuple[Row, int, Cells]]:
        """An answer counts even if it agrees with the table, unless it is there as a correction."""
        holds = (
            any(_agree(row.cells, its) for its in now) and not self._joins(row) for row in rows
        )
        if not (form in self._corrected and all(holds)):
            yield from ((row, _likest(row.cells, now, range(len(now))), row.cells) for row in rows)

    def _edits(
        self, form: str, rows: list[Row], now: list[Cells]
    ) -> Iterator[tuple[Row, int, Cells]]:
        """All of an edited form's analyses, since a correction replaces them all; else none."""
        absent, edited = list(range(len(now))), []
        for row in rows:
            shown = next((place for place in absent if _agree(row.cells, now[place])), None)
            if shown is None or self._joins(row):
                edited.append(row)
            else:
                absent.remove(shown)
        revised, kept = [], list(range(len(now)))
        for row in edited:
            checks = [check_of(form, cells) for cells in now]
            check = row.text.get("check", "").lower()
            is_copy = len(row.cells) == len(CELLS) and row.cells in now and not self._joins(row)
            if check in checks and not is_copy:
                old = checks.index(check)
                edits = _differing(row.cells, now[old])
            else:
                old = _likest(row.cells, now, absent or kept)
                edits = self._never_held(form, row, now[old] if now else {}, check)
            if not (edits or is_copy or self._joins(row)):
                continue
            if old in absent:  # the row replaces it, where otherwise it is added beside it
                absent.remove(old)
                kept.remove(old)
            if self._joins(row) or not any(_agree(edits or row.cells, now[i]) for i in kept):
                revised.append((row, old, edits))
        if revised or len(kept) < len(now):
            yield from revised
            yield from (
                (Row(rows[0].line, {"form": rows[0].text["form"]}, {}), i, {}) for i in kept
            )

    def _never_held(self, form: str, row: Row, now: Cells, check: str) -> Cells:
        """The edits of a row that may be old: the cells that say what the table never said."""
        unsure = {
            name: cell
            for name, cell in _differing(row.cells, now).items()
            if not is_as_exported(form, name, cell, check)
        }
        edits = {
            name: cell for name, cell in unsure.items() if (form, name, cell) not in self._held
        }
        if "paradigm" in unsure and row.text["paradigm"] == _NO_PARADIGM:
            edits["paradigm"] = ""
        if unsure and not edits and (not check or "lemma" in unsure):
            self.outdated.append(row.text["form"])
        return edits

    def _joins(self, row: Row) -> bool:
        """Whether a row names a word to join that its form is not yet one lexeme with."""
        if not row.text.get("join"):
            return False
        ours, theirs = (self._table.analyze(row.text[name])[:1] for name in ("form", "join"))
        is_known = row.text["form"] in self._table and row.text["join"] in self._table
        return not (is_known and ours[0].lexeme == theirs[0].lexeme)

    def _checked(self, row: Row, old: int, edits: Cells) -> Correction:
        said: dict[str, Any] = {name: edits.get(name, "") for name in ("lemma", "paradigm")}
        if edits.get("paradigm") == "":
            said["inflects"] = False
        elif any(name in edits for name in _SPLIT):
            said |= {name: row.text[name] for name in _SPLIT if name in row.cells}
        try:
            join = row.text.get("join", "")
            return correction(self._table, row.text["form"], old=old, join=join, **said)
        except ParadigmsError as error:
            raise ParadigmsError(f"{self._path}, line {row.line}: {error}") from None


def _rows_by_form(path: Path, encoding: str | None, lang: str) -> dict[str, list[Row]]:
    sheet = defaultdict(list)
    for line, text in tables.rows(path, encoding):
        if not any(column in text for column in (*CELLS, "join")):
            raise ParadigmsError(
                f"{path} has nothing to correct: beside 'form' it needs a column "
                f"{', '.join(CELLS)} or join, as `export` and `suggest` write."
            )
        if (cells := _stated(text, lang)) or text.get("join"):
            sheet[key(text["form"], lang)].append(Row(line, text, cells))
    return sheet


def _stated(text: tables.Row, lang: str) -> Cells:
    """The cells that say something. An empty one does only in a split or a whole row."""
    cells = {name: text[name] for name in CELLS if name in text}
    for name, cell in cells.items():
        if cell in ("TRUE", "FALSE"):  # as spreadsheets save those two words
            cells[name] = cell.lower()
        elif cell in MISSING and cell not in text["form"]:
            cells[name] = ""
    says = {name: bool(cell) for name, cell in cells.items()}
    says |= dict.fromkeys(_SPLIT, any(cells.get(name) for name in _SPLIT))
    says["paradigm"] = bool(text.get("paradigm") or (cells.get("stem") and cells.get("lemma")))
    return comparable(((name, cell) for name, cell in cells.items() if says[name]), lang)


def _differing(cells: Cells, old: Cells) -> Cells:
    differing = {name: cell for name, cell in cells.items() if cell != old.get(name, "")}
    # Whoever gives a row another lemma or split may well clear its paradigm, as not known.
    if len(differing) > 1 and differing.get("paradigm") == "":
        del differing["paradigm"]
    return differing


def _agree(cells: Cells, old: Cells) -> bool:
    return cells.items() <= old.items()


def _likest(cells: Cells, now: list[Cells], places: Iterable[int]) -> int:
    return min(places, key=lambda place: len(cells.items() - now[place].items()), default=0)

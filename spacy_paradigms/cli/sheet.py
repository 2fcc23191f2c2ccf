"""Finding the edits in an exported sheet, and what a correction changed in a table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.words import key, tidy
from ..corpus.tables import Row, rows
from ..learning.relearning import correct
from ..table import Analysis, Entry, Table
from ..table.corrections import Editor

Edits = dict[str, Any]  # arguments of `Editor.state`

_SPLIT = ("prefix", "stem", "suffix")
_EDITABLE = (*_SPLIT, "lemma", "paradigm")


def read_corrections(table: Table, path: Path, encoding: str | None = None) -> list[Given]:
    """The statements that a sheet's edited rows make. A row that the sheet lacks stays as it is."""
    sheet = _rows_by_form(path, encoding, table.lang)
    entries = _entries_by_form(table)

    # In a sheet exported before a correction, the rows that followed it differ but are no edits.
    since = [
        form
        for form, its_rows in sheet.items()
        if any(entry.source == "corrected" for entry in entries[form])
        and all(row.get("source") in ("given", "learned") for row in its_rows.values())
    ]
    exported = _entries_by_form(correct(table, [], undo=since)) if since else entries

    editor, corrections = Editor(table), []
    for form, its_rows in sheet.items():
        now, then = ([entry.analysis for entry in by[form]] for by in (entries, exported))
        for line, old, edits in _revised(its_rows, now, then, table.lang):
            try:
                corrections.append(editor.state(its_rows[line]["form"], old, **edits))
            except ParadigmsError as error:
                raise ParadigmsError(f"{path}, line {line}: {error}") from None
    return corrections


def changes(old: Table, new: Table) -> Iterator[tuple[str, list[Entry], list[Entry]]]:
    """Each form whose split, lemma or paradigm changed: its key and its rows before and after."""

    def shown(entries: list[Entry]) -> set[tuple[str, ...]]:
        analyses = (entry.analysis for entry in entries)
        return {(a.prefix, a.stem, a.suffix, a.base_form, a.paradigm) for a in analyses}

    before = _entries_by_form(old)
    for form, after in _entries_by_form(new).items():
        if shown(before[form]) != shown(after):
            yield form, before[form], after


def _rows_by_form(path: Path, encoding: str | None, lang: str) -> dict[str, dict[int, Row]]:
    sheet: dict[str, dict[int, Row]] = defaultdict(dict)
    for line, row in rows(path, encoding):
        if not any(column in row for column in _EDITABLE):
            raise ParadigmsError(
                f"{path} has nothing to correct: beside 'form' it needs a column "
                f"{', '.join(_EDITABLE[:-1])} or {_EDITABLE[-1]}, as `export --format tsv` writes."
            )
        if any(row.get(column) for column in _EDITABLE):
            sheet[key(row["form"], lang)][line] = row
    return sheet


def _entries_by_form(table: Table) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for entry in table.entries():
        entries[key(entry.form, table.lang)].append(entry)
    return entries


def _revised(
    its_rows: Mapping[int, Row], now: list[Analysis], then: list[Analysis], lang: str
) -> list[tuple[int, Analysis | None, Edits]]:
    """All of an edited form's analyses, since a correction replaces them all; else none.

    Each is a line of the sheet, the analysis that it was made from, and the edits to that.
    """

    def likest(row: Row, analyses: list[Analysis]) -> Analysis | None:
        return min(
            analyses,
            key=lambda old: (str(old.lexeme) != row.get("lexeme"), len(_edits(row, old, lang))),
            default=None,
        )

    def shown(row: Row, analyses: list[Analysis]) -> Analysis | None:
        return next((old for old in analyses if not _edits(row, old, lang)), None)

    absent, left_over = list(now), {}
    for line, row in its_rows.items():
        if then != now and not shown(row, now):
            # The sheet is older than the table, so only the cells edited in it count.
            edits = _edits(row, likest(row, then), lang)
            if not edits:
                continue
            row = edits
        if analysis := shown(row, absent):
            absent.remove(analysis)
        else:
            left_over[line] = row

    revised, kept = [], list(now)
    for line, row in left_over.items():
        old = likest(row, absent or now)
        if old and absent:  # the row replaces it, where otherwise it is added beside it
            absent.remove(old)
            kept.remove(old)
        if not shown(row, now):
            revised.append((line, old, _edits(row, old, lang)))
    if not revised and kept == now:
        return []
    return revised + [(min(its_rows), old, {}) for old in kept]


def _edits(row: Row, old: Analysis | None, lang: str) -> Edits:
    """The cells in which a row differs from an analysis. An empty cell mostly says nothing."""
    edits: Edits = {}
    split = {part: row[part] for part in _SPLIT if part in row}
    if any(split.values()) and (
        old is None
        or not all(_same_key(cell, getattr(old, part), lang) for part, cell in split.items())
    ):
        edits.update(split)
    lemma, paradigm = tidy(row.get("lemma", "")), tidy(row.get("paradigm", ""))
    if lemma and (old is None or not _same_lemma(lemma, old.base_form)):
        edits["lemma"] = lemma
    if paradigm and (old is None or paradigm != old.paradigm):
        edits["paradigm"] = paradigm
    if old and old.paradigm and row.get("paradigm") == "" and row.get("stem") and lemma:
        # Only emptying a whole row's paradigm says that the word does not inflect.
        return edits or {"lemma": row["form"], "stem": row["form"]}
    return edits


def _same_key(cell: str, text: str, lang: str) -> bool:
    return cell == text or key(cell, lang) == key(text, lang)


def _same_lemma(cell: str, lemma: str) -> bool:
    """Spreadsheets save the words "true" and "false" in capitals."""
    return cell == lemma or (cell in ("TRUE", "FALSE") and cell == lemma.upper())

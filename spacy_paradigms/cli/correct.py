"""Take a sheet's answers and edited rows as corrections."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.display import counted
from . import options, outputs

if TYPE_CHECKING:
    from ..table import Entry, Table

_FOLLOWERS_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help="a trained pipeline")
    add("sheet", metavar="SHEET", type=Path, help="from `suggest` or `export`, or your own")
    add("--dry-run", action="store_true", help="list all that would change, and save nothing")
    add("--relearn", action="store_true", help="then learn the whole table from all corrections")
    add("--output", metavar="MODEL", type=Path, help="save here, not in place")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    from ..table.corrections import correct
    from .models import load_table
    from .sheet import Sheet

    output = args.output or args.model
    with nullcontext() if args.dry_run else outputs.locked(output):
        old = load_table(args.model)
        sheet = Sheet(old, args.sheet, args.encoding)
        new = correct(old, sheet.corrections) if sheet.corrections else old
        if args.relearn:
            from ..learning.relearning import relearn

            new = relearn(new)
        if not args.dry_run and (new is not old or args.output):
            outputs.save_corrected(args.model, new, output)
    if sheet.outdated:
        print(
            f"Left {counted(len(sheet.outdated), 'row')} alone, such as {sheet.outdated[0]!r}: the "
            "table said so before it changed. To go back to that, edit a new export, or give "
            "a sheet of your own an empty column named guess."
        )
    if new is old:
        print(f"Nothing changed: {args.sheet} has no new answer or edit.")
        return
    _list_changes(old, new, {its.said.form for its in sheet.corrections}, args.dry_run)
    print("Nothing was saved: this was a dry run." if args.dry_run else f"Saved to {output}")


def _list_changes(old: "Table", new: "Table", corrected: set[str], in_full: bool) -> None:
    differing = [row[0] for row in _rows(old) ^ _rows(new)]
    before, after = _entries_by_form(old, differing), _entries_by_form(new, differing)
    changed = [form for form in after if _describe(before[form]) != _describe(after[form])]
    changed.sort(key=lambda form: -after[form][0].count)
    followers = [form for form in changed if form not in corrected]
    shown = followers if in_full else followers[:_FOLLOWERS_SHOWN]
    for heading, forms in (
        (f"Forms corrected: {len(corrected):,}", [form for form in changed if form in corrected]),
        (f"Other forms that changed: {len(followers):,}", shown),
    ):
        print(heading)
        for form in forms:
            was, now = _describe(before[form]), _describe(after[form])
            print(f"  {after[form][0].form}: {was or 'unknown'}  ->  {now}")
    if len(shown) < len(followers):
        print(f"  and {len(followers) - len(shown):,} rarer ones")


def _rows(table: "Table") -> set[tuple]:
    """All that decides how each stored analysis is described. The spelling comes first."""
    from ..core.arrays import place_in_run

    rows, lexemes, labels = table.columns.rows, table.columns.lexemes, [*table.columns.labels, ""]
    numbers = place_in_run(rows.form), rows.prefix, rows.suffix, lexemes.open_case[rows.lexeme]
    return set(
        zip(
            table.columns.forms.spelling.take(rows.form),
            lexemes.base_form.take(rows.lexeme),
            map(labels.__getitem__, lexemes.paradigm[rows.lexeme].tolist()),
            *(column.tolist() for column in numbers),
            strict=True,
        )
    )


def _entries_by_form(table: "Table", words: list[str]) -> "dict[str, list[Entry]]":
    from ..core.words import key

    entries = defaultdict(list)
    for entry in table.entries(words):
        entries[key(entry.form, table.lang)].append(entry)
    return entries


def _describe(entries: "list[Entry]") -> str:
    return "; ".join(
        f"{'+'.join(filter(None, (a.prefix, a.stem, a.suffix)))}, "
        f"lemma {a.base_form}, paradigm {a.paradigm or 'none'}"
        for a in (entry.analysis for entry in entries)
    )

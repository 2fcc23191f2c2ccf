"""Take the edited rows of an exported sheet as corrections, and learn again."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from . import options, outputs

if TYPE_CHECKING:
    from ..table import Entry

_FOLLOWERS_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("sheet", metavar="EDITED.tsv", type=Path, help="all or some of its export")
    parser.add_argument("--output", metavar="MODEL", type=Path, help="save here, not in place")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    from ..learning.relearning import correct
    from .models import load_table
    from .sheet import changes, read_corrections

    output = args.output or args.model
    with outputs.locked(output):
        old = load_table(args.model)
        corrections = read_corrections(old, args.sheet, args.encoding)
        new = correct(old, corrections) if corrections else old
        if corrections or args.output:
            outputs.save_corrected(args.model, new, output)
    if not corrections:
        print(f"Nothing changed: no row of {args.sheet} was edited since the last correction.")
        return

    forms = {said.form for said in corrections}
    changed = sorted(changes(old, new), key=lambda change: -change[2][0].count)
    print(f"Forms corrected: {len(forms):,}")
    for form, before, after in changed:
        if form in forms:
            print(_describe(before, after))
    followers = [change for change in changed if change[0] not in forms]
    print(f"Other forms that changed: {len(followers):,}")
    for _, before, after in followers[:_FOLLOWERS_SHOWN]:
        print(_describe(before, after))
    if len(followers) > _FOLLOWERS_SHOWN:
        print(f"  and {len(followers) - _FOLLOWERS_SHOWN:,} rarer ones")
    print(f"Saved to {output}")


def _describe(before: "list[Entry]", after: "list[Entry]") -> str:
    def side(entries: "list[Entry]") -> str:
        return "; ".join(
            f"{'+'.join(filter(None, (a.prefix, a.stem, a.suffix)))}, "
            f"lemma {a.base_form}, paradigm {a.paradigm or 'none'}"
            for a in (entry.analysis for entry in entries)
        )

    return f"  {after[0].form}: {side(before) or 'unknown'}  ->  {side(after)}"

"""Give a paradigm a name. A name that exists merges the two."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.display import counted
from . import outputs


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("paradigm", metavar="PARADIGM", help="its label, or a word that is in it")
    parser.add_argument("name", metavar="NAME", help='such as "4th declension"')


def run(args: Namespace) -> None:
    from ..table.naming import label_of, rename
    from .models import load_table

    with outputs.locked(args.model):
        old = load_table(args.model)
        label = label_of(old, args.paradigm)
        new = rename(old, label, args.name)
        outputs.save_corrected(args.model, new, args.model)
    size = counted(len(old.paradigms[label].lexemes), "lexeme")
    verb = "Merged {} into" if len(new.paradigms) < len(old.paradigms) else "Renamed {} to"
    print(verb.format(f"{label} ({size})"), f"{args.name.strip()}.")

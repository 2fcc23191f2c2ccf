"""Show a word's analyses and inflection table, or a paradigm's affixes and members."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .models import load_table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("words", metavar="WORD", nargs="+", help="a word, or a paradigm's label")
    parser.add_argument("--all", action="store_true", help="list every member of a paradigm")


def run(args: Namespace) -> None:
    from ..report.text import describe

    table = load_table(args.model)
    print("\n\n".join(describe(table, word, all_members=args.all) for word in args.words))

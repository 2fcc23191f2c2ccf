"""Show a word's analyses and inflection table, or a paradigm's affixes and members."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .models import load_table
from .options import add_examples


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("words", metavar="WORD", nargs="+", help="a word, or a paradigm's label")
    parser.add_argument("--all", action="store_true", help="list every member of a paradigm")
    add_examples(parser)


def run(args: Namespace) -> None:
    from ..report.text import describe, queries

    table = load_table(args.model)
    words = [word for typed in args.words for word in queries(table, typed)]
    examples = {}
    if args.examples:
        from ..report.examples import find_examples

        examples = find_examples(table, args.examples, args.encoding, words)
    print("\n\n".join(describe(table, word, examples, all_members=args.all) for word in words))

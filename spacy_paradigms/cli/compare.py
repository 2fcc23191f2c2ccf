"""Rank distances and linkages by how well their paradigms match a table's classes."""

from argparse import ArgumentParser, Namespace

from . import options


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", metavar="GOLD", help="a table of forms, with a class and a stem or lemma for each")
    add("--distance", metavar="A,B", help="to compare (likelihood,morph_stat,hamming)")
    add("--linkage", metavar="A,B", help="to try with each distance (average)")
    add("--output", metavar="FOLDER", help="where to write scores.csv and curves.svg")
    add("--stems", type=int, metavar="N", help="take only the N most frequent")
    add("--lang", help="the gold's language code, for its rules of casing")
    add("--seed", type=int, metavar="N", help="of random choices (0)")
    add("--columns", metavar="NAMES", help="of the table, in order, such as form,stem,class")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    from ..evaluation.comparison import CURVES, SCORES
    from ..evaluation.experiment import compare

    names = ("distance", "linkage", "output", "stems", "lang", "seed", "columns", "encoding")
    chosen = {name: value for name in names if (value := getattr(args, name)) is not None}
    print(compare(args.gold, **chosen))
    if args.output:
        print(f"\nSaved {SCORES} and {CURVES} to {args.output}.")

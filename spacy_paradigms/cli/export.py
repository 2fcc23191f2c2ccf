"""Write the table as a sheet to edit, or as a Hunspell dictionary."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import ParadigmsError
from .models import load_table
from .outputs import STANDARD_OUTPUT, text_output

FORMATS = ("tsv", "hunspell")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("--format", choices=FORMATS, default="tsv", help="(%(default)s)")
    parser.add_argument(
        "--output",
        metavar="PATH",
        help="tsv: a file, or else standard output; hunspell: PATH.aff and PATH.dic",
    )


def run(args: Namespace) -> None:
    from ..exports.hunspell import write_hunspell
    from ..exports.tsv import write_tsv

    if args.format == "hunspell" and args.output in STANDARD_OUTPUT:
        raise ParadigmsError(
            "Hunspell needs two files. Give --output PATH for PATH.aff and PATH.dic."
        )
    table = load_table(args.model)
    if args.format == "hunspell":
        write_hunspell(table, args.output)
        return
    with text_output(args.output, is_sheet=True) as file:
        write_tsv(table, file)

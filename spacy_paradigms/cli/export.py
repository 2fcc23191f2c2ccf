"""Write the table as a sheet to edit, or as a Hunspell dictionary."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import ParadigmsError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("--format", choices=("tsv", "hunspell"), default="tsv")
    parser.add_argument(
        "--output",
        metavar="PATH",
        type=Path,
        help="tsv: a file, or else standard output; hunspell: PATH.aff and PATH.dic",
    )


def run(args: Namespace) -> None:
    from ..atomic import refuse_overwrite, replacing_file
    from ..exports.tsv import write_tsv
    from .models import load_table

    if args.format == "hunspell" and not args.output:
        raise ParadigmsError(
            "Hunspell needs two files. Give --output PATH for PATH.aff and PATH.dic."
        )
    table = load_table(args.model)
    if args.format == "hunspell":
        from ..exports.hunspell import write_hunspell

        write_hunspell(table, args.output)
    elif args.output:
        refuse_overwrite(args.output, args.model.rglob("*"))
        with (
            replacing_file(args.output) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            write_tsv(table, file)
    else:
        write_tsv(table, sys.stdout)

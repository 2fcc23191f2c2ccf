"""Write the table as a sheet to edit, or for Hunspell, UniMorph, Paralex or lexc tools."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import ParadigmsError
from .models import load_table
from .outputs import STANDARD_OUTPUT, sheets_output, text_output

FORMATS = ("tsv", "hunspell", "unimorph", "paralex", "lexc")
_SEVERAL_FILES = {
    "hunspell": "Hunspell needs two files. Give --output PATH for PATH.aff and PATH.dic.",
    "paralex": "Paralex needs several files. Give --output FOLDER.",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help="a trained pipeline")
    add("--format", type=str.lower, choices=FORMATS, default="tsv", help="(%(default)s)")
    add(
        "--output",
        metavar="PATH",
        help="a file, or else standard output; paralex: a folder; hunspell: PATH.aff and PATH.dic",
    )
    add(
        "--predicted",
        action="store_true",
        help="add predicted forms to unimorph and paralex; hunspell and lexc always have them",
    )


def run(args: Namespace) -> None:
    from ..exports import hunspell, lexc, paralex, tsv, unimorph

    if args.format in _SEVERAL_FILES and args.output in STANDARD_OUTPUT:
        raise ParadigmsError(_SEVERAL_FILES[args.format])
    if args.format == "tsv" and args.predicted:
        raise ParadigmsError("A sheet has no predicted forms. Try --format unimorph --predicted.")
    table = load_table(args.model)
    if args.format == "hunspell":
        hunspell.write_hunspell(table, args.output)
    elif args.format == "paralex":
        with sheets_output(args.output) as folder:
            paralex.write_paralex(table, folder, args.predicted)
    else:
        with text_output(args.output, is_sheet=True) as file:
            if args.format == "unimorph":
                unimorph.write_unimorph(table, file, args.predicted)
            elif args.format == "lexc":
                lexc.write_lexc(table, file)
            else:
                tsv.write_tsv(table, file)

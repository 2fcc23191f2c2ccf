"""Write one HTML page that shows the paradigms and looks words up."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..atomic import refuse_overwrite
from .models import load_table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument(
        "--output", metavar="FILE.html", type=Path, required=True, help="the page to write"
    )


def run(args: Namespace) -> None:
    from ..report import write_report

    refuse_overwrite(args.output, args.model.rglob("*"))
    write_report(load_table(args.model), args.output)

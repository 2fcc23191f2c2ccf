"""Write one HTML page that shows the paradigms and looks words up."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .models import load_table
from .outputs import text_output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("--output", metavar="FILE.html", required=True, help="the page to write")


def run(args: Namespace) -> None:
    from ..report.page import report_html

    page = report_html(load_table(args.model))
    with text_output(args.output) as file:
        file.write(page)

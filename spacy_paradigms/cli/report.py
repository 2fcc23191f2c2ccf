"""Write one HTML page that shows the paradigms and looks words up."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.atomic import refuse_overwrite
from . import options
from .models import load_table, pipeline_files


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("--output", metavar="FILE.html", required=True, help="the page to write")


def run(args: Namespace) -> None:
    from ..report.page import report_html

    refuse_overwrite(args.output, pipeline_files(args.model))
    page = report_html(load_table(args.model))
    with options.text_output(args.output) as file:
        file.write(page)

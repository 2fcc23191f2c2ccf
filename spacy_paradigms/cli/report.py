"""Write one HTML page that shows the paradigms and looks words up."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .models import load_table
from .options import add_examples
from .outputs import text_output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", type=Path, help="a trained pipeline")
    parser.add_argument("--output", metavar="FILE.html", required=True, help="the page to write")
    add_examples(parser)


def run(args: Namespace) -> None:
    from ..report.examples import find_examples
    from ..report.page import report_html

    table = load_table(args.model)
    with text_output(args.output, args.examples) as file:
        examples = find_examples(table, args.examples, args.encoding) if args.examples else {}
        file.write(report_html(table, examples))

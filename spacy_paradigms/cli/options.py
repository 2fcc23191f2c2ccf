"""Options that several commands share."""

from argparse import ArgumentParser
from pathlib import Path


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="E", help="of the input, if it is not UTF-8")


def add_examples(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--examples",
        metavar="FILE",
        type=Path,
        nargs="+",
        default=[],
        help="show sentences from these files and folders",
    )
    add_encoding(parser)


def add_parallelism(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=1, metavar="N", help="use N local processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster")

"""Options that several commands share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from ..core.atomic import replacing_file

STANDARD_OUTPUT = (None, "-", "/dev/stdout")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="E", help="of the input, if it is not UTF-8")


def add_parallelism(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=1, metavar="N", help="use N local processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster")


@contextmanager
def text_output(path: str | None) -> Iterator[TextIO]:
    """What an `--output` names: standard output, or a file that is replaced once it is whole."""
    if path in STANDARD_OUTPUT:
        yield sys.stdout
        return
    with replacing_file(str(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file

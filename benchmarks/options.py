"""The command line that both benchmarks share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def parser_for(benchmark: str, description: str, topics: list[str]) -> ArgumentParser:
    parser = ArgumentParser(f"python -m benchmarks.{benchmark}", description=description)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    parser.add_argument("topics", nargs="*", default=topics, help=f"any of {', '.join(topics)}")
    parser.add_argument("--write", action="store_true", help=f"update docs/{benchmark}.md")
    return parser


def parse(parser: ArgumentParser) -> Namespace:
    args, topics = parser.parse_intermixed_args(), parser.get_default("topics")
    if not args.data.is_dir():
        parser.error(f"{args.data} is not a folder; docs/accuracy.md describes the data")
    if unknown := set(args.topics) - set(topics):
        parser.error(f"there is no topic {min(unknown)!r}; choose from {', '.join(topics)}")
    return args

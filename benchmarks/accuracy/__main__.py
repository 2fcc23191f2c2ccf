"""Measure accuracy beside the published figures."""

import argparse
import pkgutil
from functools import partial
from importlib import import_module
from pathlib import Path

from ..markdown import DOCS, publish


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    topics = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(topics)} (default: all)")
    parser.add_argument("--write", action="store_true", help="update docs/accuracy.md")
    args = parser.parse_intermixed_args()
    if not args.data.is_dir():
        parser.error(f"{args.data} is not a folder; docs/accuracy.md describes the data")
    if unknown := set(args.topics) - set(topics):
        parser.error(f"there is no topic {min(unknown)!r}; choose from {', '.join(topics)}")
    for topic in args.topics or topics:
        run = partial(import_module(f".{topic}", __package__).run, args.data)
        publish(topic, run, DOCS / "accuracy.md" if args.write else None)


if __name__ == "__main__":
    main()

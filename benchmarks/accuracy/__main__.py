"""Measure accuracy beside the published figures."""

import pkgutil
from functools import partial
from importlib import import_module
from pathlib import Path

from ..markdown import DOCS, publish
from ..options import parse, parser_for


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    topics = [module.name for module in modules if not module.name.startswith("_")]
    args = parse(parser_for("accuracy", __doc__, topics))
    for topic in args.topics:
        run = partial(import_module(f".{topic}", __package__).run, args.data)
        publish(topic, run, DOCS / "accuracy.md" if args.write else None)


if __name__ == "__main__":
    main()

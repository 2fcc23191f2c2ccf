"""Measure time and peak memory beside the peers."""

import os
import platform
from compileall import compile_dir
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from ..markdown import DOCS, publish
from ..options import parse, parser_for
from . import features, labelling, peers, scale
from .bench import QUICK, Bench
from .process import ROOT


def machine(bench: Bench) -> None:
    packages = "spacy", "numpy", "scipy", "linguistica", "morfessor"
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    print(
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB. "
        f"Python {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in packages)}. "
        f"Times are {'CPU time' if bench.cpu else 'wall time'}.\n"
    )


ROWS = {
    row.__name__: row
    for row in (
        machine,
        peers.linguistica,
        peers.morfessor,
        peers.scipy,
        labelling.labelling,
        labelling.context,
        labelling.storing,
        peers.counting,
        peers.loading,
        scale.growth,
        features.commands,
        features.calls,
    )
}


def main() -> None:
    parser = parser_for("speed", __doc__, list(ROWS))
    parser.add_argument("--quick", action="store_true", help=f"inputs {QUICK} times smaller")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    args = parse(parser)
    if args.write and (args.quick or args.cpu):
        parser.error("--write takes only full runs by the wall clock")
    compile_dir(ROOT / "spacy_paradigms", quiet=1)  # as pip did for the peers
    with TemporaryDirectory() as folder:
        bench = Bench(args.data.resolve(), Path(folder), args.quick, args.cpu)
        for name in args.topics:
            publish(name, partial(ROWS[name], bench), DOCS / "speed.md" if args.write else None)


if __name__ == "__main__":
    main()

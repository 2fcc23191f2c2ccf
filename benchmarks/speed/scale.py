"""How cost grows with the input."""

from pathlib import Path

from ..markdown import print_table
from . import inputs, jobs
from .bench import Bench
from .peers import BIBLE_TOKENS
from .process import Cost, call

LARGEST = "la-full"  # 977,540 rows


def growth(bench: Bench) -> None:
    lists = (bench.input(inputs.word_list, bench.data, LARGEST, bench.every(n)) for n in (10, 1))
    text = bench.input(inputs.bible, bench.data, bench.size(BIBLE_TOKENS))
    model = bench.input(inputs.trained, text, "pt", suffix="")
    streams = [bench.input(inputs.new_words, text, bench.size(n)) for n in (100_000, 1_000_000)]

    def annotate(*options: str) -> list[Cost]:
        commands = (call(jobs.command, "annotate", model, its, *options) for its in streams)
        return [bench.median(command).work for command in commands]

    costs = {
        f"`train` on `lexemes/{LARGEST}`": [_train(bench, path) for path in lists],
        f"`annotate` {bench.size(1_000_000):,} new words": annotate(),
        "The same, with `--workers 2`": annotate("--workers", "2"),
    }
    header = "Work", "Tenth, s", "All, s", "Time", "Tenth, MiB", "All, MiB", "Memory"
    rows = (
        [
            work,
            small.seconds,
            large.seconds,
            f"**{large.seconds / small.seconds:.1f}x**",
            round(small.mebibytes),
            round(large.mebibytes),
            f"**{large.mebibytes / small.mebibytes:.1f}x**",
        ]
        for work, (small, large) in costs.items()
    )
    print_table(header, rows, digits=2)


def _train(bench: Bench, path: Path) -> Cost:
    arguments = "train", path, "--lang", "xx", "--output", bench.output / "model"
    return bench.median(call(jobs.command, *arguments)).work

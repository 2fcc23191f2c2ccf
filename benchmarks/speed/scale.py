"""How cost grows with the input, and the work that has a time limit."""

from collections.abc import Iterator
from pathlib import Path

from ..markdown import print_table
from . import inputs, jobs
from .bench import Bench
from .peers import BIBLE_TOKENS
from .process import Cost, call, ours

LARGEST = "la-full"  # 977,540 rows
TRIE = "--extractor", "trie"
GA = "--stemmer", "ga", "--extractor", "stems"
CLUSTERINGS = [
    ("morph_stat", "average"),
    ("morph_stat", "single"),
    ("morph_stat", "complete"),
    ("hamming", "average"),
    ("jaccard", "average"),
    ("plugin", "average"),
]


def growth(bench: Bench) -> None:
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
        for work, (small, large) in _growing(bench)
    )
    print_table(header, rows, digits=2)


def limits(bench: Bench) -> None:
    rows = (
        [work, *cost[:1], round(cost.mebibytes), limit] for work, cost, limit in _limited(bench)
    )
    print_table(["Work", "Seconds", "MiB", "Limit"], rows)


def _growing(bench: Bench) -> Iterator[tuple[str, list[Cost]]]:
    steps = bench.every(10), bench.every(1)
    lists = [bench.input(inputs.word_list, bench.data, LARGEST, step) for step in steps]
    for options in (), TRIE, GA:
        yield (
            f"`{' '.join(['train', *options])}`",
            [_train(bench, path, *options) for path in lists],
        )

    tables = [bench.input(inputs.split_table, bench.data, LARGEST, n, suffix=".tsv") for n in steps]
    costs = [_train(bench, table, "--extractor", "stems") for table in tables]
    yield "`train --extractor stems`, from given splits", costs

    settled = [bench.input(inputs.settled, table, suffix=".pickle") for table in tables]
    for distance, linkage in CLUSTERINGS:
        runs = (bench.once(call(jobs.cluster, path, distance, linkage, "auto")) for path in settled)
        yield f"Clustering alone: {distance}, {linkage}", [run.work for run in runs]

    text = bench.input(inputs.bible, bench.data, bench.size(BIBLE_TOKENS))
    model = bench.input(inputs.trained, text, "pt", suffix="")
    streams = [bench.input(inputs.new_words, text, bench.size(n)) for n in (100_000, 1_000_000)]
    runs = (bench.once(call(jobs.command, "annotate", model, stream)) for stream in streams)
    yield f"`annotate` {bench.size(1_000_000):,} new words", [run.work for run in runs]


def _limited(bench: Bench) -> Iterator[tuple[str, Cost, str]]:
    bible = bench.data / "sigmorphon" / "Portuguese.text.txt.gz"
    run = bench.once(ours("train", bible, "--lang", "pt", "--output", bench.folder / "bible"))
    yield "`train` on the Portuguese Bible, whole process", run.whole, "seconds"

    stems = bench.size(30_000)
    table = bench.input(inputs.class_table, bench.data, "el", stems, suffix=".tsv")
    lexemes = bench.input(inputs.settled, table, suffix=".pickle")
    for cut in "auto", 150:
        run = bench.once(call(jobs.cluster, lexemes, "morph_stat", "average", cut))
        yield f"Cluster {stems:,} Greek stems, cut {cut}", run.work, "10 s, 1 GB"

    forms = bench.size(200_000)
    words = bench.input(inputs.frequency_list, "pl", forms)
    yield f"`train --stemmer ga` on {forms:,} Polish forms", _train(bench, words, *GA), "60 s"

    for name in "pl", LARGEST:
        words = bench.input(inputs.word_list, bench.data, name, bench.every(1))
        cost = _train(bench, words, *TRIE)
        yield f"`train --extractor trie` on `lexemes/{name}`", cost, "60 s, 4 GB"


def _train(bench: Bench, path: Path, *options: str) -> Cost:
    output = bench.folder / "".join([path.stem, *options, "-model"])  # replacing one takes time
    arguments = "train", path, "--lang", "xx", "--output", output, *options
    return bench.once(call(jobs.command, *arguments)).work

"""Each row runs us and a peer on the same input."""

from collections.abc import Iterator
from typing import NamedTuple

from ..markdown import print_table
from . import inputs, jobs
from .bench import Bench
from .process import Cost, call, ours, program

BIBLE_TOKENS = 816_124
CLUSTERS = 150


class Comparison(NamedTuple):
    work: str
    peer: str
    our_cost: Cost
    their_cost: Cost
    target: str = ""


def linguistica(bench: Bench) -> None:
    forms = bench.size(200_000)
    words = bench.input(inputs.frequency_list, "pl", forms)
    theirs = bench.median(call(jobs.linguistica_signatures, words)).whole
    work, target = f"Learn from {forms:,} Polish forms", "2x (5x), no more memory"
    print_comparisons(
        Comparison(f"{work}, {way}", "Linguistica 5", cost, theirs, target)
        for way, cost in _learning(bench, words, "pl")
    )


def morfessor(bench: Bench) -> None:
    words = bench.input(inputs.bible_counts, bench.data, bench.size(30_000))
    options = "--traindata-list", "--randseed", 1, "--save", bench.folder / "morfessor"
    theirs = bench.median(program("morfessor-train", *options, words)).whole
    print_comparisons(
        Comparison(f"Learn from the Portuguese Bible, {way}", "Morfessor 2", cost, theirs, "20x")
        for way, cost in _learning(bench, words, "pt")
    )


def scipy(bench: Bench) -> None:
    stems = bench.size(10_000)
    table = bench.input(inputs.class_table, bench.data, "el", stems, suffix=".tsv")
    lexemes = bench.input(inputs.settled, table, suffix=".pickle")
    vectors = bench.input(inputs.suffix_vectors, lexemes, suffix=".npy")
    theirs = bench.median(call(jobs.scipy_clusters, vectors, CLUSTERS))
    same = bench.median(call(jobs.cluster, lexemes, "hamming", "average", CLUSTERS))
    default = bench.median(call(jobs.cluster, lexemes, "morph_stat", "average", "auto"))
    rows = [
        (f"Cluster {stems:,} stems", same.parts["work"], theirs.parts["work"], "10x, 10x memory"),
        ("The same, whole process", same.whole, theirs.whole),
        ("With our default distance and cut", default.parts["work"], theirs.parts["work"]),
    ]
    print_comparisons(Comparison(work, "SciPy", *rest) for work, *rest in rows)


def counting(bench: Bench) -> None:
    tokens = bench.size(100_000_000)
    text, tenth = (bench.input(inputs.bible, bench.data, tokens // part) for part in (1, 10))
    theirs = bench.median(call(jobs.tokenizer_loop, text, "pt"))
    serial, parallel = (bench.median(call(jobs.count, text, "pt", n)) for n in (1, 2))
    small = bench.once(call(jobs.count, tenth, "pt", 1))
    rows = [(f"Count {tokens:,} tokens", serial, "5x"), ("The same, two workers", parallel, "")]
    print_comparisons(
        Comparison(work, "tokenizer loop", run.whole, theirs.whole, to) for work, run, to in rows
    )
    same = serial.output == parallel.output == theirs.output
    print(f"The counts are {'the same' if same else '**not** the same'}.", end=" ")
    print(f"On a tenth of the text, our peak is {small.whole.mebibytes:.0f} MiB.\n")


def loading(bench: Bench) -> None:
    forms = bench.size(500_000)
    words = bench.input(inputs.most_of_word_list, bench.data, "pl", forms)
    models = (
        bench.input(inputs.trained, words, "pl", suffix=""),
        bench.input(inputs.lookup_pipeline, "pl", "pos_lookup", suffix=""),
    )
    costs = (bench.median(call(jobs.label_one_word, model, "domami")).whole for model in models)
    work = f"Load {forms:,} forms and label a word"
    print_comparisons([Comparison(work, "Polish lemmatizer", *costs, "2x, 2x memory")])


def startup(bench: Bench) -> None:
    rows = [("`--help`", ["--help"]), ("Our part of every `spacy.load`", [])]
    runs = ((work, bench.median(call(jobs.imports, *arguments))) for work, arguments in rows)
    print_table(
        ["Work", "Milliseconds", "Imports of spaCy, SciPy or plugins"],
        ([work, round(1000 * run.work.seconds), run.output or "none"] for work, run in runs),
    )


def _learning(bench: Bench, words: object, lang: str) -> Iterator[tuple[str, Cost]]:
    train = ours("train", words, "--lang", lang, "--output", bench.folder / f"model-{lang}")
    yield "`train`", bench.median(train).whole
    yield "`learn`", bench.median(call(jobs.learn, words, lang, bench.folder / "table")).whole


def print_comparisons(comparisons: Iterator[Comparison] | list[Comparison]) -> None:
    header = "Work", "Peer", "Our s", "Peer's s", "Speed", "Our MiB", "Peer's MiB", "Target"
    rows = (
        [
            work,
            peer,
            us.seconds,
            them.seconds,
            f"**{them.seconds / us.seconds:.1f}x**",
            round(us.mebibytes),
            round(them.mebibytes) or None,
            target,
        ]
        for work, peer, us, them, target in comparisons
    )
    print_table(header, rows, digits=2)

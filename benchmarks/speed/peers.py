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


def linguistica(bench: Bench) -> None:
    forms = bench.size(200_000)
    words = bench.input(inputs.frequency_list, "pl", forms)
    theirs = bench.median(call(jobs.linguistica_signatures, words)).whole
    work = f"Learn from {forms:,} Polish forms"
    print_comparisons(
        Comparison(f"{work}, {way}", "Linguistica 5", cost, theirs)
        for way, cost in _learning(bench, words, "pl")
    )


def morfessor(bench: Bench) -> None:
    forms = bench.size(15_000)
    words = bench.input(inputs.bible_counts, bench.data, forms)
    options = "--traindata-list", "--randseed", 1, "--save", bench.output / "model"
    theirs = bench.median(program("morfessor-train", *options, words)).whole
    print_comparisons(
        Comparison(f"Learn from {forms:,} Portuguese forms, {way}", "Morfessor 2", cost, theirs)
        for way, cost in _learning(bench, words, "pt")
    )


def scipy(bench: Bench) -> None:
    stems = bench.size(5_000)
    table = bench.input(inputs.class_table, bench.data, "el", stems, suffix=".tsv")
    lexemes = bench.input(inputs.settled, table, suffix=".pickle")
    vectors = bench.input(inputs.suffix_vectors, lexemes, suffix=".npy")
    theirs = bench.median(call(jobs.scipy_clusters, vectors, CLUSTERS))
    same = bench.median(call(jobs.cluster, lexemes, "hamming", "average", CLUSTERS))
    default = bench.median(call(jobs.cluster, lexemes, "likelihood", "average", "auto"))
    rows = [
        (f"Cluster {stems:,} stems", same.parts["work"], theirs.parts["work"]),
        ("The same, whole process", same.whole, theirs.whole),
        ("With our default distance and cut", default.parts["work"], theirs.parts["work"]),
    ]
    print_comparisons(Comparison(work, "SciPy", *rest) for work, *rest in rows)


def counting(bench: Bench) -> None:
    tokens = bench.size(10_000_000)
    text = bench.input(inputs.bible, bench.data, tokens)
    theirs = bench.median(call(jobs.tokenizer_loop, text, "pt"))
    serial, parallel = (bench.median(call(jobs.count, text, "pt", n)) for n in (1, 2))
    rows = {f"Count {tokens:,} tokens": serial, "The same, two workers": parallel}
    print_comparisons(
        Comparison(work, "tokenizer loop", run.whole, theirs.whole) for work, run in rows.items()
    )
    same = serial.output == parallel.output == theirs.output
    print(f"The counts are {'the same' if same else '**not** the same'}.\n")


def loading(bench: Bench) -> None:
    forms = bench.size(500_000)
    words = bench.input(inputs.most_of_word_list, bench.data, "pl", forms)
    models = (
        bench.input(inputs.trained, words, "pl", suffix=""),
        bench.input(inputs.lookup_pipeline, "pl", "pos_lookup", suffix=""),
    )
    costs = (bench.median(call(jobs.label_one_word, model, "domami")).whole for model in models)
    work = f"Load {forms:,} forms and label a word"
    print_comparisons([Comparison(work, "Polish lemmatizer", *costs)])


def _learning(bench: Bench, words: object, lang: str) -> Iterator[tuple[str, Cost]]:
    train = ours("train", words, "--lang", lang, "--output", bench.output / "model")
    yield "`train`", bench.median(train).whole
    yield "`learn`", bench.median(call(jobs.learn, words, lang, bench.output / "table")).whole


def print_comparisons(comparisons: Iterator[Comparison] | list[Comparison]) -> None:
    header = "Work", "Peer", "Our s", "Peer's s", "Speed", "Our MiB", "Peer's MiB"
    rows = (
        [
            work,
            peer,
            us.seconds,
            them.seconds,
            f"**{them.seconds / us.seconds:.1f}x**",
            round(us.mebibytes),
            round(them.mebibytes) or None,
        ]
        for work, peer, us, them in comparisons
    )
    print_table(header, rows, digits=2)

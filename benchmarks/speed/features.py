"""What a user waits for with a table of ordinary size: commands, and calls from Python."""

import shutil
from pathlib import Path
from statistics import median

from ..markdown import print_table
from . import inputs
from .bench import Bench
from .process import call, ours, timed

LANG, TREEBANK = "ru", "ru_gsd"
FORMS, TOKENS = 100_000, 200_000
WORD, LEMMA = "люди", "человек"  # a correction that no table makes by itself


def commands(bench: Bench) -> None:
    words, model, text = _russian(bench)
    output, sheet = bench.output / "output", bench.folder / "correction.tsv"
    sheet.write_text(f"form\tlemma\n{WORD}\t{LEMMA}\n", "utf-8")
    works = {
        "`--help`": ["--help"],
        "`lookup` a word": ["lookup", model, WORD],
        "`suggest`": ["suggest", model, "--output", output],
        "`correct` a word": ["correct", bench.output / "model", sheet],
        "`export --format tsv`": ["export", model, "--format", "tsv", "--output", output],
        "`export --format hunspell`": ["export", model, "--format", "hunspell", "--output", output],
        "`report`": ["report", model, "--output", output.with_suffix(".html")],
        f"`annotate` {bench.size(TOKENS):,} tokens": ["annotate", model, text],
        "`train`": ["train", words, "--lang", LANG, "--output", output],
    }

    def copy_model() -> None:
        shutil.copytree(model, bench.output / "model")

    costs = ((work, bench.median(ours(*its), copy_model).whole) for work, its in works.items())
    rows = ([work, cost.seconds, round(cost.mebibytes)] for work, cost in costs)
    print_table(["Command", "Seconds", "MiB"], rows, digits=2)


def calls(bench: Bench) -> None:
    _, model, text = _russian(bench)
    runs = bench.runs(call(use_from_python, model, text))
    rows = (
        [name, round(1000 * median(run.parts[name].seconds for run in runs))]
        for name in runs[0].parts
    )
    print_table(["Call", "Milliseconds"], rows)


def use_from_python(model: Path, text: Path) -> None:
    with timed("`import spacy`"):
        import spacy
    with timed("`spacy.load`"):
        nlp = spacy.load(model)
    component, lines = nlp.get_pipe("paradigms"), text.read_text("utf-8").splitlines()
    table, sample = component.table, " ".join(lines).split()[:1000]
    for method in table.analyze, table.inflect:
        with timed(f"`table.{method.__name__}`, {len(sample):,} calls"):
            list(map(method, sample))
    with timed("All of `table.entries`"):
        list(table.entries())
    with timed("`nlp.pipe` over the text, and reading `doc._.base_forms`"):
        [doc._.base_forms for doc in nlp.pipe(lines)]
    with timed("`component.correct`"):
        component.correct(WORD, base_form=LEMMA)


def _russian(bench: Bench) -> tuple[Path, Path, Path]:
    """A word list, our pipeline from it, and a text."""
    words = bench.input(inputs.frequency_list, LANG, bench.size(FORMS))
    text = bench.input(inputs.treebank_text, bench.data, TREEBANK, bench.size(TOKENS))
    return words, bench.input(inputs.trained, words, LANG, suffix=""), text

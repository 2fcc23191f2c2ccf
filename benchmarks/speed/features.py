"""Every other feature, through Python, the command line and the pipeline, small and large."""

import pickle
import shutil
from pathlib import Path

from ..markdown import print_table
from . import inputs
from .bench import Bench
from .process import call, timed

LANG = "ru"
TREEBANK = "ru_gsd"


def features(bench: Bench) -> None:
    sizes = [(1_000, 20), (max(bench.size(100_000), 1_000), bench.size(200_000))]
    runs = []
    for forms, tokens in sizes:
        words = bench.input(inputs.frequency_list, LANG, forms)
        text = bench.input(inputs.treebank_text, bench.data, TREEBANK, tokens)
        gold = bench.data / "treebanks" / f"{TREEBANK}-test.conllu.gz"
        runs.append(bench.once(call(use_everything, words, text, gold, bench.folder / str(tokens))))
    header = ["Feature", *(f"{forms:,} forms, {tokens:,} tokens: ms" for forms, tokens in sizes)]
    rows = (
        [name, *(round(1000 * run.parts[name].seconds) for run in runs)] for name in runs[0].parts
    )
    print_table(header, [*rows, ["Peak MiB", *(round(run.whole.mebibytes) for run in runs)]])


def use_everything(words: Path, text: Path, gold: Path, folder: Path) -> None:
    folder.mkdir()
    with timed("Importing spaCy, which most commands pay as well"):
        import spacy  # noqa: F401
    _python(words, text, folder)
    _command_line(words, text, gold, folder)
    _pipeline(text, folder)


def _python(words: Path, text: Path, folder: Path) -> None:
    with timed("Importing the learner"):
        from spacy_paradigms import Table, learn

    counts = {word: int(n) for word, n in map(str.split, words.read_text("utf-8").splitlines())}
    sample = text.read_text("utf-8").split()[:1000]
    with timed("Python: `learn`"):
        table = learn(counts, lang=LANG)
    with timed("Python: `to_disk`"):
        table.to_disk(folder / "table")
    with timed("Python: `from_disk`"):
        table = Table.from_disk(folder / "table")
    for method in table.analyze, table.inflect, table.paradigm_of:
        with timed(f"Python: `{method.__name__}`, up to 1,000 calls"):
            list(map(method, sample))
    with timed("Python: all of `paradigms`"):
        list(table.paradigms.values())
    with timed("Python: all of `entries`"):
        list(table.entries())
    with timed("Python: pickle and unpickle"):
        pickle.loads(pickle.dumps(table))


def _command_line(words: Path, text: Path, gold: Path, folder: Path) -> None:
    from spacy_paradigms.cli import main

    def command(title: str, *arguments: object) -> None:
        with timed(f"Command: `{title}`"):
            name, *options = title.split()
            if main([name, *map(str, arguments), *options]):
                raise SystemExit(1)

    model, export = folder / "model", folder / "export.tsv"
    command("train", words, "--lang", LANG, "--output", model)
    for options in "--format tsv", "--format jsonl", "--format conllu", "--workers 2":
        command(f"annotate {options}", model, text)
    command("lookup", model, *text.read_text("utf-8").split()[:10])
    command("export --format tsv", model, "--output", export)
    command("export --format hunspell", model, "--output", folder / "hunspell")
    command("report", model, "--output", folder / "report.html")
    command("evaluate", model, gold)
    _change_last_lemma(export)
    command("correct", shutil.copytree(model, folder / "corrected"), export)
    command("plugins")


def _pipeline(text: Path, folder: Path) -> None:
    import spacy
    from spacy.tokens import DocBin

    lines = text.read_text("utf-8").splitlines()
    with timed("Pipeline: `spacy.load`"):
        nlp = spacy.load(folder / "model")
    with timed("Pipeline: the tokenizer alone"):
        list(nlp.tokenizer.pipe(lines))
    with timed("Pipeline: `nlp.pipe`"):
        docs = list(nlp.pipe(lines))
    with timed("Pipeline: `nlp(line)` for each line"):
        list(map(nlp, lines))
    with timed("Pipeline: `nlp.pipe(n_process=2)`"):
        list(nlp.pipe(lines, n_process=2))
    for name in "paradigm", "analyses":
        with timed(f"Pipeline: reading `token._.{name}`"):
            [token._.get(name) for doc in docs for token in doc]
    with timed("Pipeline: saving the docs in a `DocBin`"):
        DocBin(docs=docs, store_user_data=True).to_bytes()
    component = nlp.get_pipe("paradigms")
    with timed("Pipeline: `component.correct`"):
        word = next(token.text for token in docs[0] if token.is_alpha)
        component.correct(word, base_form=word)
    with timed("Pipeline: `component.learn` from the text"):
        component.learn(lines)
    with timed("Pipeline: `nlp.to_disk`"):
        nlp.to_disk(folder / "saved")


def _change_last_lemma(export: Path) -> None:
    rows = [line.split("\t") for line in export.read_text("utf-8").splitlines()]
    rows[-1][rows[0].index("lemma")] += "а"
    export.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")

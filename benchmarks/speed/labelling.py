"""Labelling text and reading, or storing, every label. Each run starts with empty caches."""

import gc
from pathlib import Path

from . import inputs
from .bench import Bench
from .peers import BIBLE_TOKENS, Comparison, print_comparisons
from .process import Cost, call, timed

TREEBANK = "pt_porttinari"
READERS = {
    "lemma_": lambda doc: [token.lemma_ for token in doc],
    "doc._.base_forms": lambda doc: doc._.base_forms,
    "token._.base_form": lambda doc: [token._.base_form for token in doc],
    "token._.constant": lambda doc: [token._.constant for token in doc],
    "lemma_, pos_, morph": lambda doc: [(t.lemma_, t.pos_, str(t.morph)) for t in doc],
}


def labelling(bench: Bench) -> None:
    tokens, distinct = bench.size(BIBLE_TOKENS), bench.size(200_000)
    text, ours, lookup = _portuguese(bench)
    new = bench.input(inputs.new_words, text, distinct)

    def cost(model: Path, path: Path, reader: str) -> Cost:
        return bench.median(call(label, model, path, reader)).work

    theirs, by_token = cost(lookup, text, "lemma_"), cost(ours, text, "token._.base_form")
    peer, work = "lookup lemmatizer", f"Label {tokens:,} tokens, and read every `lemma_`"
    constant = cost(lookup, text, "token._.constant")
    print_comparisons(
        [
            Comparison(work, peer, cost(ours, text, "lemma_"), theirs),
            Comparison("Or `doc._.base_forms`", peer, cost(ours, text, "doc._.base_forms"), theirs),
            Comparison("Or every `token._.base_form`", peer, by_token, theirs),
            Comparison("The same", "a getter of a constant", by_token, constant),
            Comparison(
                f"{distinct:,} new words, none repeated, and `doc._.base_forms`",
                peer,
                cost(ours, new, "doc._.base_forms"),
                cost(lookup, new, "lemma_"),
            ),
        ]
    )


def context(bench: Bench) -> None:
    from .. import udpipe

    model, seconds = udpipe.trained(bench.data, TREEBANK)
    treebank = bench.data / "treebanks" / f"{TREEBANK}-train.conllu.gz"
    ours = bench.input(inputs.trained, treebank, "pt", suffix="")
    tokens, peer, rows = bench.size(200_000), "UDPipe 1's tagger", []
    texts = {
        "The treebank's test part": bench.input(inputs.test_sentences, bench.data, TREEBANK),
        f"{tokens:,} tokens of the Bible": bench.input(inputs.bible_tokens, bench.data, tokens),
    }
    for name, text in texts.items():
        theirs = bench.median(call(udpipe_tags, model, text)).work
        for reader in "doc._.base_forms", "lemma_, pos_, morph":
            cost = bench.median(call(label, ours, text, reader)).work
            rows.append(Comparison(f"{name}: label, and read `{reader}`", peer, cost, theirs))
    training = bench.median(call(inputs.trained, bench.output / "model", treebank, "pt")).whole
    print_comparisons([*rows, Comparison("`train`", peer, training, Cost(seconds, 0))])


def storing(bench: Bench) -> None:
    _, ours, lookup = _portuguese(bench)
    text = bench.input(inputs.bible, bench.data, bench.size(200_000))
    works = {"`nlp.pipe(n_process=2)`": in_two_processes, "Label and save a `DocBin`": save}
    peers = {"lookup lemmatizer": False, "the same, with any `user_data`": True}
    print_comparisons(
        Comparison(work, peer, own, bench.median(call(job, lookup, text, marks)).work)
        for work, job in works.items()
        for own in [bench.median(call(job, ours, text, False)).work]
        for peer, marks in peers.items()
    )


def _portuguese(bench: Bench) -> tuple[Path, Path, Path]:
    """A text, our pipeline from it, and spaCy's."""
    text = bench.input(inputs.bible, bench.data, bench.size(BIBLE_TOKENS))
    ours = bench.input(inputs.trained, text, "pt", suffix="")
    return text, ours, bench.input(inputs.lookup_pipeline, "pt", "lookup", suffix="")


def label(model: Path, text: Path, reader: str) -> None:
    """Run a pipeline's component over docs that are tokenized already. Both sides use this."""
    import spacy
    from spacy.tokens import Doc, Token

    Token.set_extension("constant", getter=lambda token: "")
    nlp = spacy.load(model)
    [(name, component)] = nlp.pipeline
    if name == "paradigms":
        component.set_lemma = "lemma_" in reader
        component.set_morph = "morph" in reader
    lines, read = text.read_text("utf-8").splitlines(), READERS[reader]
    docs = [Doc(nlp.vocab, its.split("\t")) if "\t" in its else nlp.make_doc(its) for its in lines]
    gc.collect()  # or the tokenizer's garbage is charged to whichever side next allocates enough
    with timed():
        for doc in docs if reader == "token._.constant" else component.pipe(docs):
            read(doc)


def udpipe_tags(model: Path, text: Path) -> None:
    from .. import udpipe

    tagger = udpipe.Tagger(model)
    sentences = [line.split("\t") for line in text.read_text("utf-8").splitlines()]
    with timed():
        for words in sentences:
            tagger(words)


def in_two_processes(model: Path, text: Path, marks: bool) -> None:
    """Tokenize, label and read a text. Both sides use this."""
    nlp, lines = _loaded(model, marks), text.read_text("utf-8").splitlines()
    read = READERS["doc._.base_forms" if "paradigms" in nlp.pipe_names else "lemma_"]
    with timed():
        for doc in nlp.pipe(lines, n_process=2):
            read(doc)


def save(model: Path, text: Path, marks: bool) -> None:
    """Tokenize and label a text, and save it with its labels. Both sides use this."""
    from spacy.tokens import DocBin

    nlp, lines = _loaded(model, marks), text.read_text("utf-8").splitlines()
    with timed():
        has_data = marks or "paradigms" in nlp.pipe_names
        DocBin(docs=nlp.pipe(lines), store_user_data=has_data).to_bytes()


def _loaded(model: Path, marks: bool):
    """With `marks`, the pipeline also puts one number in each doc's `user_data`."""
    import spacy

    nlp = spacy.load(model)
    if marks:
        spacy.Language.component("mark", func=lambda doc: doc.user_data.update(mark=1) or doc)
        nlp.add_pipe("mark")
    return nlp

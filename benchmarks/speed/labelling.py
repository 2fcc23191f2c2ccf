"""Labelling text and reading, or storing, every label. Each run starts with empty caches."""

import gc
from collections.abc import Callable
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

    def cost(job: Callable, model: Path, user_data: str) -> Cost:
        return bench.median(call(job, model, text, user_data)).work

    rows, peer = [], "lookup lemmatizer"
    for work, job in ("`nlp.pipe(n_process=2)`", in_two_processes), ("Save a `DocBin`", save):
        whole, lemmas = cost(job, ours, "labels"), cost(job, lookup, "nothing")
        rows += [
            Comparison(f"{work}, with `lemma_` alone", peer, cost(job, ours, "nothing"), lemmas),
            Comparison(f"{work}, with every analysis", peer, whole, lemmas),
            Comparison("The same", "that, with any `user_data`", whole, cost(job, lookup, "one")),
        ]
    print_comparisons(rows)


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


def in_two_processes(model: Path, text: Path, user_data: str) -> None:
    """Tokenize, label and read a text. Both sides use this."""
    nlp, lines = _loaded(model, user_data), text.read_text("utf-8").splitlines()
    read = READERS["doc._.base_forms" if user_data == "labels" else "lemma_"]
    with timed():
        for doc in nlp.pipe(lines, n_process=2):
            read(doc)


def save(model: Path, text: Path, user_data: str) -> None:
    """Tokenize and label a text, and save it with its labels. Both sides use this."""
    from spacy.tokens import DocBin

    nlp, lines = _loaded(model, user_data), text.read_text("utf-8").splitlines()
    with timed():
        DocBin(docs=nlp.pipe(lines), store_user_data=user_data != "nothing").to_bytes()


def _loaded(model: Path, user_data: str):
    """A pipeline whose docs' `user_data` holds our "labels", "one" number, or "nothing"."""
    import spacy

    def last(doc):
        doc.user_data = {"number": 1} if user_data == "one" else {}
        return doc

    nlp = spacy.load(model)
    if user_data != "labels":
        if "paradigms" in nlp.pipe_names:
            nlp.get_pipe("paradigms").set_lemma = True
        spacy.Language.component("last", func=last)
        nlp.add_pipe("last")
    return nlp

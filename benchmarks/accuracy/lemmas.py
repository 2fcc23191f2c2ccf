"""Lemmas from a frequency list and a page or two of lemmatized text, beside spaCy's lemmatizer."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.corpus import frequencies
from spacy_paradigms.corpus.counting import Counts
from spacy_paradigms.corpus.tokens import Tokens
from spacy_paradigms.learning import learn_table, lemmas
from spacy_paradigms.table import Table
from training.data import Token, language, sentences

from ..fit import LEFT_OUT, left_out
from ..markdown import print_table

TREEBANKS = ("el_gdt", "fi_tdt", "pl_pdb", "ru_gsd", "de_gsd")  # those with a `wordfreq` list
TOKENS = 1_000
EPOCHS = 30

Sentences = Sequence[Sequence[Token]]


def sample(data: Path, name: str) -> Sentences:
    """The first `TOKENS` tokens of the treebank's training part."""
    chosen, left = [], TOKENS
    for sentence in sentences(data, name, "train"):
        if left > 0:
            chosen.append(sentence[:left])
        left -= len(sentence)
    return chosen


def with_frequency_list(lemmatized: Sentences, lang: str) -> Vocabulary:
    counts = Counts(Tokens(spacy.blank(lang)))
    frequencies.read(counts.tally)
    for sentence in lemmatized:
        counts.add_tokens([token.form for token in sentence], [token.lemma for token in sentence])
    return counts.vocabulary()


def left_out_weights(name: str) -> Path:
    """Where the lemma network that never saw this treebank is kept."""
    return LEFT_OUT / f"lemmas-{language(name)}.npz"


def base_forms(table: Table, test: Sentences) -> list[str]:
    @cache
    def base_form(word: str) -> str:
        return next((analysis.base_form for analysis in table.analyze(word)), word)

    return [base_form(token.form) for sentence in test for token in sentence]


def trainable_lemmatizer(lemmatized: Sentences, test: Sentences, lang: str) -> list[str]:
    """spaCy's lemmas. With so few tokens, it is told to keep every edit tree."""
    fix_random_seed(0)
    nlp = spacy.blank(lang)
    nlp.add_pipe("trainable_lemmatizer", config={"min_tree_freq": 1, "top_k": 5})

    def doc(sentence: Sequence[Token], **annotations: list[str]) -> Doc:
        return Doc(nlp.vocab, words=[token.form for token in sentence], **annotations)

    examples = [Example(doc(s), doc(s, lemmas=[token.lemma for token in s])) for s in lemmatized]
    optimizer, order = nlp.initialize(lambda: examples), Random(0)
    for _ in range(EPOCHS):
        order.shuffle(examples)
        for batch in minibatch(examples, 8):
            nlp.update(batch, sgd=optimizer, drop=0.1)
    return [token.lemma_ for labelled in nlp.pipe(map(doc, test)) for token in labelled]


def accuracy(found: Iterable[str], test: Sentences) -> float:
    gold = (token.lemma for sentence in test for token in sentence)
    return 100 * mean(a == b for a, b in zip(found, gold, strict=True) if b != "_")


def run(data: Path) -> None:
    rows = []
    for name in TREEBANKS:
        lang, lemmatized, test = language(name), sample(data, name), sentences(data, name, "test")
        with left_out(lang), patch.object(lemmas, "WEIGHTS", left_out_weights(name)):
            table = learn_table(with_frequency_list(lemmatized, lang), Settings())
        copied = accuracy((token.form for sentence in test for token in sentence), test)
        theirs = accuracy(trainable_lemmatizer(lemmatized, test, lang), test)
        ours = accuracy(base_forms(table, test), test)
        rows.append((name, copied, theirs, ours, 100 * (100 - ours) / (100 - theirs)))
    rows.append(("Mean", *map(mean, list(zip(*rows, strict=True))[1:])))
    print(
        f"Lemma accuracy (%) on all test tokens, case counted, from {TOKENS:,} lemmatized tokens. "
        "We also read the `wordfreq` list.\n"
    )
    header = ("Treebank", "The word itself", "`trainable_lemmatizer`", "Ours")
    print_table((*header, "Our errors, as % of its"), rows)

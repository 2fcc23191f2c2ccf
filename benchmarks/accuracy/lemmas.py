"""Lemmas from any amount of annotated text and a frequency list, beside spaCy and simplemma."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from training import data as datasets
from training.annotated import Sentences
from training.data import Token, language, sentences
from training.lemmas import first_tokens

from ..markdown import print_table
from ._lemmatizing import ALL, accuracies, ours

TREEBANKS = ("el_gdt", "fi_tdt", "pl_pdb", "ru_gsd", "de_gsd")
TOKENS = 1_000
CURVES, AMOUNTS = ("el_gdt", "hu_szeged"), (0, 10, 30, 100, 300, 1_000, 3_000, 10_000, ALL)
EPOCHS = 30
SIMPLEMMA_CODES = {"no": "nb"}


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


def accuracy(lemmas: Iterable[str], test: Sentences) -> float:
    return accuracies(((lemma, "") for lemma in lemmas), test)[0]


def run(data: Path) -> None:
    from_a_page(data)
    print("The same for other amounts of annotated tokens, alone and with the list.\n")
    columns = [(name, listed) for name in CURVES for listed in (False, True)]
    rows = (
        [
            "All" if tokens == ALL else tokens,
            *(
                ours(data, n, tokens, listed)[0] if tokens or listed else None
                for n, listed in columns
            ),
        ]
        for tokens in AMOUNTS
    )
    print_table(["Tokens", *(name + " + list" * listed for name, listed in columns)], rows)
    beside_simplemma(data)


def from_a_page(data: Path) -> None:
    rows = []
    for name in TREEBANKS:
        test = sentences(data, name, "test")
        annotated = first_tokens(sentences(data, name, "train"), TOKENS)
        copied = accuracy((token.form for sentence in test for token in sentence), test)
        theirs = accuracy(trainable_lemmatizer(annotated, test, language(name)), test)
        rows.append((name, copied, theirs, ours(data, name, TOKENS, True)[0]))
    rows.append(("Mean", *map(mean, list(zip(*rows, strict=True))[1:])))
    print(f"Lemma accuracy (%) from {TOKENS:,} annotated tokens. We also read the list.\n")
    print_table(("Treebank", "The word itself", "`trainable_lemmatizer`", "Ours"), rows)


def beside_simplemma(data: Path) -> None:
    import simplemma
    import wordfreq
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    rows = []
    for name, lang in sorted(datasets.TREEBANKS.items()):
        if (code := SIMPLEMMA_CODES.get(lang, lang)) in SUPPORTED_LANGUAGES:
            test, listed = sentences(data, name, "test"), lang in wordfreq.available_languages()
            theirs = (simplemma.lemmatize(token.form, code) for its in test for token in its)
            own = ours(data, name, ALL, listed)[0]
            rows.append((name, "yes" if listed else "none", accuracy(theirs, test), own))
    print("From the whole train part and any list, beside simplemma's own dictionaries.\n")
    print_table(("Treebank", "List", "simplemma", "Ours"), rows)

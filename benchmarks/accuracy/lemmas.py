"""Lemmas from a frequency list and a page or two of lemmatized text, beside spaCy's lemmatizer."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.corpus import frequencies
from spacy_paradigms.corpus.counting import Counts
from spacy_paradigms.corpus.tokens import Tokens
from spacy_paradigms.learning import learn_table
from training.data import Token, language, sentences
from training.languages import held_out
from training.lemmas import first_tokens

from ..markdown import print_table

TREEBANKS = ("el_gdt", "fi_tdt", "pl_pdb", "ru_gsd", "de_gsd")  # those with a `wordfreq` list
TOKENS = 1_000
CURVES, AMOUNTS = ("el_gdt", "hu_szeged"), (0, 10, 30, 100, 300, 1_000, 3_000, 10_000, 10**6)
EPOCHS = 30

Sentences = Sequence[Sequence[Token]]


def ours(lemmatized: Sentences, test: Sentences, lang: str, listed: bool = True) -> float:
    """Our accuracy on the test sentences, through the component."""
    nlp = spacy.blank(lang)
    counts = Counts(Tokens(nlp))
    if listed:
        frequencies.read(counts.tally)
    for sentence in lemmatized:
        counts.add_tokens([token.form for token in sentence], [token.lemma for token in sentence])
    component = nlp.add_pipe("paradigms", config={"set_lemma": True})
    component.table = learn_table(counts.vocabulary(), Settings(), weights=held_out(lang))
    docs = (Doc(nlp.vocab, words=[token.form for token in sentence]) for sentence in test)
    return accuracy((token.lemma_ for doc in nlp.pipe(docs) for token in doc), test)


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
        lang, test = language(name), sentences(data, name, "test")
        lemmatized = first_tokens(sentences(data, name, "train"), TOKENS)
        copied = accuracy((token.form for sentence in test for token in sentence), test)
        theirs = accuracy(trainable_lemmatizer(lemmatized, test, lang), test)
        own = ours(lemmatized, test, lang)
        rows.append((name, copied, theirs, own, 100 * (100 - own) / (100 - theirs)))
    rows.append(("Mean", *map(mean, list(zip(*rows, strict=True))[1:])))
    print(
        f"Lemma accuracy (%) on all test tokens, case counted, from {TOKENS:,} lemmatized tokens. "
        "We also read the `wordfreq` list.\n"
    )
    header = ("Treebank", "The word itself", "`trainable_lemmatizer`", "Ours")
    print_table((*header, "Our errors, as % of its"), rows)
    print("\nThe same for other amounts of lemmatized tokens, alone and with the list.\n")
    header = [f"{name}{kind}" for name in CURVES for kind in ("", " + list")]
    curves = (curve(data, name, listed) for name in CURVES for listed in (False, True))
    print_table(("Tokens", *header), list(zip((*AMOUNTS[:-1], "All"), *curves, strict=True)))


def curve(data: Path, name: str, listed: bool) -> list[float | str]:
    train, test = sentences(data, name, "train"), sentences(data, name, "test")
    return [
        ours(first_tokens(train, tokens), test, language(name), listed) if tokens or listed else ""
        for tokens in AMOUNTS
    ]

"""Whether `Analysis.score` is the probability that it claims to be."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import Tally
from spacy_paradigms.core.words import key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from training.data import TREEBANKS, Token, content_words, language, sentences, treebank_tokens
from training.languages import held_out

from ..markdown import print_table

KINDS = ("Known form", "New form of a known lexeme", "Guess by ending")
BOUNDS = (0.5, 0.7, 0.9)

Verdict = tuple[str, float, bool]  # the kind of analysis, its score, and whether it is right


def words_of(tokens: Sequence[Token], lang: str, lemmas: bool) -> Vocabulary:
    tally = Tally(lang)
    for token in tokens:
        tally.add(token.form, 1, lemma=token.lemma if lemmas and token.lemma != "_" else "")
    return tally.vocabulary()


def memberships(table: Table, gold: dict[str, set[str]]) -> Iterator[Verdict]:
    """A word is rightly in a lexeme if it shares a lemma with its most frequent other form."""
    for word, lemmas in gold.items():
        best = table.analyze(word)[0]
        if best.lexeme is not None:
            forms = (key(its.form, table.lang) for its in table.inflect(word) if its.attested)
            if other := next((form for form in forms if form != word and form in gold), None):
                yield KINDS[word not in table], best.score, bool(lemmas & gold[other])


def guesses(table: Table, gold: dict[str, set[str]]) -> Iterator[Verdict]:
    """With lemmas to learn from, a guess is right if its base form is the lemma."""
    for word, lemmas in gold.items():
        best = table.analyze(word)[0]
        if best.lexeme is None:
            yield KINDS[2], best.score, key(best.base_form, table.lang) in lemmas


def gold_lemmas(data: Path, name: str) -> dict[str, set[str]]:
    gold = defaultdict(set)
    for form, lemma in content_words(treebank_tokens(data, name), language(name)):
        gold[form].add(lemma)
    return gold


def summary(verdicts: Sequence[Verdict]) -> Iterator[tuple]:
    for kind in KINDS:
        score, right = np.array([rest for its, *rest in verdicts if its == kind]).reshape(-1, 2).T
        band = np.digitize(score, BOUNDS)
        for number, name in enumerate(("under 0.5", "0.5 to 0.7", "0.7 to 0.9", "0.9 and over")):
            if words := int((these := band == number).sum()):
                yield kind, name, words, float(score[these].mean()), float(right[these].mean())


def run(data: Path) -> None:
    verdicts: list[Verdict] = []
    for name in TREEBANKS:
        lang, gold = language(name), gold_lemmas(data, name)
        train = [token for sentence in sentences(data, name, "train") for token in sentence]
        for lemmas, judged in (False, memberships), (True, guesses):
            words = replace(words_of(train, lang, lemmas), sentences=())
            verdicts += judged(learn_table(words, Settings(), weights=held_out(lang)), gold)
    print(
        "Scores against how often they are right, over the nouns, verbs and adjectives of all "
        "treebanks. Tables learn from the training parts: from bare words for the first two "
        "kinds, and with lemmas for guesses, whose base form must be the lemma.\n"
    )
    print_table(("Analysis", "Score", "Words", "Mean score", "Right"), summary(verdicts), 2)

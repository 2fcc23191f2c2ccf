"""Fitting the network that names cells, on treebanks' text with a few tables or annotated words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.tally import Tally
from spacy_paradigms.core.words import key
from spacy_paradigms.learning.cells.matches import find_matches
from spacy_paradigms.learning.cells.models import slots_of
from spacy_paradigms.table.features import Tag
from spacy_paradigms.table.generation.examples import stated_tags

from .data import Token, treebank_of, treebank_tokens
from .languages import FOLDS, LANGUAGES, held_out, weights_folder
from .lemmas import before_stage
from .network import Examples, examples_of, save, train
from .tables import Row, agree, model_tables, tally_of, with_tables

SHORT_TEXT = 3000  # tokens
ANNOTATED = 1000  # tokens
LISTED = 30  # lexemes
MOST_MATCHES = 12_000  # of a lesson
STEPS, COMMITTEE = 4000, 2


def lessons(data: Path) -> Iterator[tuple[str, Lexicon, Sequence[Token]]]:
    """Each language's lexicons, and the tokens that they were learned from."""
    for lang, tables in with_tables(data).items():
        text = treebank_tokens(data, treebank_of(lang))
        short, half = text[:SHORT_TEXT], text[: len(text) // 2]
        annotated = tally_of([], half)
        for form, lemma, pos, features in half[:ANNOTATED]:
            annotated.add(form, lemma=lemma, pos=pos, features=features)
        yield lang, _lexicon(tally_of(model_tables(tables), text), lang), text
        yield lang, _lexicon(tally_of(model_tables(tables[::-1], 4), short), lang), short
        yield lang, _lexicon(annotated, lang), half
        listed = _word_list(tables)
        yield lang, _lexicon(tally_of(model_tables(tables, 6), listed), lang), listed


def _word_list(tables: Sequence[Row]) -> list[Token]:
    """Most forms of some lexemes, as a learner's list of words has them."""
    random = Random(0)
    lemmas = set(random.sample(sorted({lemma for lemma, _, _ in tables}), LISTED))
    forms = {form for lemma, form, _ in tables if lemma in lemmas and random.random() < 0.6}
    return [Token(form, lemma, "", features) for lemma, form, features in tables if form in forms]


def _lexicon(tally: Tally, lang: str) -> Lexicon:
    return before_stage("cells", tally.vocabulary(), held_out(lang))


def examples(lexicon: Lexicon, text: Sequence[Token]) -> Examples:
    """Some matches' evidence, and the share of each one's tokens that have one of its readings."""
    gold = defaultdict(Counter)
    for token in text:
        gold[key(token.form)][token.pos, token.features] += 1
    stated = stated_tags(lexicon)
    slots = slots_of(lexicon, stated)
    row, slot, evidence = find_matches(lexicon, slots, list(stated))
    raw = np.flatnonzero(~np.isin(row, list(stated)))
    tags = [gold[lexicon.vocabulary.forms[form]] for form in lexicon.rows.form[row[raw]]]
    weight = np.sqrt([its.total() for its in tags])
    size = min(len(raw), MOST_MATCHES)
    drawn = np.random.default_rng(0).choice(len(raw), size, p=weight / weight.sum())
    truth = [_right(slots[slot[raw[i]]].tags, tags[i]) for i in drawn]
    return examples_of(evidence, raw[drawn], truth)


def _right(readings: Counter[Tag], gold: Counter[Tag]) -> float:
    right = (n for tag, n in gold.items() if any(agree(its, tag) for its in readings))
    return sum(right) / gold.total()


def fit(data: Path) -> None:
    """Write `cells.npz` for each fold and for the package."""
    taught = [(LANGUAGES[lang].fold, examples(*lesson)) for lang, *lesson in lessons(data)]
    for left_out in *FOLDS, None:
        network = train([some for fold, some in taught if fold != left_out], STEPS, COMMITTEE)
        save({"cells": network}, weights_folder(left_out) / "cells.npz")

"""Lexeme F on real frequency lists, typos and names included, and on short texts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy

from spacy_paradigms import corpus
from spacy_paradigms.core.arrays import Ints
from training import data as load

from ..markdown import print_table
from ._groupers import default, nothing, snowball

TEXT_WORDS = 500, 2_000, 8_000


def run(data: Path) -> None:
    print("Whole `wordfreq` lists, scored on the gold forms that they hold:\n")
    header = "List", "Forms", "Gold", "Forms scored", "F", "Snowball", "No grouping"
    print_table(
        header, (row for lang in ("el", "sv", "pt", "pl", "de") for row in _list(data, lang))
    )
    print("The first tokens of each treebank whose language Snowball has, on average:\n")
    texts = [load.treebank_tokens(data, name) for name in load.TREEBANKS]
    header = "Tokens", "F", "Snowball", "No grouping"
    print_table(header, ([size, *_texts(texts, size)] for size in TEXT_WORDS))


def _list(data: Path, lang: str) -> Iterator[list[object]]:
    words = corpus.read([], spacy.blank(lang), wordfreq=True)
    known = set(words.forms)
    answers = default(words), snowball(words), nothing(words)
    for title, members in _golds(data, lang):
        gold = load.Grouping.of(words, (row for row in members if row[0] in known))
        scored = len(set(gold.gold_form.tolist()))
        yield [lang, len(known), title, scored, *(_f(gold, found) for found in answers)]


def _golds(data: Path, lang: str) -> Iterator[tuple[str, list]]:
    for name in load.LEXEME_LISTS:
        if load.language(name) == lang:
            yield f"`lexemes/{name}`", load.lexeme_members(data, name)
    for name in load.TREEBANKS:
        if load.language(name) == lang:
            yield name, load.content_words(load.treebank_tokens(data, name), lang)
    for name in load.SHARED_TASK:
        if load.language(name) == lang:
            yield "shared task", load.shared_task_members(data, name)


def _texts(texts: list[list[load.Token]], size: int) -> list[float]:
    rows = []
    for tokens, lang in zip(texts, load.TREEBANKS.values(), strict=True):
        gold = load.annotated_text(tokens[:size], lang)
        if (stemmed := snowball(words := gold.vocabulary)) is not None:
            rows.append([_f(gold, found) for found in (default(words), stemmed, nothing(words))])
    return np.mean(rows, axis=0).tolist()


def _f(gold: load.Grouping, found: Ints | None) -> float | None:
    return None if found is None else 100 * gold.lexeme_scores(found)[2]

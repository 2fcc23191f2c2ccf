from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import spacy
from hypothesis import assume, given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_paradigms import corpus
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.corpus import counting, files, prose

PROSE = Path(__file__).parents[1] / "corpora" / "en.txt"

blank = cache(spacy.blank)


def counts(vocabulary):
    return dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))


def plain_loop(nlp, text):
    forms = (key(token.text, nlp.lang) for line in text.split("\n") for token in nlp(line))
    return Counter(filter(is_word, forms))


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "I can't, won't (e.g. Mr. O'Neil's well-known 5km\xa0walks)... gonna\twalk:)"),
        ("es", "Los EE. UU. y (EE. UU.) no son EE.  UU. ni EE.\nUU."),
        ("el", "Στη Μ. Ασία και στην Ασία, σ' αυτό."),
        ("zh", "我喜欢 学习\n中文"),  # a tokenizer that does not go by rules
    ],
)
def test_counts_equal_a_plain_loop(lang, text):
    nlp = blank(lang)
    assert counts(corpus.read_docs(text, nlp)) == plain_loop(nlp, text)


@given(st.lists(st.sampled_from([*" \n\t.,()'-:", "EE.", "UU.", " ", "casa", "Sr", "km", "3"])))
def test_counts_equal_a_plain_loop_on_any_mixture(pieces):
    nlp, text = blank("es"), "casa " + "".join(pieces)
    assume(prose.plain(text) == text)
    assert counts(corpus.read_docs(text, nlp)) == plain_loop(nlp, text)


def test_small_blocks_and_little_memory_change_no_count(monkeypatch):
    nlp, text = blank("es"), PROSE.read_text()
    monkeypatch.setattr(files, "BLOCK", 64)
    monkeypatch.setattr(counting, "MAX_PENDING", 200)
    assert counts(corpus.read([PROSE], nlp)) == plain_loop(nlp, text)


def test_counting_leaves_the_pipelines_vocabulary_alone():
    corpus.read_docs("unheard-of zyzzyvas", blank("es"))
    assert "zyzzyvas" not in blank("es").vocab.strings


@pytest.mark.parametrize("tokenized", [False, True])
@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("Walks are good. Jumps too! Kicks? Talks.", []),
        ('He said: "Walks are good." Then he left', []),
        ("Das Haus steht in Berlin. Berlin ist groß.", ["Berlin", "groß", "Haus"]),
        ("Größer ist es nicht.", ["größer"]),
        ("THE DOG WALKS HOME", []),
        ("he WALKS and WALKS and walks", []),
        ("NATO met Mr. Smith. McCoy left.", ["McCoy", "NATO", "Smith"]),
    ],
)
def test_usual_spellings(text, spellings, tokenized):
    nlp = blank("en")
    source = Doc(nlp.vocab, [token.text for token in nlp(text)]) if tokenized else text
    assert list(corpus.read_docs(source, nlp).spellings.values()) == spellings


def test_a_list_all_in_capitals_is_read_in_small_letters(verbs):
    assert not vocabulary_of([verb.upper() for verb in verbs]).spellings
    assert vocabulary_of([*verbs, "NATO"]).spellings == {"nato": "NATO"}

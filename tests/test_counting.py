import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest
import spacy
from hypothesis import assume, given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_paradigms import corpus
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.corpus import counting, files, prose
from spacy_paradigms.corpus.patterns import spares_letters
from spacy_paradigms.corpus.tokens import Tokens

PROSE = Path(__file__).parents[1] / "corpora" / "en.txt"

REGEX_PIECES = r"""a - | $ \d \W \S [^-] [0-9] [0-z] [-b] -? -+ (-|a) (-|) (?<=-) (?<!-) (?=a) .
(?!-) \b \x61 []a] [^]] \- -{0,2} -{2} (-)* (-)+ (?:a|-) (?:(?!a)|-) (?i:A) (?#-)
""".split()  # noqa: SIM905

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


@pytest.mark.parametrize("lang", ["en", "fr", "id", "tr"])
def test_a_bare_tokenizer_cuts_as_the_pipelines_own(lang):
    nlp = blank(lang)
    pieces = [*" .-'(3", " ", " ", "Rp", "USD", "km", "gonna", "l'", "été", "anti", "Im", "a"]
    text = "".join(Random(0).choices(pieces, k=3000))
    assert [t.text for t in Tokens(nlp).bare()(text)] == [t.text for t in nlp.tokenizer(text)]


@given(st.lists(st.sampled_from(REGEX_PIECES), min_size=1, max_size=5).map("".join))
def test_a_pattern_that_spares_letters_finds_nothing_in_them(pattern):
    search = re.compile(pattern).search
    assert not (spares_letters(search) and any(map(search, ["a", "ab", "Éba"])))


def test_patterns_that_need_a_sign_are_recognised():
    assert spares_letters(re.compile(r"(?<=[0-9])(?:km|m)$|\.+$|^[(\s]").search)
    assert not spares_letters(lambda text: None)


@pytest.mark.parametrize("lang", ["de", "en", "pt", "xx"])
def test_words_skip_the_rules_of_most_languages(lang):
    assert Tokens(blank(lang)).bare().token_match("word")


def test_a_pattern_with_flags_is_taken_to_cut_letters():
    search = re.compile("\u0345", re.IGNORECASE).search  # a mark whose capital is a letter
    assert search("ι") and not spares_letters(search)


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

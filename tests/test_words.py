from unicodedata import normalize

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_paradigms.core.words import MAX_LENGTH, is_word, key, respell, unpointed


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "KICKS", "kicks"),
        ("cs", "Z\u030cene\u030c", "ženě"),
        ("tr", "KIZLAR", "kızlar"),
        ("tr", "İPLER", "ipler"),
        ("az", "I\u0307PLƏR", "iplər"),
        ("en", "İzmir".lower(), "izmir"),
        ("el", "ΛΌΓΟΣ", "λόγοσ"),
        ("el", "λ\u1f79γος", "λόγοσ"),  # the polytonic acute
        ("de", "Straße", "strasse"),
        ("de", "Häu\xadser", "häuser"),
        ("en", "ﬁnds", "finds"),
        ("en", "ｗａｌｋｓ", "walks"),
        ("en", "don’t", "don't"),
        ("uk", "мʼяч", "м'яч"),
        ("en", "e\u2011mails", "e-mails"),
        ("ca", "coŀlegi", "col·legi"),
        ("he", "\u200fג׳ירפה", "ג'ירפה"),
        ("ar", "كتـــاب", "كتاب"),
        ("ar", "\ufedb\ufe98\ufe8e\ufe8f", "كتاب"),
        ("fa", "كتابي", "کتابی"),
        ("ro", "ACELAŞI", "același"),
        ("hi", "कप\u095cा", "कपड\u093cा"),
    ],
)
def test_spellings_of_one_word_share_a_key(lang, text, expected):
    assert key(text, lang) == expected
    assert is_word(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("कमरों", "ಮನೆಗಳು", "ọ̀rọ̀", "می\u200cروم", "ශ්\u200dරී", "അവന്\u200d", "བོད་སྐད"),
        *("well-known", "l'", "'n", "צה״ל", "EU:ssa", "ինչո՞ւ", "a" * MAX_LENGTH),
    ],
)
def test_words(text):
    assert is_word(key(text))


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "3.14", "1990s", "x²", "–", "-", "'", "👍🏽", "ℹ\ufe0f", "\u0301", "\xad"),
        *("https://example.org/walks", "example.org", "me@example.org", "#walks", "walk_s"),
        *("walk-", "a--b", 'a"b', "ice cream", "walk\ud83d", "a" * (MAX_LENGTH + 1)),
    ],
)
def test_not_words(text):
    assert not is_word(key(text))


@pytest.mark.parametrize("word", ["λόγος", "σ", "νόμος-πλαίσιο", "walks"])
def test_respelling_restores_final_sigma(word):
    assert respell(key(word)) == word


def test_points_and_stress_come_off_but_vowel_signs_stay():
    assert [unpointed(w) for w in ("كِتَاب", "за\u0301мок", "कमरों")] == ["كتاب", "замок", "कमरों"]


@given(st.text(st.characters(exclude_categories=())), st.sampled_from(["xx", "tr", "ro", "fa"]))
@example("ǰẞİ\u0307ΐᾼ", "xx")
def test_keys_are_stable(text, lang):
    form = key(text, lang)
    assert key(form, lang) == key(normalize("NFD", text), lang) == key(respell(form), lang) == form

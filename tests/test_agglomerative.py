import gzip
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import learn
from spacy_paradigms.corpus.tally import vocabulary_of
from spacy_paradigms.evidence import settle
from spacy_paradigms.extractors.agglomerative import agglomerative
from spacy_paradigms.stemmers import gold


def lexemes(words):
    vocabulary = vocabulary_of(words, "xx")
    rows = settle(vocabulary, agglomerative(vocabulary, gold(vocabulary)))
    found = {}
    for form, lexeme in zip(rows.form, rows.lexeme, strict=True):
        found.setdefault(lexeme, set()).add(vocabulary.forms[form])
    return {frozenset(forms) for forms in found.values()}


def invented_stems(count, seed=0):
    random = np.random.default_rng(seed)
    syllables = ["".join(pair) for pair in product("bdfgklmprstvz", "aeiou")]
    stems = ("".join(random.choice(syllables, 3))[:-1] for _ in range(count))
    return sorted(set(stems))


def tables(stems, *patterns):
    return {frozenset(pattern.format(stem) for pattern in patterns) for stem in stems}


def share_found(expected):
    return len(lexemes(set().union(*expected)) & expected) / len(expected)


@pytest.mark.parametrize(
    ("stems", "suffixes"),
    [
        ("walk jump talk kick", "- s ed ing"),
        ("kız yol kol kuş baş dal top tuz", "- lar lardan"),
        ("ಮನೆ ಶಾಲೆ ಕಥೆ ಆನೆ ಎಲೆ ತಲೆ", "- ಗೆ ಗಳು"),
        ("λόγ δρόμ νόμ κήπ φίλ", "οσ ου ο οι ων"),
    ],
)
def test_textbook_paradigms(stems, suffixes):
    patterns = ["{}" + suffix.strip("-") for suffix in suffixes.split()]
    assert share_found(tables(stems.split(), *patterns)) == 1


def test_inflection_at_the_front():
    expected = tables(invented_stems(200), "ni{}", "u{}", "a{}", "tu{}", "wa{}")
    assert share_found(expected) > 0.95
    stem = invented_stems(200)[7]
    analysis = learn(set().union(*expected)).analyze("tu" + stem)[0]
    assert (analysis.prefix, analysis.stem, analysis.suffix) == ("tu", stem, "")


def test_stems_that_change_their_diacritics():
    expected = {
        frozenset([stem, stem + "es", changed + "er", changed + "ern"])
        for stem in invented_stems(200)
        for changed in [stem.translate(str.maketrans("aou", "äöü"))]
    }
    assert share_found(expected) > 0.95


def test_optional_derivation_is_not_inflection():
    stems = invented_stems(600)
    nouns = tables(stems[:500], "{}", "{}a", "{}em", "{}om", "{}ami", "{}ach")
    bases = [*stems[:500:6], *stems[500:]]
    adjectives = tables(bases, *("{}ow" + end for end in ("y", "a", "e", "ego", "ej", "ym", "ych")))
    assert share_found(nouns | adjectives) > 0.9


def test_words_that_only_look_alike_stay_apart(verbs):
    assert {frozenset(["thing"]), frozenset(["bed"])} <= lexemes([*verbs, "thing", "bed"])


@given(st.dictionaries(st.text("abcá", min_size=1, max_size=6), st.integers(0, 99), min_size=1))
def test_any_vocabulary_gets_probabilities(counts):
    vocabulary = vocabulary_of(counts, "xx")
    found = agglomerative(vocabulary, gold(vocabulary))
    assert ((found.score >= 0) & (found.score <= 1)).all()
    assert set().union(*lexemes(counts)) == set(counts)


def test_portuguese_verbs_and_nouns(data):
    with gzip.open(data / "sigmorphon" / "Portuguese.text.txt.gz", "rt", encoding="utf-8") as text:
        table = learn(text.read().split(), lang="pt")
    falou, falaram, profetas = (table.analyze(w)[0] for w in ("falou", "falaram", "profetas"))
    assert falou.base_form == falaram.base_form
    assert falou.paradigm == falaram.paradigm != profetas.paradigm

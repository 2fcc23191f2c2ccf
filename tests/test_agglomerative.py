import gzip
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import learn
from spacy_paradigms.core.records import Lexemes
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.learning.evidence import settle
from spacy_paradigms.learning.extractors.agglomerative import agglomerative
from spacy_paradigms.learning.extractors.agglomerative.analogy import Rhymes
from spacy_paradigms.learning.extractors.agglomerative.dividing import divide
from spacy_paradigms.learning.extractors.agglomerative.forms import Forms
from spacy_paradigms.learning.extractors.agglomerative.grouping import grow
from spacy_paradigms.learning.extractors.agglomerative.groups import Groups
from spacy_paradigms.learning.stemmers import gold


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


def test_a_prefix_of_one_form_is_inflection_and_a_prefix_of_all_is_not():
    stems, ends = invented_stems(600), ("en", "e", "st", "t", "te", "ten")
    verbs = tables(stems, *("{}" + end for end in ends), "ge{}t")
    derived = tables(stems[::4], *("be{}" + end for end in ends))
    assert share_found(verbs | derived) > 0.9

    table, stem = learn(set().union(*verbs, *derived)), stems[1]
    seen = table.analyze(f"ge{stem}t")[0]
    assert (seen.prefix, seen.stem, seen.suffix) == ("ge", stem, "t")
    assert "gezorbakt" in [its.form for its in table.inflect("zorbaken")]


def test_a_prefix_is_found_where_no_two_forms_differ_by_it_alone():
    stems = invented_stems(900)
    present = ("{}o", "{}is", "{}i", "{}ume", "{}ete", "{}un")
    past = ("{}sa", "{}ses", "{}se", "{}san")
    plain = tables(stems[1::3] + stems[2::3], *present, "{}same", "{}sate", *past)
    augmented = tables(stems[::3], *present, "{}same", "{}sate", *("é" + form for form in past))
    assert len(lexemes(set().union(*plain, *augmented)) & augmented) > 0.6 * len(augmented)


def test_roots_that_take_the_same_prefixes_are_not_endings():
    ends, others = ("en", "e", "st", "t", "te", "ten"), invented_stems(500)
    roots = [start + end for start in "sfhl" for end in ("ag", "eh", "etz", "uch", "all")]
    particles = ["", "ab", "an", "auf", "aus", "heraus", "zusammen", *invented_stems(20, seed=1)]
    chance = np.random.default_rng(0).random
    compounds = [
        first + root for first in particles for root in roots if not first or chance() < 0.4
    ]
    assert share_found(tables([*others, *compounds], *("{}" + end for end in ends))) > 0.95


@given(st.lists(st.text("ab", min_size=1, max_size=7), min_size=2, max_size=12, unique=True))
def test_a_root_is_no_longer_than_what_compounds_leave_of_a_stem(words):
    vocabulary = vocabulary_of(words, "xx")
    forms = vocabulary.forms
    a, b = np.triu_indices(len(forms), 1)
    read = Forms.of(vocabulary)
    stems = read.plain.common_prefix(a, b)
    for x, y, stem, root in zip(a, b, stems, Rhymes(read).root_length(a, b, stems), strict=True):
        rests = [(forms[x][n:], forms[y][n:]) for n in range(stem + 1)]
        drops = [n for n, two in enumerate(rests) if all(w in forms and len(w) > 2 for w in two)]
        assert 0 <= root <= stem - max(drops, default=0)


def test_a_far_rarer_word_does_not_count_as_the_expected_one():
    forms = Forms.of(vocabulary_of({"gemachen": 1, "gemacht": 5000, "machen": 9000}, "de"))
    prints = forms.plain.piece(np.arange(3), 0, forms.plain.lengths)
    assert Rhymes(forms).exist(prints, np.full(3, 8.0)).tolist() == [False, True, True]
    assert Rhymes(forms).exist(prints, np.zeros(3)).all()


@pytest.fixture
def swallowed():
    """Forms, their right groups, and the same with an adjective inside its noun."""
    stems = invented_stems(60)
    noun, adjective = ("", "a", "em", "om", "ami"), ("y", "a", "ego", "ej", "ym")
    truth = {stem + end: stem for stem in stems[:30] for end in noun}
    truth |= {stem + end: stem for stem in [*stems[30:], stems[0] + "ow"] for end in adjective}
    vocabulary = vocabulary_of(list(truth), "xx")
    right = np.unique([truth[form] for form in vocabulary.forms], return_inverse=True)[1]
    mixed = np.unique(np.maximum(right, 1), return_inverse=True)[1]
    assert mixed.max() == right.max() - 1
    return Forms.of(vocabulary), right, mixed


def test_an_adjective_is_divided_from_the_noun_that_swallowed_it(swallowed):
    forms, right, mixed = swallowed
    assert divide(Groups(forms, mixed)).of_form.tolist() == right.tolist()


def test_growing_divides_what_sure_links_have_mixed(swallowed):
    forms, right, mixed = swallowed
    first = np.unique(mixed, return_index=True)[1][mixed]
    graph = SimpleNamespace(forms=forms, a=np.arange(len(mixed)), b=first, p=np.ones(len(mixed)))
    no_merges = np.zeros(0, int), np.zeros(0, int), np.zeros(0)
    assert grow(graph, lambda groups: no_merges).of_form.tolist() == right.tolist()


def test_a_form_that_begins_differently_does_not_shorten_the_stem():
    vocabulary = vocabulary_of(["ablehnen", "ablehnt", "ablehnte", "abzulehnen"], "de")
    assert Groups(Forms.of(vocabulary), np.zeros(4, int)).stem.tolist() == [len("ablehn")]
    rows = settle(vocabulary, Lexemes.of(range(4), [0] * 4))
    spans = zip(vocabulary.forms, rows.start, rows.end, strict=True)
    assert [form[start:end] for form, start, end in spans] == [*["ablehn"] * 3, "abzulehn"]


def test_rhymes_tell_whether_a_partner_is_usual():
    stems = invented_stems(400)
    words = [*(stem + end for stem in stems for end in ("o", "atus")), stems[0] + "ator"]
    vocabulary = vocabulary_of(words, "xx")
    form, usual, odd = (vocabulary.forms.index(stems[0] + end) for end in ("o", "atus", "ator"))
    shares = Rhymes(Forms.of(vocabulary)).agreement(
        np.array([form, form]), np.array([usual, odd]), np.full(2, len(stems[0]))
    )
    assert shares[0] > 0.6 > 0.3 > shares[1]


@given(st.lists(st.text("abcá", min_size=1, max_size=6), min_size=1, unique=True))
def test_the_forms_that_begin_alike_are_counted(words):
    vocabulary = vocabulary_of(words, "xx")
    forms, plain = Forms.of(vocabulary), [form.replace("á", "a") for form in vocabulary.forms]
    for form, text in enumerate(plain):
        ends = np.arange(len(text) + 1)
        expected = [sum(other.startswith(text[:end]) for other in plain) for end in ends]
        assert forms.beginning_with(np.full(len(ends), form), ends).tolist() == [expected] * 2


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

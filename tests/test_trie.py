from collections import Counter, defaultdict
from itertools import combinations, product
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import ParadigmsError, Splits, learn
from spacy_paradigms.learning.extractors.trie import trie
from training.data import lexeme_list, vocabulary


def lexemes(forms, stems=(), **settings):
    words = vocabulary(dict.fromkeys(forms, 0), "xx")
    rows = [(words.forms.index(form), 0, len(stem)) for form, stem in stems]
    found = trie(words, Splits(*np.array(rows, np.int32).reshape(-1, 3).T), **settings)
    groups = defaultdict(set)
    for form, lexeme in zip(found.form, found.lexeme, strict=True):
        groups[lexeme].add(words.forms[form])
    return set(map(frozenset, groups.values()))


def naive_lexemes(forms, kappa):
    def entropy(*suffixes):
        cases = Counter(tuple(suffix in here for suffix in suffixes) for here in nodes.values())
        return -sum(n / len(nodes) * log2(n / len(nodes)) for n in cases.values())

    nodes = defaultdict(set)
    for form in forms:
        for end in range(2, len(form) + 1):
            nodes[form[:end]].add(form[end:])
    count = Counter(suffix for here in nodes.values() for suffix in here)
    lexeme = {form: frozenset([form]) for form in forms}
    for stem, here in nodes.items():
        for a, b in combinations([suffix for suffix in here if count[suffix] > 1], 2):
            attract = sum({a, b} <= s for s in nodes.values()) * len(nodes) > count[a] * count[b]
            if attract and entropy(a) + entropy(b) - entropy(a, b) >= kappa:
                joined = lexeme[stem + a] | lexeme[stem + b]
                lexeme.update(dict.fromkeys(joined, joined))
    return set(lexeme.values())


@given(
    st.sets(st.text("abc", min_size=1, max_size=5), min_size=10, max_size=60),
    st.sampled_from([0.003, 0.03, 0.1]),
)
def test_equals_the_definition(forms, kappa):
    assert lexemes(forms, kappa=kappa) == naive_lexemes(forms, kappa)


def test_parts_two_lexemes_under_one_stem():
    stems = list(map("".join, np.random.default_rng(0).choice(list("bcdfghklnprsvz"), (120, 5))))
    nouns = [{stem + suffix for suffix in ("a", "as", "am")} for stem in stems[:63]]
    verbs = [{stem + suffix for suffix in ("o", "it", "unt")} for stem in stems[57:]]
    assert lexemes(set().union(*nouns, *verbs), kappa=0.05) == set(map(frozenset, nouns + verbs))


def test_kappa_decides_how_much_is_grouped(verbs):
    assert len(lexemes(verbs)) == len(lexemes(verbs, kappa=0.01)) == 4
    assert len(lexemes(verbs, kappa=1)) == len(verbs)


def test_a_stemmers_splits_are_a_start(verbs):
    found = lexemes([*verbs, "walker"], [("walker", "walk"), ("walks", "walk")])
    assert {"walk", "walks", "walked", "walking", "walker"} in found


def test_a_form_with_two_stems_does_not_join_their_lexemes():
    stems = [("axes", "ax"), ("axes", "axe"), ("ax", "ax"), ("axe", "axe")]
    assert not any({"ax", "axe"} <= found for found in lexemes(["ax", "axe", "axes"], stems))


def test_learns_a_table(verbs):
    table = learn(verbs, extractor="trie")
    assert [table.analyze(verb)[0].stem for verb in verbs] == [verb[:4] for verb in verbs]


@pytest.mark.parametrize("words", [["a"], ["walk"], ["and", "but", "or"], ["我", "你好", "学生"]])
def test_words_without_inflection_stay_apart(words):
    assert lexemes(words) == {frozenset([word]) for word in words}


def test_stems_with_thousands_of_suffixes():
    suffixes = ["".join(letters) for letters in product("abcdefghijklm", repeat=3)]
    found = lexemes([stem + suffix for stem in ("walk", "jump") for suffix in suffixes])
    assert all(len({form[:4] for form in lexeme}) == 1 for lexeme in found)
    assert sum(map(len, found)) == 2 * len(suffixes)


@pytest.mark.parametrize("kappa", [0, -1, 2, float("nan"), "auto", True])
def test_a_bad_kappa_is_named(verbs, kappa):
    with pytest.raises(ParadigmsError, match="'kappa' of the extractor 'trie'"):
        learn(verbs, extractor={"name": "trie", "kappa": kappa})


@pytest.mark.parametrize(("name", "slides"), [("fi", 0.891), ("de", 0.874)])
def test_reaches_the_slides_figures(data, name, slides):
    gold = lexeme_list(data, name)
    found = trie(gold.vocabulary, Splits(*np.zeros((3, 0), np.int32)))
    assert gold.lexeme_scores(found)[2] > slides

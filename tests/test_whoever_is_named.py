"""A named plugin decides the table, and no built-in stage overrules it."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from spacy_paradigms import Lexemes, Splits, add_plugin, hookimpl, learn
from spacy_paradigms.core.records import Given, Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.evaluation.scores import pair_scores
from spacy_paradigms.learning import clustering, learn_table, registry
from spacy_paradigms.learning.clustering.tree import branches, first_leaves, nearest_branch

STEMS = ["".join(letters) for letters in product("bdfklmn", "aeiou", "prstvz")]
CLASSES = ["a b c d e f", "a b g h i j", "k l m n o p q r"]


def offer(kind, function):
    hook = hookimpl(lambda self, register: register("mine", function))
    add_plugin(type(kind, (), {f"paradigms_register_{kind}s": hook}))
    return "mine"


@pytest.fixture(autouse=True)
def no_added_plugins(monkeypatch):
    monkeypatch.setattr(registry, "_added", {})


def by_opening(vocabulary, splits):
    _, lexeme = np.unique([form[:3] for form in vocabulary.forms], return_inverse=True)
    return Lexemes.of(range(len(lexeme)), lexeme, 0, 3)


def paradigms(endings, **settings):
    """The label of each stem, from each stem's endings."""
    words = [stem + end for stem, ends in endings.items() for end in ends]
    table = learn(words, extractor=offer("extractor", by_opening), **settings)
    return [table.paradigm_of(stem + ends[0]) for stem, ends in endings.items()]


@pytest.fixture(scope="module")
def gappy():
    chance = Random(0).random
    return {
        stem: [end for end in CLASSES[i % 3].split() if chance() > 0.15]
        for i, stem in enumerate(STEMS)
    }


@pytest.fixture(params=["all in the tree", "most left out", "numeric"])
def cut(request, monkeypatch):
    if request.param == "most left out":
        monkeypatch.setattr(clustering, "CORE", 12)
    return 5 if request.param == "numeric" else "auto"


@pytest.mark.parametrize("value", [0, 1])
def test_a_constant_distance_gives_one_paradigm(gappy, cut, value):
    constant = offer("distance", lambda _: lambda a, b: np.full((a.shape[0], b.shape[0]), value))
    assert len(set(paradigms(gappy, distance=constant, cut=cut))) == 1


def test_a_distance_that_looks_at_one_affix_gives_two(gappy, cut):
    def takes_b(vectors, *, affixes):
        column = [affixes.index(("", "b"))]
        return lambda a, b: abs(a[:, column].toarray() - b[:, column].toarray().T)

    found = paradigms(gappy, distance=offer("distance", takes_b), cut=cut)
    assert pair_scores(["b" in ends for ends in gappy.values()], found) == (1, 1)


def test_noise_scores_far_under_morph_stat(gappy):
    def noise(vectors, *, seed):
        place = np.random.default_rng(seed).random(vectors.shape[1]) * 1000
        return lambda a, b: abs(np.subtract.outer(a @ place % 1, b @ place % 1))

    gold = np.arange(len(gappy)) % 3
    assert pair_scores(gold, paradigms(gappy, distance="morph_stat"))[0] > 0.95
    assert pair_scores(gold, paradigms(gappy, distance=offer("distance", noise)))[0] < 0.5


@pytest.mark.parametrize("distance", ["hamming", "likelihood", {"name": "likelihood"}])
def test_single_link_follows_a_chain_and_complete_link_breaks_it(distance):
    starts = [*range(8), 9]
    chain = {
        stem: "abcdefghijklmnopq"[at : at + 8] for stem, at in zip(STEMS, starts, strict=False)
    }

    def sizes(linkage):
        return sorted(Counter(paradigms(chain, distance=distance, linkage=linkage, cut=2)).values())

    assert sizes("single") == [1, 8]
    assert sizes("complete") == [4, 5]


def test_stems_at_distance_zero_share_a_paradigm_along_a_chain():
    endings = {"bap": "ab", "bar": "abcd", "bas": "cd", "dap": "xy"}  # yule: a subset is at zero
    first, *others, apart = paradigms(endings, distance="yule", linkage="complete", cut=4)
    assert others == [first, first] and apart != first


@pytest.mark.parametrize(("linkage", "joins"), [("single", 0), ("average", 0), ("complete", 2)])
def test_a_stem_left_out_joins_the_nearest_branch_by_the_linkage(linkage, joins):
    tree, kept = np.array([[0, 1, 1, 2], [2, 3, 9, 3]], float), np.array([True, False])
    to_leaves, weights = np.array([[1.0], [9.0], [4.0]]), np.array([3, 1, 1])
    leaf = nearest_branch(
        to_leaves, weights, first_leaves(tree)[kept], registry.select("linkage", linkage)
    )
    assert branches(tree, kept)[leaf] == branches(tree, kept)[joins]


def test_a_distance_gets_the_affixes_and_counts_of_its_vectors():
    seen = {}

    def spy(vectors, *, affixes, counts):
        for row, count in zip(vectors.toarray(), counts, strict=True):
            seen[frozenset(affixes[column] for column in np.flatnonzero(row))] = round(count)
        return registry.select("distance", "hamming")(vectors)

    words = {"cats": 3, "cat": 4, "hoping": 10, "hoped": 20}
    learn(words, extractor=offer("extractor", by_opening), distance=offer("distance", spy))
    assert seen == {frozenset({("", ""), ("", "s")}): 7, frozenset({("", "ing"), ("", "ed")}): 30}


def test_the_default_distance_may_be_given_as_a_mapping(gappy):
    assert paradigms(gappy, distance={"name": "likelihood"}) == paradigms(gappy)


@pytest.fixture(scope="module")
def text():
    """Verbs, rare lone forms, a name among small letters, and endings after an apostrophe."""
    counts = {stem + "al" + end: 9 for stem in STEMS[:60] for end in ("", "s", "ed", "ing")}
    counts |= {stem + "aling": 1 for stem in STEMS[60:70]}
    counts |= {f"{stem.title()}ara'{end}": 5 for stem in STEMS[70:90] for end in ("da", "ya")}
    return counts | {"bank": 9, "banked": 9, "banking": 9, "Banks": 9}


@pytest.mark.parametrize("extractor", ["agglomerative", "trie", "stems"])
@pytest.mark.parametrize("stem_length", [lambda form: 2, len])
def test_a_stemmers_splits_reach_the_table(text, extractor, stem_length):
    def stemmer(vocabulary):
        return Splits.of((i, 0, stem_length(form)) for i, form in enumerate(vocabulary.forms))

    table = learn(text, stemmer=offer("stemmer", stemmer), extractor=extractor)
    assert {word: table.analyze(word)[0].stem for word in text} == {
        word: word[: stem_length(word)] for word in text
    }


def groups(table, words):
    return [table.analyze(word)[0].lexeme for word in words]


def test_an_extractors_lexemes_reach_the_table(text):
    table = learn(text, extractor=offer("extractor", by_opening))
    assert pair_scores([word[:3].lower() for word in text], groups(table, text)) == (1, 1)


def verbs_with_lemmas(*more):
    forms = sorted(stem + "al" + end for stem in STEMS[:60] for end in ("", "s", "ed", "ing"))
    given = [Given(form, lemma=form[:5]) for form in forms[: 4 * 30]]
    return Vocabulary(forms, np.full(len(forms), 9), given=sorted([*given, *more]))


def test_only_the_inputs_splits_win_over_a_stemmers():
    def stemmer(vocabulary):
        return Splits.of((i, 0, 2) for i in range(len(vocabulary.forms)))

    vocabulary = verbs_with_lemmas(Given("dusaling", 0, 4))
    table = learn_table(vocabulary, Settings(stemmer=offer("stemmer", stemmer)))
    stems = {form: table.analyze(form)[0].stem for form in vocabulary.forms}
    assert stems == {form: form[:2] for form in stems} | {"dusaling": "dusa"}


def test_lemmas_of_other_words_do_not_regroup_an_extractors_lexemes():
    def halves(vocabulary, splits):
        names = [form[:3] + str(len(form) > 6) for form in vocabulary.forms]
        return Lexemes.of(range(len(names)), np.unique(names, return_inverse=True)[1])

    vocabulary = verbs_with_lemmas()
    table = learn_table(vocabulary, Settings(extractor=offer("extractor", halves)))
    untold = vocabulary.forms[4 * 30 :]
    assert len(set(groups(table, untold))) == len(untold) / 2
    assert len(set(groups(table, vocabulary.forms[:4]))) == 1

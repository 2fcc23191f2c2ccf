"""What a few given lemmas teach about the other words."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Given, Lexemes
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import Tally
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.evidence import regrouped, settle
from spacy_paradigms.learning.lemmas import infer_lemmas
from spacy_paradigms.learning.lemmas.likeness import lemma_likeness
from spacy_paradigms.learning.network import load_weights

LETTERS = ("bdfgklmpsv", "aeiou", "rlnmcz", "aeiou", "tdcnrv")
STEMS = sorted(map("".join, Random(0).sample(list(product(*LETTERS)), 90)), key=lambda s: s[1:])
TAUGHT, NEW = STEMS[:60], STEMS[60:]
ADJECTIVE = ("o", "a", "os", "as")


def vocabulary(lemmas):
    tally = Tally("xx")
    for stem, end in product(STEMS, (*ADJECTIVE, "amente")):
        tally.add(stem + end, 20 if end == "o" else 10, lemma=lemmas.get(stem + end, ""))
    return tally.vocabulary()


@pytest.fixture(scope="module")
def taught():
    lemmas = {stem + end: stem + "o" for stem, end in product(TAUGHT, ADJECTIVE)}
    return vocabulary(lemmas | {stem + "amente": stem + "amente" for stem in TAUGHT})


def mended(words, name):
    """The forms under each inferred lemma, after an extractor has grouped them by `name`."""
    lexeme = np.unique([name(form) for form in words.forms], return_inverse=True)[1]
    lexemes = settle(words, Lexemes.of(range(len(lexeme)), lexeme, score=0.8))
    inflects = np.bincount(lexemes.lexeme) > 1
    lexicon = infer_lemmas(Lexicon.of(words, lexemes, inflects - 1), load_weights())
    rows, lemmas = lexicon.rows, lexicon.lemmas
    assert len(set(lemmas.values())) == len(lemmas)
    return {
        lemma: {words.forms[form] for form in rows.form[rows.lexeme == its]}
        for its, lemma in lemmas.items()
    }


def test_halves_with_one_lemma_become_one_lexeme(taught):
    def by_number(form):
        return form if form.endswith("e") else form[:5] + "s" * form.endswith("s")

    found = mended(taught, by_number)
    assert all(found[stem + "o"] == {stem + end for end in ADJECTIVE} for stem in NEW)


def test_a_form_leaves_a_lexeme_whose_lemma_its_ending_never_has(taught):
    found = mended(taught, lambda form: form[:5])
    assert all(found[stem + "amente"] == {stem + "amente"} for stem in NEW)
    assert all(found[stem + "o"] == {stem + end for end in ADJECTIVE} for stem in NEW)


def test_a_table_inflects_the_mended_lexemes(taught):
    table, stem = learn_table(taught, Settings()), NEW[0]
    assert table.analyze(stem + "amente")[0].base_form == stem + "amente"
    assert {its.form for its in table.inflect(stem + "as")} == {stem + end for end in ADJECTIVE}


def test_a_form_corrected_to_itself_draws_no_others_after_it(taught):
    stem = NEW[0]
    said = Given(stem + "o", lemma=stem + "o", corrected=True)
    table = learn_table(replace(taught, given=sorted([*taught.given, said])), Settings())
    assert table.analyze(stem + "a")[0].lexeme != table.analyze(stem + "o")[0].lexeme


@pytest.mark.parametrize("seed", range(8))
def test_inferred_lemmas_overrule_nothing_that_is_given(seed):
    random, tally, named, lemmas = Random(seed), Tally("xx"), {}, {}
    for stem in STEMS:
        kind = random.choice(["lemma", "lemma", "one id", "two ids", "plain"])
        for end in random.sample([*ADJECTIVE, "amente"], random.randint(1, 5)):
            form, said = stem + end, {}
            if kind == "lemma":
                said["lemma"] = lemmas[form] = form if end == "amente" else stem + "o"
            elif kind != "plain":
                said["lexeme"] = named[form] = stem + "s" * (kind == "two ids" and end[-1] == "s")
            tally.add(form, random.randint(1, 30), **said)
    table = learn_table(tally.vocabulary(), Settings())
    assert {form: table.analyze(form)[0].base_form for form in lemmas} == lemmas
    pairs = {(name, table.analyze(form)[0].lexeme) for form, name in named.items()}
    assert len(pairs) == len(set(named.values())) == len({lexeme for _, lexeme in pairs})


def test_only_the_lexemes_that_change_are_split_anew():
    words = vocabulary({})
    names = [form[:5] + form[5] * (form[:5] == STEMS[0]) for form in words.forms]
    lexeme = np.unique(names, return_inverse=True)[1]
    odd = settle(words, Lexemes.of(range(len(lexeme)), lexeme, start=0, end=3))
    whole = np.unique([form[:5] for form in words.forms], return_inverse=True)[1]
    ends = regrouped(words, odd, whole).end
    assert ends.tolist() == [5 if form[:5] == STEMS[0] else 3 for form in words.forms]


def test_rare_names_keep_their_capital_though_no_given_lemma_has_one():
    tally, words = Tally("xx"), ["".join(its) for its in product("bcdfghjklmnp", "aeiou", repeat=2)]
    for rank, word in enumerate(f"{word}{last}" for word in words for last in "rstx"):
        tally.add_folded(word, 10**8 // (rank + 1))
    for place, word in enumerate(words[::4]):
        tally.add((word if place % 20 else word.title()) + "r", 1, lemma=word + "r")
    table = learn_table(tally.vocabulary(), Settings(extractor="stems"))
    common, rare = words[0].title() + "s", words[-1].title() + "x"
    assert table.analyze(common)[0].base_form == common.lower()
    assert table.analyze(rare)[0].base_form == rare


@pytest.mark.parametrize("lemmas", [3, 19, 20])
def test_a_few_lemmas_mend_lexemes_as_many_do(lemmas):
    words = vocabulary({s + end: s + "o" for s, end in product(TAUGHT[:lemmas], ADJECTIVE)})
    found = mended(
        words, lambda form: form if form.endswith("e") else form[:5] + "s" * (form[-1] == "s")
    )
    assert all(found[stem + "o"] >= {stem + end for end in ADJECTIVE} for stem in NEW)


def test_a_few_lemmas_make_up_none_for_a_name():
    tally, names = Tally("xx"), [stem.title() + "ulas" for stem in NEW]
    for stem, end in product(STEMS, ADJECTIVE):
        tally.add(stem + end, 10, lemma=stem + "o" if stem in TAUGHT[:3] else "")
    for name in names:
        tally.add(name, 2)
    table = learn_table(tally.vocabulary(), Settings())
    assert [table.analyze(name)[0].base_form for name in names] == names


def test_the_relatives_of_a_word_tell_whether_it_is_a_lemma():
    tally, endings = Tally("xx"), (("", "ow", "owi"), ("", "o", "u"))  # as `kot`, and as `miejsc`
    for place, stem in enumerate(STEMS):
        for end in endings[place % 2]:
            tally.add(stem + end, 5, stem=stem, suffix=end)
    words = tally.vocabulary()
    lexicon = Lexicon.of(words, settle(words, Lexemes.of([0], [0])), np.zeros(len(STEMS), int))
    bare = np.array([words.forms.index(stem) for stem in STEMS])
    likeness = lemma_likeness(lexicon, bare[:60], np.arange(60) % 2 == 0)[bare[60:]]
    assert likeness[::2].min() > likeness[1::2].max()


def test_lexemes_that_may_not_be_regrouped_only_get_lemmas(taught):
    lexeme = np.unique([form[:5] for form in taught.forms], return_inverse=True)[1]
    rows = settle(taught, Lexemes.of(range(len(lexeme)), lexeme))
    before = Lexicon.of(taught, rows, (np.bincount(rows.lexeme) > 1) - 1)
    after = infer_lemmas(before, load_weights(), may_regroup=False)
    assert after.rows is before.rows
    assert after.paradigm_of is before.paradigm_of
    assert set(after.lemmas.values()) == {stem + "o" for stem in NEW}


def test_the_forms_grouped_with_a_given_one_teach_their_endings_too():
    tally, said = Tally("xx"), {stem + "a": stem + "ir" for stem in TAUGHT}
    for stem, end in [*product(TAUGHT, ("a", "emos", "en")), *product(NEW, ("emos", "en"))]:
        tally.add(stem + end, 10, lemma=said.get(stem + end, ""))
    found = mended(tally.vocabulary(), lambda form: form[:5])
    assert all(found[stem + "ir"] == {stem + "emos", stem + "en"} for stem in NEW)


def test_a_rare_lone_form_has_its_split_though_a_lemma_is_given():
    tally, lone = Tally("xx"), "zuzujamos"
    for stem, end in product(STEMS, ("ar", "amos", "ando")):
        tally.add(stem + end, 10, lemma=stem + "ar" if stem == STEMS[0] else "")
    tally.add(lone, 1)
    found = learn_table(tally.vocabulary(), Settings()).analyze(lone)[0]
    assert found.paradigm and found.suffix.endswith("mos")


def test_an_inferred_lemma_scores_higher_the_more_lemmas_show_its_like():
    def score(lemmas):
        words = vocabulary({s + end: s + "a" for s, end in product(TAUGHT[:lemmas], ADJECTIVE)})
        return learn_table(words, Settings()).analyze(NEW[0] + "os")[0].score

    assert score(1) + 0.05 < score(10) < score(60)

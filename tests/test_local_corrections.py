"""What a correction changes, what it leaves alone, and what outlasts learning again."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import is_valid_linkage

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Lexemes
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.learning.base_forms import choose_base_forms
from spacy_paradigms.learning.guesser import learn_guesser
from spacy_paradigms.learning.relearning import learn_again, relearn
from spacy_paradigms.table.compiling import compile_table
from spacy_paradigms.table.corrections import correct, correction
from spacy_paradigms.table.naming import rename

NOUN, VERB, NAME = ("o", "os", "ou", "on"), ("i", "is", "ume", "ete"), ("u", "us", "ui")
STEMS = ["".join(its) for its in product("cfhmnstvz", "aeiou", "cdgnp", "aeiou", "dlrv")]
STEMS = Random(0).sample(STEMS, 50)
NOUNS, VERBS = ["barf", "delf", *STEMS[:22]], ["barm", "delm", "gelm", *STEMS[22:44]]
NAMES = ["bart", "belt", *STEMS[44:48]]
# Each lexeme's paradigm, its stem, and the count of each suffix.
LEXEMES = [
    *((0, stem, dict(zip(NOUN, (9, 5, 4, 3), strict=True))) for stem in NOUNS),
    *((1, stem, dict(zip(VERB, (9, 5, 4, 3), strict=True))) for stem in VERBS),
    *((2, stem + "o", dict(zip(NAME, (9, 5, 4), strict=True))) for stem in NAMES),
    (0, "rar", {"ou": 2, "on": 1}),
    (2, "jum", {"s": 900, "ta": 7, "tu": 2}),
    (-1, "kai", {"": 999}),
    (-1, "ipe", {"": 50}),
    (1, "id", {"i": 20, "ume": 10}),
]
COUNTS = {stem + end: n for _, stem, ends in LEXEMES for end, n in ends.items()}
FORMS = sorted(COUNTS)


def made_table():
    """A table that no change to the learner can move."""
    rows = sorted(
        (FORMS.index(stem + end), lexeme, 0, len(stem))
        for lexeme, (_, stem, ends) in enumerate(LEXEMES)
        for end in ends
    )
    paradigms = np.array([paradigm for paradigm, *_ in LEXEMES])
    lexicon = Lexicon.of(vocabulary_of(COUNTS), Lexemes.of(*zip(*rows, strict=True)), paradigms)
    tree = np.array([[0, 2, 0.4, 2], [1, 3, 0.9, 3]])
    lexicon = replace(lexicon, labels=["noun", "verb", "name"], tree=tree)
    return compile_table(learn_guesser(choose_base_forms(lexicon)), Settings())


TABLE = made_table()


def corrected(word, table=TABLE, **said):
    return correct(table, [correction(table, word, **said)])


def shown(table):
    found = {}
    for form, analysis, *_ in table.entries():
        found.setdefault(form, []).append((*analysis[:4], analysis.paradigm))
    return found


def changed(table, old=TABLE):
    before = shown(old)
    return {form for form, now in shown(table).items() if now != before.get(form)}


def bases(table, words):
    return [table.analyze(word)[0].base_form for word in words.split()]


def mates(table, word):
    return {its.form for its in table.inflect(word) if its.attested}


def test_a_lemma_teaches_its_paradigm_and_no_other():
    table = corrected("barfou", lemma="barfos")
    assert bases(table, "barfo delfon rarou") == ["barfos", "delfos", "raros"]
    assert changed(table) == {f for f in FORMS if TABLE.paradigm_of(f) == "noun"}
    assert [e.form for e in table.entries() if e.source != "learned"] == ["barfou"]


def test_an_exception_does_not_undo_what_was_taught():
    taught = corrected("barfou", lemma="barfos")
    table = corrected("delfou", taught, lemma="delfo")
    assert changed(table, taught) == {"delf" + end for end in NOUN}


def test_a_lemma_leaves_a_frequent_look_alike_behind():
    table = corrected("jumta", lemma="jumts")
    assert changed(table) == {"jumta", "jumtu"}
    for its in table, relearn(table):
        assert bases(its, "jumta jumtu jums") == ["jumts", "jumts", "jums"]


def test_a_form_that_is_its_own_lemma_leaves_its_lexeme():
    table = corrected("barfon", lemma="barfon")
    assert changed(table) == mates(table, "barfon") == {"barfon"}
    assert mates(relearn(table), "barfon") == {"barfon"}


def test_a_confirmed_base_form_keeps_its_lexeme():
    table = corrected("delfo", lemma="delfo")
    assert changed(table) == {"rarou", "raron"}  # which lack their `-o`
    assert mates(relearn(table), "delfo") == mates(TABLE, "delfo")


def test_an_irregular_form_moves_alone():
    table = corrected("idume", lemma="barmi")
    assert changed(table) == {"idume"} and "idume" in mates(table, "barmi")


@pytest.mark.parametrize("lemma", ["", "gelmi"])
def test_two_lexemes_are_joined_for_good(lemma):
    table = corrected("gelmi", lemma=lemma) if lemma else TABLE
    table = corrected("idume", table, join="gelmete")
    assert changed(table) == {"idi", "idume"}
    for its in table, relearn(table):
        assert mates(its, "idi") == {"idi", "idume", *mates(TABLE, "gelmi")}


def test_a_form_leaves_before_its_lexeme_joins_another():
    both = [correction(TABLE, "idume", join="gelmi"), correction(TABLE, "idi", lemma="ipe")]
    assert bases(correct(TABLE, both), "idume idi") == ["gelmi", "ipe"]


def test_a_word_that_does_not_inflect():
    table = corrected("barfo", inflects=False)
    for its in table, relearn(table):
        assert shown(its)["barfo"] == [("", "barfo", "", "barfo", "")]
        assert "barfo" not in bases(its, "barfos barfou barfon")


def test_a_split_teaches_the_stems_that_end_alike():
    table = corrected("bartous", suffix="ous")
    assert changed(table) == {stem + "o" + end for stem in NAMES for end in NAME}
    assert table.analyze("beltoui")[0][:3] == ("", "belt", "oui")


def test_a_split_that_the_other_forms_cannot_take_teaches_its_affix():
    table = corrected("barmume", stem="barmu")
    assert changed(table) == {stem + "ume" for stem in [*VERBS, "id"]}


def test_a_new_form_is_added():
    table = corrected("Aaron", lemma="Aaron")
    assert changed(table) == {"Aaron"} and len(table) == len(TABLE) + 1


def test_a_name_that_exists_merges_two_paradigms():
    table = rename(rename(TABLE, "noun", "1st  declension"), "bartou", "1st declension")
    assert list(table.paradigms) == ["1st declension", "verb"] and is_valid_linkage(table.tree)
    assert table.paradigm_of("zumzarou") == "1st declension"  # a guess
    assert changed(table) == {f for f in FORMS if TABLE.paradigm_of(f) in ("noun", "name")}


def test_names_and_corrections_survive_more_text():
    table = rename(rename(TABLE, "noun", "nominal"), "name", "nominal")
    table = corrected("barfou", corrected("ipe", table, lemma="barmi"), lemma="barfos")
    table = corrected("delmi", table, paradigm="nominal")
    more = COUNTS | {stem + end: 3 for stem in STEMS[48:] for end in NOUN}
    for _ in range(2):
        table = learn_again(vocabulary_of(more), Settings(), Table.from_bytes(table.to_bytes()))
        assert bases(table, f"ipe barfo {STEMS[-1]}ou") == ["barmi", "barfos", STEMS[-1] + "os"]
        new = [STEMS[-1] + end for end in NOUN]
        assert len({table.analyze(form)[0].lexeme for form in new}) == 1
        labels = set(map(table.paradigm_of, [*new, NAMES[-1] + "ous", "delmis"]))
        assert labels == {"nominal"} != {table.paradigm_of(VERBS[-1] + "i")}


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"join": "nonesuch"}, "not in the table"),
        ({"join": "kai", "lemma": "kai"}, "contradict"),
        ({"inflects": False, "paradigm": "noun"}, "contradict"),
    ],
)
def test_a_bad_correction_is_refused(said, cause):
    with pytest.raises(ParadigmsError, match=cause):
        corrected("barfo", **said)


@pytest.mark.parametrize(("label", "name"), [("kai", "x"), ("nonesuch", "x"), ("noun", " - ")])
def test_a_bad_name_is_refused(label, name):
    with pytest.raises(ParadigmsError):
        rename(TABLE, label, name)


FEW = [form for form in FORMS if form.startswith(("bar", "jum", "id", "ipe", "kai", "rar"))]
WORDS = st.sampled_from([*FEW, "barf", "raros", "jumts"])
SAID = st.one_of(
    st.fixed_dictionaries({"lemma": WORDS}),
    st.fixed_dictionaries({"join": st.sampled_from(FEW)}),
    st.fixed_dictionaries({"paradigm": st.sampled_from(["noun", "verb"])}),
    st.fixed_dictionaries({"stem": st.integers(1, 6)}),
    st.just({"inflects": False}),
)


@settings(max_examples=60)
@given(st.lists(st.tuples(WORDS, SAID), min_size=1, max_size=5))
def test_a_correction_holds_and_changes_only_what_it_names_or_teaches(steps):
    table, lemmas = TABLE, {}
    for word, said in steps:
        said = {**said, "stem": word[: said["stem"]]} if "stem" in said else said
        old, table = table, corrected(word, table, **said)
        (analysis,) = table.analyze(word)
        now = {"lemma": analysis.base_form, "stem": analysis.stem, "paradigm": analysis.paradigm}
        now |= {"inflects": bool(analysis.paradigm), "join": said.get("join")}
        assert said.items() <= now.items()
        assert said.get("join", word) in mates(table, word)

        names = {word, said.get("lemma", word), said.get("join", word)}
        before = {e.form: e.analysis for e in old.entries()}
        lexemes = {its.lexeme for name in names for its in old.analyze(name)}
        named = {f for f, a in before.items() if a.lexeme in lexemes or a.base_form in names}
        for form in changed(table, old) - named - {word}:
            was, new = before[form], table.analyze(form)[0]
            assert was.paradigm == new.paradigm == analysis.paradigm != ""
            assert mates(table, form) == mates(old, form)
            assert was[:3] == new[:3] if "lemma" in said else "stem" in said and was[3] == new[3]

        if "join" in said:
            lemmas = {form: its for form, its in lemmas.items() if form not in named}
        elif "stem" not in said and "paradigm" not in said:
            lemmas[word] = analysis.base_form
        assert bases(table, " ".join(lemmas)) == list(lemmas.values())
        assert shown(corrected(word, table, **said)) == shown(table)
        assert len(table.tree) == len(table.paradigms) - 1
    assert compile_table(table.lexicon(), table.settings).to_bytes() == table.to_bytes()
    if len(steps) > 3:
        assert bases(relearn(table), " ".join(lemmas)) == list(lemmas.values())

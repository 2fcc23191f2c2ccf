"""Putting a word into a cell."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import ParadigmsError, Table, learn
from spacy_paradigms.table.generation.actions import actions_between, letters_of, spelled
from spacy_paradigms.table.sounds import vowels_of

from .test_cells import declined, learned

NOUNS = {
    "Reise": ("Fem", "Reisen", "Reisen"),
    "Frage": ("Fem", "Fragen", "Fragen"),
    "Blume": ("Fem", "Blumen", "Blumen"),
    "Land": ("Neut", "Länder", "Ländern"),
    "Band": ("Neut", "Bänder", "Bändern"),
    "Fach": ("Neut", "Fächer", "Fächern"),
}


@pytest.fixture(scope="module")
def german():
    rows = [
        (noun, form, f"Case={case}|Gender={gender}|Number={number}", "NOUN")
        for noun, (gender, plural, dative) in NOUNS.items()
        for form, (number, case) in zip(
            (noun, noun, plural, dative), product(("Sing", "Plur"), ("Nom", "Dat")), strict=True
        )
    ]
    for stem in ("reis", "frag", "mach", "kauf"):
        rows += [
            (f"{stem}en", f"{stem}en", "VerbForm=Inf", "VERB"),
            (f"{stem}en", f"ge{stem}t", "VerbForm=Part", "VERB"),
            (f"{stem}en", f"{stem}t", "Number=Sing|Person=3", "VERB"),
        ]
    return learned(
        [*rows, ("sein", "gewesen", "VerbForm=Part", "VERB"), ("und", "und", "", "CCONJ")]
    )


def forms(inflections):
    return [inflection.form for inflection in inflections]


@pytest.mark.parametrize(
    ("base", "features", "form"),
    [
        ("Reise", "Case=Dat|Number=Plur", "Reisen"),
        ("sein", "VerbForm=Part", "gewesen"),  # stated, however irregular
        ("Tasche", "Case=Dat|Number=Plur", "Taschen"),
        ("Pfand", "Number=Plur|Case=Dat", "Pfändern"),
        ("Pfand", "pl dat", "Pfändern"),
        ("spielen", "VerbForm=Part", "gespielt"),
    ],
)
def test_generating(german, base, features, form):
    assert forms(german.generate(base, features)) == [form]


def test_a_generated_form_says_what_it_is(german):
    (seen,), (new,) = (german.generate(verb, "VerbForm=Part") for verb in ("kaufen", "spielen"))
    assert seen == ("gekauft", "ge", "kauf", "t", 0, True)
    assert new == ("gespielt", "ge", "spiel", "t", 0, False)
    assert (new.pos, new.features) == ("VERB", "VerbForm=Part")


def test_partial_features_give_each_cell_with_the_words_own_gender(german):
    found = {form.form: form.features for form in german.generate("Pfand", "Number=Plur")}
    assert found == {
        "Pfänder": "Case=Nom|Gender=Neut|Number=Plur",
        "Pfändern": "Case=Dat|Gender=Neut|Number=Plur",
    }


def test_the_plainest_cell_comes_first(german):
    assert forms(german.generate("Land", "Number=Plur")) == ["Länder", "Ländern"]


def test_inflecting_starts_from_any_form_and_keeps_its_other_features(german):
    assert forms(german.inflect("Ländern", features="Number=Sing")) == ["Land"]
    assert german.inflect("Ländern", features="Number=Sing")[0].features.startswith("Case=Dat")
    assert german.inflect("Länder", features="Number=Sing")[0].features.startswith("Case=Nom")


def test_the_features_choose_between_homographs(german):
    assert forms(german.inflect("Reisen", features="Case=Nom|Number=Sing")) == ["Reise"]
    assert forms(german.inflect("Reisen", features="VerbForm=Part")) == ["gereist"]


@pytest.mark.parametrize(("pos", "base"), [("NOUN", "Reise"), ("N", "Reise"), ("verb", "reisen")])
def test_a_part_of_speech_chooses_between_homographs(german, pos, base):
    best, other = german.analyze("Reisen", pos=pos)
    assert best.base_form == base
    assert {best.pos, other.pos} == {"NOUN", "VERB"}
    assert german.analyze("Reisen", pos="INTJ") == german.analyze("Reisen")


def test_features_that_were_never_seen_together():
    numbers = {"SG": "", "PL": "kuna"}
    cases = {"NOM": "", "ACC": "ta", "GEN": "p", "LOC": "pi", "ABL": "manta", "BEN": "paq"}
    cells = {f"N;{c};{n}": numbers[n] + cases[c] for n in numbers for c in cases}
    del cells["N;ABL;PL"]
    table = learned(declined("wasi runa llaqta mayu urqu warmi sara allqu", cells))
    for noun in ("wasi", "misi"):
        (form,) = table.generate(noun, "PL;ABL")
        assert (form.form, form.features) == (noun + "kunamanta", "N;ABL;PL")


def test_an_unknown_feature_is_an_error_that_lists_the_known_ones(german):
    with pytest.raises(ParadigmsError, match=r"'Case=Dative'.* NOUN, .*Case=Nom, Case=Dat, "):
        german.generate("Reise", "Case=Dative")


def test_features_that_contradict_each_other_are_an_error(german):
    with pytest.raises(ParadigmsError, match="both Case=Nom and Case=Dat"):
        german.generate("Reise", "Case=Nom|Case=Dat")


def test_a_table_without_features_says_how_to_get_them(verbs):
    with pytest.raises(ParadigmsError, match=r"no features.*treebank"):
        learn(verbs).inflect("walks", features="Tense=Past")


@pytest.mark.parametrize("text", ["und", "", "3.14", "two words", "a" * 5000])
def test_what_cannot_inflect_has_no_forms(german, text):
    assert german.generate(text, "Number=Plur") == german.inflect(text, "Number=Plur") == []


@given(*[st.text("abäéς", min_size=1, max_size=9)] * 2)
def test_actions_spell_the_form(base, form):
    assert spelled(base, actions_between(letters_of(base), letters_of(form))) == form


def test_vowels_are_found_without_a_list():
    assert set(vowels_of(["banana", "nobel", "lemon", "melon", "salome", "base"])) == set("aeo")


@pytest.mark.parametrize(
    ("base", "features", "form"),
    [("harbour", "Number=Plur", "harbours"), ("go", "VerbForm=Ger", "going")],
)
def test_a_word_stated_in_one_cell_does_not_keep_that_form_in_another(base, features, form):
    table = Table.from_disk(Path(__file__).parent / "data" / "format-2" / "table.msgpack")
    assert forms(table.generate(base, features)) == [form]

"""Parts of speech and features: reading them, spreading them, and laying them out."""

import pickle

import numpy as np
import pytest

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import Tally
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.network import load_weights
from spacy_paradigms.table import Analysis, Table
from spacy_paradigms.table.features import cell_of, features_of, unimorph
from spacy_paradigms.table.grid import grids
from training.tables import tally_of

FEMININE = {
    "N;NOM;SG": "a",
    "N;GEN;SG": "ae",
    "N;ACC;SG": "am",
    "N;NOM;PL": "ae",
    "N;GEN;PL": "arum",
    "N;ACC;PL": "as",
}


def learned(rows, words=()):
    """A table from rows of lemma, form, features and perhaps a part of speech, and raw words."""
    tally = Tally("xx")
    for lemma, form, features, *pos in rows:
        tally.add(form, lemma=lemma, features=features, pos="".join(pos))
    for word in words:
        tally.add(word)
    return Table.from_bytes(learn_table(tally.vocabulary(), Settings()).to_bytes())


def declined(stems, endings=FEMININE):
    first = next(iter(endings.values()))
    return [
        (s + first, s + ending, cell) for s in stems.split() for cell, ending in endings.items()
    ]


@pytest.fixture(scope="module")
def latin():
    return learned(declined("ros port terr silv"))


def test_an_analysis_unpacks_without_its_tags_and_keeps_them():
    bare = Analysis("", "ros", "ae", "rosa", 0, "ros-a", 1.0)
    tagged = bare.tagged("NOUN", "Case=Gen")
    assert (bare.pos, bare.features) == ("", "")
    assert tagged == ("", "ros", "ae", "rosa", 0, "ros-a", 1.0)
    assert len({bare, tagged, bare.tagged("NOUN", "Case=Gen")}) == 2
    assert pickle.loads(pickle.dumps(tagged)) == tagged != bare
    assert tagged._replace(score=0.5).features == "Case=Gen"
    assert repr(tagged).endswith("score=1.0, pos='NOUN', features='Case=Gen')")


def test_an_affix_fills_several_cells(latin):
    forms = {form.form: form for form in latin.inflect("rosam")}
    assert len(latin.inflect("rosam")) == 5
    assert len(forms["rosae"]) == 6
    assert {reading.features for reading in forms["rosae"].readings} == {"N;GEN;SG", "N;NOM;PL"}
    assert forms["rosarum"].features == "N;GEN;PL"


def test_a_homograph_has_each_lexemes_own_features():
    table = learned(
        [
            ("Reise", "Reisen", "Number=Plur", "NOUN"),
            ("Reise", "Reise", "Number=Sing", "NOUN"),
            ("reisen", "reisen", "VerbForm=Inf", "VERB"),
            ("reisen", "reist", "Person=3", "VERB"),
        ]
    )
    found = {
        lexeme.base_form: {(form.pos, form.features) for form in lexeme.forms if form.attested}
        for lexeme in table.lexemes()
    }
    assert found["Reise"] == {("NOUN", "Number=Plur"), ("NOUN", "Number=Sing")}
    assert found["reisen"] == {("VERB", "VerbForm=Inf"), ("VERB", "Person=3")}


NEUTER = {"N;NOM;SG": "um", "N;GEN;SG": "i", "N;NOM;PL": "a", "N;GEN;PL": "orum", "N;DAT;SG": "o"}
VERB = {"V;1;SG": "o", "V;2;SG": "as", "V;3;SG": "at", "V;1;PL": "amus", "V;3;PL": "ant"}


@pytest.fixture(scope="module")
def taught():
    """One model table of each class, and raw words that show three forms each."""
    classes = (
        ("port terr silv insul stell caus fabul epistul", "a ae am arum as"),
        ("templ regn verb oppid peric tect sign vinc", "um i a orum o"),
        ("laud cant narr pugn clam spect ambul rog", "o as at amus ant"),
    )
    words = [
        stem + (2 * endings.split())[i % 5 + j]
        for stems, endings in classes
        for i, stem in enumerate(stems.split())
        for j in range(4)
    ]
    models = declined("ros") + declined("bell", NEUTER) + declined("salut", VERB)
    return learned(models, [*words, "et", "sed", "contra", "ergo"])


@pytest.mark.parametrize(
    ("word", "cells"),
    [
        ("terrarum", ["N;GEN;PL"]),
        ("portae", ["N;NOM;PL", "N;GEN;SG"]),
        ("porta", ["N;NOM;SG"]),  # the same ending, by the lexeme's other forms
        ("templa", ["N;NOM;PL"]),
        ("laudo", ["V;1;SG"]),
        ("regno", ["N;DAT;SG"]),
        ("sed", []),
    ],
)
def test_model_tables_name_the_cells_of_raw_words(taught, word, cells):
    assert features(taught, word) == cells


def features(table, word):
    return [reading.features for reading in table.readings_of(table.analyze(word)[0])]


def test_an_affix_names_its_cell_whatever_its_marks():
    back = {"N;NOM;SG": "", "N;IN+ESS;SG": "ssa", "N;AT+ESS;SG": "lla", "N;IN+ABL;SG": "sta"}
    stems = ("kylä", "pesä", "tyyny", "hylsy", "metsä", "kynä")
    table = learned(
        declined("talo", back), [s + x for s in stems for x in ("", "ssä", "llä", "stä")]
    )
    assert features(table, "kylässä") == ["N;IN+ESS;SG"]


def test_every_cell_of_a_large_table_is_a_model():
    tenses = {"PRS": "", "PST": "av", "FUT": "er", "COND": "ereb", "SBJV": "ass"}
    persons = {"1;SG": "o", "2;SG": "i", "3;SG": "a", "1;PL": "amo", "2;PL": "ate", "3;PL": "ano"}
    cells = {f"V;{t};{p}": tenses[t] + persons[p] for t in tenses for p in persons}
    words = [form for _, form, _ in declined("cant parl lav port", cells)]
    table = learned(declined("salut", cells), words)
    assert [features(table, "parl" + ending) for ending in cells.values()] == [[c] for c in cells]


@pytest.mark.parametrize(("chance", "cells"), [(0.9, ["N;GEN;PL"]), (0.1, [])])
def test_a_form_gets_no_features_that_are_judged_unlikely(chance, cells):
    tally = tally_of(declined("ros"))
    for _, form, _ in declined("port terr"):
        tally.add(form)
    weights = {**load_weights(), "cells": lambda evidence: np.full(len(evidence["fit"]), chance)}
    assert features(learn_table(tally.vocabulary(), Settings(), None, weights), "portarum") == cells


def test_unimorphs_participle_is_a_verb():
    assert cell_of(("", "V.PTCP;PST")) == cell_of(("VERB", "Tense=Past|VerbForm=Part"))


def test_a_noun_is_laid_out_as_case_by_number(latin):
    (grid,) = grids(latin.inflect("rosa"))
    assert grid[:3] == ("N", ["NOM", "ACC", "GEN"], ["SG", "PL"])
    assert [[form.form for (form,) in row] for row in grid.cells] == [
        ["rosa", "rosae"],
        ["rosam", "rosas"],
        ["rosae", "rosarum"],
    ]


def test_a_verb_has_a_grid_for_each_tense():
    cells = {"V;PRS;1;SG": "o", "V;PRS;2;SG": "as", "V;PST;1;SG": "avi", "V;PRS;1;PL": "amus"}
    present, past = grids(learned(declined("am", cells)).inflect("amo"))
    assert present[:3] == ("V PRS", ["1", "2"], ["SG", "PL"])
    assert present.cells[1][1] == []
    assert past.title == "V PST"


@pytest.mark.parametrize(
    "text", ["Case=Gen|Number=Plur", "PL;GEN", "number=plur, case=gen", "gen pl", "Case = Gen|PL"]
)
def test_notations_mean_the_same(text):
    assert {feature.tag for feature in features_of(text)} == {"GEN", "PL"}


def test_features_in_unimorph():
    found = [feature.category for feature in features_of("N;NOM/ACC;PSS1S")]
    assert found == ["POS", "Case", "Case", "PSS"]
    assert unimorph("NOUN", "Case=Acc,Nom|Foreign=Yes|Number=Sing") == "N;NOM/ACC;SG;Foreign=Yes"
    assert unimorph("VERB", "Aspect=Imp|Tense=Imp") == "V;IPFV;PST"
    assert unimorph("", "V;SG;3") == "V;SG;3"

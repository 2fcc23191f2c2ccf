"""A table and docs saved in format 2 open with the answers that they gave then.

They were learned from `corpora/en.txt` and `corpora/en.conllu`, with features added by rule.
Never write them again: a change that fails here needs a migration.
"""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paradigms import Table

SAVED = Path(__file__).parent / "data" / "format-2"
ATTRIBUTES = ("base_form", "paradigm", "prefix", "stem", "suffix", "features")


def recorded(name):
    return json.loads((SAVED / name).read_text("utf-8"))


def pipeline(table=None):
    nlp = spacy.blank("xx")
    component = nlp.add_pipe("paradigms")
    if table:
        component.table = table
    return nlp


def plain(analyses):
    return [[*its[:7], its.pos, its.features] for its in analyses]


def answers(table, word):
    forms = [[*its[:5], its.features] for its in table.inflect(word) if its.attested]
    return [word, plain(table.analyze(word)), forms]


def labels(docs):
    tokens = (token for doc in docs for token in doc)
    return [[its.text, *map(its._.get, ATTRIBUTES), plain(its._.analyses)] for its in tokens]


def stored_docs(nlp):
    return list(DocBin(store_user_data=True).from_disk(SAVED / "docs.spacy").get_docs(nlp.vocab))


@pytest.fixture(params=["as saved", "saved again"])
def table(request):
    table = Table.from_disk(SAVED / "table.msgpack")
    return table if request.param == "as saved" else Table.from_bytes(table.to_bytes())


def test_a_table_gives_the_same_analyses_and_forms(table):
    words = recorded("words.json")
    assert [answers(table, word) for word, *_ in words] == words


def test_its_chooser_gives_the_same_lemmas_and_features(table):
    nlp = pipeline(table)
    found = labels(nlp.pipe(doc.text for doc in stored_docs(nlp)))
    # A new analysis has the chooser's own score, whose last digit may depend on the processor.
    assert [token[:-1] for token in found] == [token[:-1] for token in recorded("docs.json")]


def test_its_generator_makes_the_same_forms(table):
    assert table.columns.generator
    assert table.generate("blink", "VerbForm=Ger")[0].form == "blinking"
    assert table.generate("fence", "Number=Plur")[0].form == "fences"


def test_its_correction_and_name_survive_learning_again(table):
    component = pipeline(table).get_pipe("paradigms")
    component.relearn()
    for its in table, component.table:
        assert {entry.form for entry in its.entries() if entry.source == "corrected"} == {"men"}
        assert (its.analyze("men")[0].base_form, its.paradigm_of("walked")) == ("man", "verb")


def test_stored_docs_keep_their_labels():
    assert labels(stored_docs(pipeline())) == recorded("docs.json")

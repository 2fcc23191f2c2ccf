"""What a released version saved opens with the answers that it gave then."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

SAVED = Path(__file__).parent / "data" / "release-1"
ATTRIBUTES = ("base_form", "paradigm", "prefix", "stem", "suffix")
ANALYSIS_FIELDS, INFLECTION_FIELDS = 7, 6  # later releases add more

# spaCy warns when it is older than the one that saved a pipeline.
pytestmark = pytest.mark.filterwarnings(r"ignore:\[W095\]")


def recorded(name):
    return json.loads((SAVED / name).read_text("utf-8"))


def first_fields(records, count):
    return [list(record)[:count] for record in records]


@pytest.fixture
def nlp():
    return spacy.load(SAVED / "pipeline")


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_pipeline_gives_the_same_analyses(nlp, saved_again, tmp_path):
    if saved_again:
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    table = nlp.get_pipe("paradigms").table
    for word, analyses, forms in recorded("words.json"):
        assert first_fields(nlp(word)[0]._.analyses, ANALYSIS_FIELDS) == analyses
        attested = [form for form in table.inflect(word) if form.attested]
        assert first_fields(attested, INFLECTION_FIELDS) == [form for form in forms if form[-1]]


def test_its_corrections_survive_learning_again(nlp):
    component = nlp.get_pipe("paradigms")
    corrected = {entry.form for entry in component.table.entries() if entry.source == "corrected"}
    assert corrected == {"men", "children", "dogs"}
    component.learn("walk walks walked jump jumps jumped men children")
    assert [token._.base_form for token in nlp("men children")] == ["man", "child"]


def test_a_table_of_the_old_defaults_is_relearned_by_the_new_ones(nlp):
    assert nlp.get_pipe("paradigms").table.settings.distance == "likelihood"


def test_stored_docs_keep_their_labels():
    blank = spacy.blank("xx")
    blank.add_pipe("paradigms")
    docs = DocBin(store_user_data=True).from_disk(SAVED / "docs.spacy").get_docs(blank.vocab)
    found = [
        [token.text, *map(token._.get, ATTRIBUTES), first_fields(token._.analyses, ANALYSIS_FIELDS)]
        for doc in docs
        for token in doc
    ]
    assert found == recorded("docs.json")

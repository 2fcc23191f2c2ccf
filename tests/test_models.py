"""Making and opening the pipelines that commands work with."""

import pytest
import spacy

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_pipeline, load_table


@pytest.fixture
def train(tmp_path, verbs):
    def trained(lang):
        (tmp_path / "words.txt").write_text(" ".join(verbs))
        assert (
            main(["train", f"{tmp_path}/words.txt", "--lang", lang, f"--output={tmp_path}/m"]) == 0
        )
        return tmp_path / "m"

    return trained


@pytest.mark.parametrize(("lang", "code"), [("sw", "sw"), ("quz", "quz"), ("PT_br", "pt")])
def test_any_language_code_is_kept(train, lang, code):
    train("en")
    model = train(lang)
    nlp = spacy.load(model)
    assert load_table(model).lang == nlp.meta["lang"] == code
    assert nlp("Walks!")[0]._.stem.lower() == "walk"
    nlp.get_pipe("paradigms").learn("walks walked")
    assert nlp.get_pipe("paradigms").table.lang == code


def test_a_damaged_file_is_the_users_but_our_fault_is_not(train, monkeypatch):
    model = train("xx")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Table, "from_disk", lambda path: 1 / 0)
        load_pipeline(model)
    (model / "tokenizer").write_bytes(b"\xc1")
    with pytest.raises(ParadigmsError, match="spaCy could not load"):
        load_pipeline(model)

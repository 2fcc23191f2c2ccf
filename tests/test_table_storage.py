"""Saving a table, and refusing what is not one."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import srsly

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.core.lexicon import Tags
from spacy_paradigms.core.records import Given
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import schema
from spacy_paradigms.table.compiling import compile_table

SAVED = Path(__file__).parent / "data" / "format-1.msgpack"
RELEASED = SAVED.parent / "release-1" / "pipeline" / "paradigms" / "table.msgpack"


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_table_saved_in_format_1_gives_the_same_analyses(saved_again):
    table = Table.from_disk(SAVED)
    if saved_again:
        table = Table.from_bytes(table.to_bytes())
    expected = json.loads(SAVED.with_suffix(".json").read_text("utf-8"))
    assert {word: [list(a)[:7] for a in table.analyze(word)] for word in expected} == expected


def test_saving_again_changes_no_byte(tmp_path):
    Table.from_disk(SAVED).to_disk(tmp_path / "table")
    assert Table.from_disk(tmp_path / "table").to_bytes() == (tmp_path / "table").read_bytes()


@pytest.mark.parametrize("path", [SAVED, RELEASED])
def test_format_1_gives_each_stated_row_its_statement(path):
    table = Table.from_disk(path)
    lexicon = table.lexicon()
    given, forms = lexicon.vocabulary.given, lexicon.vocabulary.forms
    assert given
    for entry, form, said in zip(
        table.entries(), lexicon.rows.form, lexicon.rows.given, strict=True
    ):
        assert (said == -1) == (entry.source == "learned")
        if said != -1:
            assert given[said].form == forms[form]
            assert given[said].lemma in ("", entry.analysis.base_form)
            assert given[said].corrected == (entry.source == "corrected")
    assert list(compile_table(lexicon, table.settings).entries()) == list(table.entries())


def test_a_table_gives_back_its_lexicon_with_its_tags():
    old = Table.from_disk(RELEASED)
    table = learn_table(old.vocabulary(), old.settings)
    assert compile_table(table.lexicon(), table.settings).to_bytes() == table.to_bytes()
    lexicon = table.lexicon()
    tags = Tags([("", ""), ("NOUN", "Number=Plur")], [[], [[1, 1000]]], lexicon.rows.form % 2)
    saved = compile_table(replace(lexicon, tags=tags), table.settings).to_bytes()
    found = Table.from_bytes(saved).lexicon().tags
    assert found.readings == tags.readings
    assert (found.names, found.of_row.tolist()) == (tags.names, tags.of_row.tolist())


def test_every_field_of_a_statement_is_saved():
    said = Given(*map(str, range(len(Given._fields))))
    assert schema.restored_statements(schema.saved_statements([said])) == [said]


def test_the_docs_describe_every_column():
    page = (Path(__file__).parents[1] / "docs" / "format.md").read_text("utf-8")
    for column in schema.SCHEMA:
        assert f"`{'.'.join(column.name.split('.')[:2])}`" in page


def test_a_fault_of_ours_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(schema, "SCHEMA", schema.SCHEMA[1:])
    with pytest.raises(KeyError):
        Table.from_disk(SAVED)


def test_damage_anywhere_is_refused():
    data, random = Table.from_disk(SAVED).to_bytes(), Random(0)
    for place in [*range(80), *random.sample(range(len(data)), 200)]:
        flipped = bytes([data[place] ^ 1 << random.randrange(8)])
        for damaged in data[:place], data[:place] + flipped + data[place + 1 :], data + flipped:
            with pytest.raises(ParadigmsError, match=r"damaged|format version"):
                Table.from_bytes(damaged)


def test_errors_name_the_file_and_the_cause(tmp_path):
    path = tmp_path / "table"
    with pytest.raises(ParadigmsError, match="table: No such file"):
        Table.from_disk(path)
    path.write_text("walk walks")
    with pytest.raises(ParadigmsError, match="table is not a paradigm table"):
        Table.from_disk(path)
    path.write_bytes(srsly.msgpack_dumps({"format": "spacy-paradigms table", "version": 3}))
    with pytest.raises(ParadigmsError, match="version 3, and this release reads up to version 2"):
        Table.from_disk(path)


def test_using_a_table_imports_nothing_of_learning():
    code = (
        "import sys; from spacy_paradigms import Table; "
        "assert Table.from_disk(sys.argv[1]).inflect('blinking'); "
        "assert not {'scipy', 'pluggy', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, SAVED], check=True)

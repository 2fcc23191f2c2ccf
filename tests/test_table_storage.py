"""Saving a table, and refusing what is not one."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import srsly

from spacy_paradigms import ParadigmsError, Table

SAVED = Path(__file__).parent / "data" / "format-1.msgpack"


def test_a_table_saved_in_format_1_gives_the_same_analyses():
    table = Table.from_disk(SAVED)
    expected = json.loads(SAVED.with_suffix(".json").read_text("utf-8"))
    assert {word: list(map(list, table.analyze(word))) for word in expected} == expected


def test_saving_again_changes_no_byte(tmp_path):
    Table.from_disk(SAVED).to_disk(tmp_path / "table")
    assert (tmp_path / "table").read_bytes() == SAVED.read_bytes()


def test_damage_anywhere_is_refused():
    data, random = SAVED.read_bytes(), Random(0)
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
    path.write_bytes(srsly.msgpack_dumps({"format": "spacy-paradigms table", "version": 2}))
    with pytest.raises(ParadigmsError, match="version 2, and this release reads version 1"):
        Table.from_disk(path)


def test_using_a_table_imports_nothing_of_learning():
    code = (
        "import sys; from spacy_paradigms import Table; "
        "assert Table.from_disk(sys.argv[1]).inflect('blinking'); "
        "assert not {'scipy', 'pluggy', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, SAVED], check=True)

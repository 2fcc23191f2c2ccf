"""Inputs with little to learn from still give a table that every view can show."""

import io
from itertools import product
from string import ascii_lowercase

import pytest

from spacy_paradigms import Table, learn
from spacy_paradigms.exports.hunspell import write_hunspell
from spacy_paradigms.exports.tsv import write_tsv
from spacy_paradigms.report.page import report_html

TRIPLES = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]
INPUTS = {
    "one letter": ["a"],
    "one word": ["walk"],
    "no inflection": ["and", "but", "under", "with"],
    "all stems alike": [stem + end for stem in TRIPLES[::200] for end in ("k", "ks")],
    "one stem": ["stem" + suffix for suffix in TRIPLES[:2000]],
    "each word inside the next": ["a" * length for length in range(1, 101)],
}


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize(
    "settings",
    [{}, {"cut": 3}, {"extractor": "trie"}, {"stemmer": "ga", "extractor": "stems"}],
    ids=str,
)
def test_every_word_is_kept_and_shown(name, settings, tmp_path):
    words = INPUTS[name]
    table = Table.from_bytes(learn(words, **settings).to_bytes())
    attested = {form.form for lexeme in table.lexemes() for form in lexeme.forms if form.attested}
    assert attested == set(words)
    write_tsv(table, sheet := io.StringIO())
    assert {line.split("\t")[0] for line in sheet.getvalue().splitlines()[1:]} == set(words)
    write_hunspell(table, tmp_path / "xx")
    assert int((tmp_path / "xx.dic").read_text().split()[0]) >= 1
    assert f'"forms":{len(words)},' in report_html(table)

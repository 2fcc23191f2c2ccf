"""The Hunspell export, read by the real `hunspell`."""

import os
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from unicodedata import normalize

import pytest

from spacy_paradigms import learn
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table
from spacy_paradigms.exports.hunspell import write_hunspell

SAMPLE = Path(__file__).parent / "data" / "dictionary.tsv"
OPTIONS = ["--lang", "xx", "--extractor", "stems", "--distance", "hamming"]


def hunspell(dictionary, option, words):
    if not shutil.which("hunspell"):
        pytest.skip("hunspell is not on PATH")
    done = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", dictionary, option],
        input="\n".join(words) + "\n",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stderr == ""
    return [line for line in done.stdout.split("\n") if line]


@pytest.fixture(scope="module", params=["1", "12"], ids="cut={}".format)
def model(request, tmp_path_factory):
    """A pipeline whose dictionary has the same name. One paradigm for all is the hardest case."""
    path = str(tmp_path_factory.mktemp("hunspell") / "sample")
    assert main(["train", str(SAMPLE), *OPTIONS, "--cut", request.param, "--output", path]) == 0
    assert main(["export", path, "--format", "hunspell", "--output", path]) == 0
    return path


def test_every_form_is_accepted_and_leads_to_its_base_form(model):
    bases = defaultdict(set)
    for lexeme in load_table(model).lexemes():
        for form in lexeme.forms:
            bases[form.form.replace("’", "'")].add(lexeme.base_form)
    assert {"gemacht", "Häuser", "sang", "e-mails", "l'amis", "कमरों"} <= set(bases)
    assert hunspell(model, "-G", bases) == list(bases)
    stems = defaultdict(set)
    for form, stem in (line.split(" ") for line in hunspell(model, "-s", bases)):
        stems[form].add(stem.replace("\xa0", " "))
    assert stems == bases


def test_other_ways_to_type_a_form_are_accepted(model):
    words = ["Walked", "WALKED", "HÄUSER", "l’amis", "ΛΌΓΟΥ", normalize("NFD", "ženě")]
    assert hunspell(model, "-G", words) == words


def test_non_words_are_refused(model):
    words = [
        "walkeds",
        "gemachen",
        "gemachte",
        "niktebha",
        "gewalk",
        "Häus",
        "haus",
        "sangs",
        "λόγοσ",
        "λογ",
    ]
    assert hunspell(model, "-l", words) == words


def test_each_paradigm_is_a_class(model):
    lines = Path(f"{model}.aff").read_text(encoding="utf-8").splitlines()
    labels = [line[2:] for line in lines if line.startswith("# ")]
    assert labels == list(load_table(model).paradigms)
    assert sum(line.startswith("SFX") and " N " in line for line in lines) == len(labels)


@pytest.mark.parametrize("model", ["12"], indirect=True)
def test_a_regular_lexeme_is_one_entry(model):
    entries = Path(f"{model}.dic").read_text(encoding="utf-8").splitlines()
    ours = [entry.partition("/")[0] for entry in entries if "kteb" in entry or "λόγ" in entry]
    assert ours == ["jikteb", "λόγος"]


def test_a_prediction_gives_no_stem_to_another_lexemes_form(tmp_path):
    rival, model = tmp_path / "rival.tsv", str(tmp_path / "model")
    rival.write_text("form\tlemma\nλόγοι\tother\n", encoding="utf-8")
    assert main(["train", str(SAMPLE), str(rival), *OPTIONS, "--cut", "12", "--output", model]) == 0
    write_hunspell(load_table(model), model)
    assert hunspell(model, "-s", ["λόγοι", "λόγου"]) == ["λόγοι other", "λόγου λόγος"]


def test_turkish_capitals(tmp_path):
    write_hunspell(learn({"kız": 2, "ip": 1}, lang="tr"), tmp_path / "tr.dic")
    assert hunspell(tmp_path / "tr", "-l", ["KIZ", "İp", "KİZ"]) == ["KİZ"]


def test_a_failure_leaves_the_old_files(model, tmp_path):
    (tmp_path / "out.aff").write_text("old")
    (tmp_path / "out.dic").mkdir()
    assert main(["export", model, "--format", "hunspell", "--output", str(tmp_path / "out")]) == 1
    assert (tmp_path / "out.aff").read_text() == "old"

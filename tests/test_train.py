import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table

CORPORA = Path(__file__).parents[1] / "corpora"


def train(output, *options, source=CORPORA / "en-splits.tsv"):
    return main(["train", str(source), "--lang", "xx", "--output", str(output), *options])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    model = tmp_path_factory.mktemp("train") / "model"
    assert train(model) == 0
    return model


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "model")


def test_training_saves_its_settings_and_sums_up(tmp_path, capsys):
    options = ["--extractor", "trie", "--set", "extractor.kappa=2e-3", "--cut", "3", "--seed", "4"]
    assert train(tmp_path, *options) == 0
    summary = capsys.readouterr().out
    assert "119 forms, 37 lexemes and 3 paradigms" in summary
    assert "-ing" in summary and "walk" in summary
    nlp = spacy.load(tmp_path)
    settings = nlp.get_pipe("paradigms").settings
    assert (settings.extractor, settings.cut) == ({"name": "trie", "kappa": 0.002}, 3)
    assert nlp("moving")[0]._.base_form == "move"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--distance", "nearest"], "no distance called 'nearest'"),
        (["--set", "extractor.speed=2"], "no setting 'speed'"),
        (["--set", "kappa=2"], "KIND.NAME=VALUE"),
        (["--cut", "0"], "'cut' must be"),
        (["--lang", "greek"], "no language 'greek'"),
        (["--encoding", "ansii"], "no text encoding called 'ansii'"),
        ([], "no file or folder called absent.txt"),
    ],
)
def test_settings_are_checked_before_reading(tmp_path, capsys, options, message):
    assert train(tmp_path / "model", *options, source="absent.txt") == 1
    error = capsys.readouterr().err
    assert message in error and error.count("\n") == 1
    assert not any(tmp_path.iterdir())


def test_a_tokenizers_missing_package_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "pythainlp", None)
    assert train(tmp_path, "--lang", "th") == 1
    assert "pythainlp" in capsys.readouterr().err.lower()


def test_an_export_gives_back_its_forms_and_counts(model, tmp_path):
    assert main(["export", str(model), "--output", str(tmp_path / "sheet.tsv")]) == 0
    assert train(tmp_path / "again", source=tmp_path / "sheet.tsv") == 0
    before, after = (load_table(path).vocabulary() for path in (model, tmp_path / "again"))
    assert (list(after.forms), list(after.counts)) == (list(before.forms), list(before.counts))


def test_the_summary_names_inputs_and_prefixes_and_no_class_of_one(tmp_path, capsys):
    rows = [f"{p}{stem},{p},{stem}," for stem in ("tabu", "kombe", "atu") for p in ("ki", "vi")]
    rows += [f"lup{end},,lup,{end}" for end in ("us", "um", "o")]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    options = ["--columns=form,prefix,stem,suffix", "--cut=2"]
    assert train(tmp_path / "model", *options, source=tmp_path / "a.csv") == 0
    summary = capsys.readouterr().out
    assert "a.csv: 9 forms with prefixes, stems, suffixes" in summary
    assert "and 1 paradigm." in summary and "prefixes  vi- ki-" in summary and "lup" not in summary


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_paradigms.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert "annotate" in result.stdout
    assert not imported & {"spacy", "scipy", "numpy", "pluggy"}

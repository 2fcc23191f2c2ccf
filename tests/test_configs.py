"""The files in configs/ work as they are, with spaCy's own commands."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.cli import app
from typer.testing import CliRunner

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def run_spacy(*args):
    result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", ["text", "gold_splits", "ga"])
def test_assemble(name, tmp_path):
    run_spacy("assemble", f"configs/{name}.cfg", tmp_path)
    walked, jumps = spacy.load(tmp_path)("walked jumps")
    assert (walked._.stem, walked._.suffix, jumps._.base_form) == ("walk", "ed", "jump")
    assert walked._.paradigm


def test_train_and_evaluate(tmp_path):
    docs, model = tmp_path / "en.spacy", tmp_path / "model-best"
    run_spacy("convert", "corpora/en.conllu", tmp_path)
    run_spacy(
        "train", "configs/train.cfg", "-o", tmp_path, "--paths.train", docs, "--paths.dev", docs
    )
    assert spacy.load(model)("walked")[0]._.base_form == "walk"

    run_spacy("evaluate", model, docs, "--output", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert (scores["given_base_form_acc"], scores["base_form_acc"]) == (1, None)

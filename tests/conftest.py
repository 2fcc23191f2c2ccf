from pathlib import Path

import pytest
from hypothesis import settings

from spacy_paradigms.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The evaluation data, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the evaluation data is absent")
    return folder


@pytest.fixture(scope="session")
def verbs():
    stems, suffixes = ("walk", "jump", "talk", "kick"), ("", "s", "ed", "ing")
    return [stem + suffix for stem in stems for suffix in suffixes]


@pytest.fixture(scope="session")
def tagged_model(tmp_path_factory):
    """A pipeline of two Latin declensions, from UniMorph rows that lack only `rosās`."""
    source, path = Path(__file__).parent / "data" / "latin.tsv", tmp_path_factory.mktemp("latin")
    assert main(["train", str(source), "--lang", "la", "--output", str(path)]) == 0
    return path

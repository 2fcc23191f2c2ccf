from pathlib import Path

import pytest
from hypothesis import settings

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

"""Journeys from an installed package, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

LOAD = """if True:
    import sys, spacy
    token = spacy.load(sys.argv[1])("jumped")[0]
    print(token._.base_form, sys.modules["spacy_paradigms"].__file__.startswith(sys.prefix))
"""

SOURCE = """if True:
    import sys, spacy
    nlp = spacy.blank("en", meta={"requirements": []})  # as pretrained pipelines have it
    nlp.add_pipe("paradigms", source=spacy.load(sys.argv[1]))
    nlp.to_disk(sys.argv[1])
"""

PLUGIN = """
from spacy_paradigms import hookimpl

@hookimpl
def paradigms_register_distances(register):
    register("sizes", lambda vectors: lambda a, b: abs(a.sum(axis=1)[:, None] - b.sum(axis=1)))
"""


class Environment:
    """A virtual environment that borrows its dependencies from this one, so needs no network."""

    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / "venv", symlinks=sys.platform != "win32")
        layout = {"base": folder / "venv"}
        self.scripts = Path(sysconfig.get_path("scripts", vars=layout))
        self.packages = Path(sysconfig.get_path("purelib", vars=layout))
        (self.packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        shutil.copytree(ROOT / "corpora", folder / "corpora")

    def run(self, program, *args):
        command = [self.scripts / program, *args]
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "pip" in args or not done.stderr, done.stderr
        return done.stdout

    def install(self, *requirements):
        offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
        self.run("python", "-m", "pip", "install", "--ignore-installed", *offline, *requirements)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files that a build reads."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("spacy_paradigms", "plugins"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in (
        ROOT / "pyproject.toml",
        ROOT / "README.md",
        ROOT / "top_level.txt",
        *ROOT.glob("LICENSE*"),
    ):
        shutil.copy(file, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add the source"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return folder


def test_a_git_url_trains_and_annotates(source, tmp_path):
    user = Environment(tmp_path)
    user.install(f"git+{source.as_uri()}")
    user.run("spacy-paradigms", "train", "corpora/en.txt", "--lang", "en", "--output", "model")
    assert "jumped" in user.run("spacy-paradigms", "annotate", "model", "corpora/en.txt")
    assert user.run("python", "-c", LOAD, "model").split() == ["jump", "True"]


def test_a_wheel_packages_a_pipeline_that_runs_without_its_plugins(source, tmp_path):
    user = Environment(tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    user.install(*tmp_path.glob("*.whl"))
    assert (user.packages / "spacy_paradigms" / "py.typed").exists()

    plugin = user.packages / "sizes-1.0.dist-info"
    plugin.mkdir()
    (plugin / "METADATA").write_text("Metadata-Version: 2.1\nName: sizes\nVersion: 1.0\n")
    (plugin / "entry_points.txt").write_text("[spacy_paradigms]\nsizes = sizes\n")
    (user.packages / "sizes.py").write_text(PLUGIN)
    train = ["train", "corpora/en-splits.tsv", "--lang", "en", "--output", "model"]
    user.run("spacy-paradigms", *train, "--stemmer", "ga", "--distance", "sizes")
    user.run("spacy-paradigms", "report", "model", "--output", "report.html")
    assert "<script" in (tmp_path / "report.html").read_text(encoding="utf-8")

    user.run("python", "-c", SOURCE, "model")
    user.run("python", "-m", "spacy", "package", "model", ".", "--name", "verbs", "--build", "none")
    (package,) = tmp_path.glob("en_verbs-*")
    requirements = json.loads((package / "meta.json").read_text())["requirements"]
    assert any(requirement.startswith("spacy-paradigms") for requirement in requirements)
    user.install(package)

    for gone in (plugin, package, tmp_path / "model", tmp_path / "corpora"):
        shutil.rmtree(gone)
    (user.packages / "sizes.py").unlink()
    assert user.run("python", "-c", LOAD, "en_verbs").split() == ["jump", "True"]

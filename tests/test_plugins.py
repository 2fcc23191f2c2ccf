import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from spacy_paradigms import (
    Lexemes,
    ParadigmsError,
    Splits,
    add_plugin,
    hookimpl,
    learn,
    remove_plugin,
)
from spacy_paradigms.cli import main
from spacy_paradigms.learning import registry

WORDS = ["walk", "walks", "walked", "cat", "cats", "taco", "tacos", "tacoed", "tacoing"]


def plugin_with(kind, function, name="mine"):
    def hook(self, register):
        register(name, function)

    return type("Mine", (), {f"paradigms_register_{kind}s": hookimpl(hook)})


@pytest.fixture(autouse=True)
def no_added_plugins(monkeypatch):
    monkeypatch.setattr(registry, "_added", {})


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder that counts as installed."""
    monkeypatch.syspath_prepend(tmp_path)
    registry._installed.cache_clear()
    yield tmp_path
    registry._installed.cache_clear()


def install(site, name, code):
    info = site / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[spacy_paradigms]\n{name} = {name}\n")
    (site / f"{name}.py").write_text(code)


def by_opening(vocabulary, splits):
    _, lexeme = np.unique([form[:3] for form in vocabulary.forms], return_inverse=True)
    return Lexemes.of(range(len(lexeme)), lexeme)


def test_a_plugin_gets_its_settings_and_the_seed():
    seen = []

    def extractor(vocabulary, splits, *, depth=1, seed=None):
        seen.append((depth, seed))
        return by_opening(vocabulary, splits)

    add_plugin(plugin_with("extractor", extractor)())
    table = learn(WORDS, extractor={"name": "mine", "depth": 3}, seed=7)
    assert seen == [(3, 7)]
    assert table.analyze("tacoing")[0].stem == "taco"


def test_running_a_cell_again_replaces_the_plugin():
    for answer in (1, 2):
        add_plugin(plugin_with("linkage", lambda a, b, *_, n=answer: a + b + n))
    assert registry.select("linkage", "mine")(np.zeros(1), np.zeros(1), 1, 1) == 2
    remove_plugin("Mine")
    with pytest.raises(ParadigmsError, match="no linkage called 'mine'"):
        registry.select("linkage", "mine")
    with pytest.raises(ParadigmsError, match="No plugin called 'Mine'"):
        remove_plugin("Mine")


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        (plugin_with("distance", print, "hamming"), "'hamming': from built-in and Mine"),
        (plugin_with("distance", "no function"), "'Mine' is broken.*a name and a function"),
        (plugin_with("distanze", print), "'Mine' is broken.*unknown hook"),
        (by_opening, "'by_opening' is broken.*@hookimpl"),
    ],
)
def test_a_refused_plugin_leaves_nothing_behind(plugin, message):
    before = registry.offers()
    with pytest.raises(ParadigmsError, match=message):
        add_plugin(plugin)
    assert registry.offers() == before


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"distance": "haming"}, "no distance called 'haming'. Choose one of .*hamming"),
        ({"linkage": {"name": "single", "k": 1}}, "'single' has no setting 'k'. It has none"),
        ({"linkage": {"name": "mine", "k": 1}}, "no setting 'k'. Choose from power"),
        ({"linkage": "mine"}, "'mine' needs the setting 'power'"),
    ],
)
def test_unknown_names_and_settings(settings, message):
    add_plugin(plugin_with("linkage", lambda *_, power: 0))
    with pytest.raises(ParadigmsError, match=message):
        learn(WORDS, **settings)


def matrix(fill):
    return lambda vectors: lambda a, b: fill((a.shape[0], b.shape[0]))


@pytest.mark.parametrize(
    ("kind", "function", "message"),
    [
        ("stemmer", lambda v: None, "gave NoneType, not Splits"),
        ("stemmer", lambda v: Splits([0, 1], [0], [2]), "'start' of shape"),
        ("stemmer", lambda v: Splits([0], [0], [np.nan]), "not of whole numbers"),
        ("stemmer", lambda v: Splits([99], [0], [2]), "form number 99"),
        ("stemmer", lambda v: Splits([0], [0], [9]), r"'cat' the stem \[0:9\]"),
        ("extractor", lambda v, s: Lexemes.of([0], [-1]), "negative lexeme"),
        ("extractor", lambda v, s: Lexemes.of([0], [0], 2, 1), r"stem \[2:1\]"),
        ("extractor", lambda v, s: Lexemes.of([0], [0], score=np.nan), "score that is NaN"),
        ("extractor", lambda v, s: replace(Lexemes.of([0], [0]), given=[3]), "statement"),
        ("distance", lambda vectors: 1 / 0, "failed: ZeroDivisionError"),
        ("distance", lambda vectors: np.zeros(3), "not a function"),
        ("distance", lambda vectors: lambda a, b: 1.0, r"shape \(\)"),
        ("distance", matrix(lambda shape: np.full(shape, np.nan)), "NaN"),
        ("distance", matrix(lambda shape: -np.ones(shape)), "negative"),
        ("distance", matrix(lambda shape: np.tri(*shape)), "not symmetric"),
        ("linkage", lambda a, b, *_: a * np.inf, "infinite"),
        ("linkage", lambda a, b, *_: a * 0, "below both"),
    ],
)
def test_bad_output_names_the_plugin(kind, function, message):
    add_plugin(plugin_with(kind, function))
    add_plugin(type("Other", (plugin_with("extractor", by_opening, "opening"),), {}))
    with pytest.raises(ParadigmsError, match=f"^The {kind} 'mine' .*{message}"):
        learn(WORDS, **{"extractor": "opening", kind: "mine"})


def test_a_broken_installed_plugin_stops_nothing_else(site):
    install(site, "shattered", "raise RuntimeError('in\\npieces')")
    with pytest.warns(UserWarning, match="shattered.*RuntimeError: in pieces"):
        assert len(learn(WORDS)) == len(WORDS)
    with pytest.raises(ParadigmsError, match=r"no distance called 'its'.*shattered"):
        learn(WORDS, distance="its")


def test_a_clash_between_installed_plugins_blocks_only_that_name(site):
    hook = "def paradigms_register_linkages(register): register('single', print)"
    install(site, "rival", f"from spacy_paradigms import hookimpl\n@hookimpl\n{hook}")
    assert len(learn(WORDS)) == len(WORDS)
    with pytest.raises(ParadigmsError, match="built-in and rival"):
        learn(WORDS, linkage="single")


def test_the_listing_gives_name_kind_origin_and_summary(capsys):
    main(["plugins"])
    rows = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines()}
    assert rows["hamming"][:4] == ["distance", "built-in", "The", "number"]
    assert rows["ga"][:2] == ["stemmer", "spacy-paradigms"]


def test_the_example_installs_and_changes_the_default_result(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source") / "plugin"
    shutil.copytree(Path(__file__).parents[1] / "plugins" / "example_distance", source)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), site, "zip")

    random = Random(0)
    classes = [random.sample("abcdefghijkl", 6) for _ in range(6)]
    stems = ["".join(random.sample("mnopqrstuvw", 3)) for _ in range(300)]
    words = [s + end for s in stems for end in random.sample(random.choice(classes), 4)]
    add_plugin(plugin_with("extractor", by_opening))

    def paradigms(**settings):
        table = learn(words, extractor="mine", **settings)
        return {frozenset(paradigm.lexemes) for paradigm in table.paradigms.values()}

    assert paradigms(distance="idf_jaccard") != paradigms()
    assert "spacy-paradigms-idf-jaccard" in {offer.origin for offer in registry.offers()}

import ast
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import spacy_paradigms_ga
from hypothesis import given
from hypothesis import strategies as st
from spacy_paradigms_ga import ga

import spacy_paradigms
from benchmarks.accuracy.ga import split, with_sample
from spacy_paradigms import ParadigmsError, learn
from spacy_paradigms.core.records import Given
from spacy_paradigms.evaluation.scores import accuracy
from training.data import classes, vocabulary

# The suffixes of one class end like those of another, so the longest known suffix misleads.
CLASSES = (("o", "os", "amos", "an"), ("", "es", "ita"), ("a", "as", "itas"))
STEMS = ["".join(letters) for letters in product("bdgk", "aeiu", "lr", "aiu", "mtp")]
GOLD = {stem + suffix: stem for i, stem in enumerate(STEMS) for suffix in CLASSES[i % 7 % 3]}
SAMPLE = [Given(form, 0, len(GOLD[form])) for form in sorted(GOLD)[::11]]
NO_TERMS = {"frequencies": 0, "resemblance": 0, "sharing": 0, "endings": 0}


def spans(forms, statements=(), **settings):
    words = vocabulary(dict.fromkeys(forms, 0), "xx", statements)
    splits = ga(words, **settings)
    rows = zip(splits.form.tolist(), splits.start.tolist(), splits.end.tolist(), strict=True)
    return [(words.forms[form], start, end) for form, start, end in rows]


def share_right(rows):
    return np.mean([form[start:end] == GOLD[form] for form, start, end in rows])


def test_learns_from_a_sample():
    assert share_right(spans(GOLD, SAMPLE)) > 0.99


def test_learns_with_no_sample(verbs):
    table = learn(verbs, stemmer="ga", extractor="stems")
    assert [table.analyze(verb)[0].stem for verb in verbs] == [verb[:4] for verb in verbs]


def test_two_examples_are_enough(verbs):
    rows = spans(verbs, [Given("walked", 0, 4), Given("jumps", 0, 4)])
    assert {end for _, _, end in rows} == {4}


def test_the_papers_fitness_evolves_the_samples_frequencies():
    def gap(rows):
        found = Counter(form[end:] for form, _, end in rows)
        wanted = Counter(said.form[said.end :] for said in SAMPLE)
        return sum(abs(found[s] / len(GOLD) - wanted[s] / len(SAMPLE)) for s in found | wanted)

    alone = NO_TERMS | {"frequencies": 1}
    truth = gap((form, 0, len(stem)) for form, stem in GOLD.items())
    assert gap(spans(GOLD, SAMPLE, **alone, generations=1)) > 2 * truth
    assert gap(spans(GOLD, SAMPLE, **alone)) < 1.1 * truth


def test_sharing_evolves_few_stems():
    def stems(generations):
        settings = NO_TERMS | {"sharing": 1, "generations": generations}
        return len({form[:end] for form, _, end in spans(GOLD, SAMPLE, **settings)})

    assert stems(200) < 1.1 * len(STEMS) < 2 * len(STEMS) < stems(1)


def test_the_seed_decides():
    def run(seed):
        return spans(GOLD, SAMPLE, **NO_TERMS | {"frequencies": 1}, generations=5, seed=seed)

    assert run(1) == run(1) != run(2)


@given(st.sets(st.text("abé字", min_size=1, max_size=16), min_size=1, max_size=20), st.data())
def test_given_splits_stay_and_every_other_form_gets_one(forms, data):
    statements = set()
    for form in data.draw(st.lists(st.sampled_from(sorted(forms)), min_size=1, max_size=5)):
        end = data.draw(st.integers(1, len(form)))
        statements.add((form, data.draw(st.integers(0, end - 1)), end))
    rows = spans(forms, [Given(*said) for said in statements])
    stated = {form for form, _, _ in statements}
    assert {row for row in rows if row[0] in stated} == statements
    assert sorted(form for form, _, _ in rows if form not in stated) == sorted(forms - stated)
    assert all(0 <= start < end <= len(form) for form, start, end in rows)


def test_a_correction_replaces_a_given_split(verbs):
    rows = spans(verbs, [Given("walked", 0, 5), Given("walked", 0, 4, corrected=True)])
    assert [row for row in rows if row[0] == "walked"] == [("walked", 0, 4)]


def test_a_correction_is_no_example_for_all_the_others(verbs):
    rows = spans([*verbs, "oxen"], [Given("oxen", 0, 2, corrected=True)])
    assert rows[0] == ("oxen", 0, 2)
    assert {end for _, _, end in rows[1:]} == {4}


@pytest.mark.parametrize("words", [["a"], ["walk"], ["and", "but", "or"], ["我", "你好", "学生"]])
def test_words_without_inflection_stay_whole(words):
    table = learn(words, stemmer="ga", extractor="stems")
    assert [table.analyze(word)[0].stem for word in words] == words


def test_stems_with_thousands_of_suffixes():
    forms = list(map("".join, product(("walk", "jump"), *["abcdefghijklm"] * 3)))
    rows = spans(forms, [Given(form, 0, 4) for form in forms[::50]])
    assert {end for _, _, end in rows} == {4}


@pytest.mark.parametrize(
    "setting",
    [
        {"sharing": -1},
        {"endings": float("nan")},
        {"frequencies": "much"},
        {"resemblance": True},
        {"population": 1},
        {"section": 2.5},
        {"mu": 0},
        {"generations": None},
        NO_TERMS,
    ],
)
def test_a_bad_setting_is_named(verbs, setting):
    with pytest.raises(
        ParadigmsError, match=f"'ga'.*{next(iter(setting))}|{next(iter(setting))}.*'ga'"
    ):
        learn(verbs, stemmer={"name": "ga", **setting})


def test_only_public_names_are_imported():
    for path in Path(spacy_paradigms_ga.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("spacy_paradigms"):
                assert node.module == "spacy_paradigms"
                assert {alias.name for alias in node.names} <= set(spacy_paradigms.__all__)


def test_the_import_is_light():
    code = "import sys, spacy_paradigms_ga; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_greek(data):
    gold = classes(data, "el", 1500, splits=False)
    assert accuracy(gold.gold_stems(), split(with_sample(gold, 0), "ga")) > 0.96

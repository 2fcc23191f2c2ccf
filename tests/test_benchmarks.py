import gzip
import re
from pathlib import Path

import pytest

from benchmarks import markdown
from training.data import classes

ROOT = Path(__file__).parents[1]

CLASSES = """form stem suffix lemma pos class count
saw saw  saw NOUN a 5
saws saw s saw NOUN a 2
saw s aw see VERB b 4
cats cat s cat NOUN a 1
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "classes").mkdir()
    rows = CLASSES.replace(" ", "\t").encode()
    (tmp_path / "classes" / "en.tsv.gz").write_bytes(gzip.compress(rows))
    return tmp_path


def test_the_learner_gets_splits_but_no_lemma_or_class(folder):
    gold = classes(folder, "en", 2)
    assert gold.gold_classes == ["a", "b"]
    assert gold.gold_stems() == [{"saw", "s"}, {"saw"}]
    assert gold.vocabulary.counts.tolist() == [9, 2]
    said = [(s.form[: s.end], s.lexeme, s.lemma + s.paradigm) for s in gold.vocabulary.given]
    assert said == [("s", "1", ""), ("saw", "0", ""), ("saw", "0", "")]


def test_a_range_of_stems_without_splits(folder):
    words = classes(folder, "en", start=2, splits=False).vocabulary
    assert (words.forms, words.given) == (["cats"], [])


def test_publishing_replaces_only_the_topics_tables(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- a -->\nold\n<!-- /a -->\n<!-- b -->\nkept\n<!-- /b -->\n")
    markdown.publish("a", lambda: markdown.print_table(["n", "F"], [[1200, 0.26]]), page)
    assert page.read_text() == (
        "<!-- a -->\n\n| n | F |\n|---|---|\n| 1,200 | 0.3 |\n\n<!-- /a -->\n"
        "<!-- b -->\nkept\n<!-- /b -->\n"
    )


def test_every_topic_has_its_place_in_the_docs():
    def marked(page):
        return set(re.findall(r"<!-- /(\w+) -->", (ROOT / "docs" / page).read_text("utf-8")))

    pytest.importorskip("resource")  # the speed benchmark needs POSIX
    from benchmarks.speed.__main__ import ROWS

    topics = {path.stem for path in (ROOT / "benchmarks" / "accuracy").glob("[a-z]*.py")}
    assert marked("accuracy.md") == topics
    assert marked("speed.md") == set(ROWS)

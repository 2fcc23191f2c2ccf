import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import learn
from spacy_paradigms.core import threads
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.learning.extractors.agglomerative.forms import Forms
from spacy_paradigms.learning.extractors.agglomerative.graph import Graph
from spacy_paradigms.learning.extractors.agglomerative.groups import Groups
from spacy_paradigms.learning.extractors.agglomerative.links import find_links
from spacy_paradigms.learning.extractors.agglomerative.membership import find_memberships
from spacy_paradigms.learning.extractors.agglomerative.merging import find_merges
from spacy_paradigms.learning.network import load_weights

ROWS = (Path(__file__).parents[1] / "corpora" / "la-classes.tsv").read_text("utf-8").splitlines()
FORMS = [row.split("\t")[0] for row in ROWS[1:]]
WORDS = {word: 1 + i % 7 for i, word in enumerate(FORMS + ["ge" + form for form in FORMS[::3]])}


def test_two_jobs_run_at_once():
    both = threading.Barrier(2, timeout=20)
    assert sorted(threads.together(both.wait, both.wait)) == [0, 1]


@given(st.lists(st.integers(0, 12), max_size=60))
def test_batches_hold_each_row_once_and_divide_no_group(numbers):
    group = np.array(numbers, int)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(threads, "BATCH", 5)
        batches = [rows.tolist() for rows in threads.batches(group)]
    assert sorted(row for rows in batches for row in rows) == list(range(len(group)))
    assert all(rows == sorted(rows) for rows in batches)
    assert sum(len(set(group[rows])) for rows in batches) == len(set(numbers))
    assert all(batches) or not numbers


def test_the_number_of_threads_changes_no_byte(monkeypatch):
    monkeypatch.setattr(threads, "BATCH", 200)
    tables = set()
    for count in 1, 2, 5:
        monkeypatch.setattr(threads, "THREADS", count)
        tables.add(learn(WORDS).to_bytes())
    assert len(tables) == 1


def test_the_size_of_batches_changes_no_judgement(monkeypatch):
    def judgements():
        judges, links = load_weights(), find_links(Forms.of(vocabulary_of(WORDS)))
        graph = Graph.of(links, p := links.judged(judges["link"]))
        groups = Groups(graph.forms, np.arange(len(graph.forms)) // 3)
        merges = find_merges(groups, graph).judged(judges["merge"])
        return p, merges, judges["member"](find_memberships(groups, graph)[2])

    at_once = judgements()
    monkeypatch.setattr(threads, "BATCH", 50)
    for whole, batched in zip(at_once, judgements(), strict=True):
        assert len(whole) > 2 * threads.BATCH
        np.testing.assert_allclose(batched, whole, atol=1e-4)

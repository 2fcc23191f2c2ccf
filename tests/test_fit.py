from collections import Counter

import numpy as np
import pytest

from benchmarks.fit.descent import averaged, train
from benchmarks.fit.remix import remix
from benchmarks.fit.words import cut
from spacy_paradigms.network import logit


def test_an_averaged_network_gives_the_mean_log_odds():
    rows = np.random.default_rng(0).standard_normal((200, 2)).astype(np.float32)
    networks = [train(["x", "y"], rows, rows[:, 0] > rows[:, 1], 20, seed) for seed in range(3)]
    features = {"x": rows[:, 0], "y": rows[:, 1]}
    odds = [logit(network(features)) for network in networks]
    assert not np.allclose(odds[0], odds[1], atol=0.01)
    assert logit(averaged(networks)(features)) == pytest.approx(np.mean(odds, axis=0), abs=0.01)


def test_a_remix_keeps_the_tokens_of_each_lexeme_that_it_keeps():
    stems = [a + b + c for a in ("ka", "po", "mi") for b in "lrst" for c in ("en", "ak", "od")]
    counts = {(stem + end, stem): 3 for stem in stems for end in ("", "a", "ami", "om")}
    kinds = {stem: ("NOUN", "VERB", "ADJ")[i % 3] for i, stem in enumerate(stems)}
    forms = set()
    for seed in range(20):
        tokens = Counter()
        for word in remix(cut(counts, kinds), np.random.default_rng(seed)):
            tokens[word.lemma] += word.count
            forms.add(word.form)
        assert {tokens[stem] for stem in stems if stem in tokens} == {12}
    assert len(forms) > 5 * len(counts)

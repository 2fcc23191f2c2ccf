from collections import Counter

import numpy as np
import pytest

from training.made_up.remix import remix
from training.made_up.words import cut


def test_a_committee_learns_a_rule_of_unscaled_inputs():
    pytest.importorskip("optax")
    from training.network import train

    x, y = np.random.default_rng(0).normal([[50], [0]], [[10], [0.1]], (2, 400)).astype(np.float32)
    truth = (x - 50) / 100 > y
    network = train([{"x": x, "y": y, "truth": truth.astype(np.float32)}], 300, committee=2)
    assert ((network({"x": x, "y": y}) > 0.5) == truth).mean() > 0.95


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

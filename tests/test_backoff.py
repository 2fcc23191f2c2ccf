"""The two models that are fitted to each input: edits by ending, and logistic regression."""

import numpy as np
from pytest import approx
from scipy.sparse import coo_array

from spacy_paradigms import Letters, logistic_regression
from spacy_paradigms.core.edits import Edit
from spacy_paradigms.core.tails import Alphabet
from spacy_paradigms.learning.guesser.backoff import levels
from spacy_paradigms.learning.guesser.examples import Examples

EDITS = [Edit(), Edit(back="s"), Edit(back="ies", new_back="y")]
WORDS = {"cats": 1, "dogs": 1, "hens": 1, "ties": 1, "cities": 2, "ponies": 2, "babies": 2}


def chances(ending, weight=1.0):
    letters, none = Letters.of(list(WORDS)), np.zeros(len(WORDS), int)
    examples = Examples(np.arange(len(WORDS)), none, none, none, np.array([*WORDS.values()]), EDITS)
    alphabet = Alphabet.of(letters)
    level = list(levels(letters, examples, alphabet, [""], none + weight))[len(ending)]
    (tail,) = alphabet.tails(Letters.of([ending]), np.array([0]))
    return level.chances.toarray()[level.tail.tolist().index(tail)]


def test_a_longer_ending_overrules_a_shorter_one_and_still_leans_on_it():
    assert chances("s").argmax() == 1
    assert chances("s")[2] == 0  # `ies → y` cannot apply to every word in -s
    assert chances("ies").argmax() == 2
    assert 0 < chances("ies")[0] < chances("s")[0]
    assert chances("ies").sum() <= 1


def test_lighter_examples_leave_more_to_the_shorter_ending():
    assert chances("ies", weight=0.3)[2] < chances("ies")[2] / 2


def test_logistic_regression_finds_the_odds_of_each_option():
    features = coo_array(([1.0, 1.0], ([0, 2], [5, 900])), (4, 1000))
    choice, chosen = np.array([0, 0, 1, 1]), np.array([30.0, 10, 5, 20])
    assert np.exp(features @ logistic_regression(features, choice, chosen, 1e-6)) == approx(
        [3, 1, 1 / 4, 1], rel=1e-3
    )
    assert 0 < logistic_regression(features, choice, chosen, 100)[5] < 0.1

from itertools import combinations, permutations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from spacy_paradigms.evaluation.scores import (
    accuracy,
    best_match_f1,
    class_scores,
    completion_scores,
    lexeme_scores,
    pair_scores,
)

# Forms 0, 1 and 2 are one lexeme, and form 2 is also in another, with form 3.
OVERLAPPING = [0, 1, 2, 2, 3], [0, 0, 0, 1, 1]

memberships = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 3)), min_size=1)
labels = st.lists(st.integers(0, 3), min_size=8, max_size=8)


@pytest.mark.parametrize(
    ("gold", "found", "jaccard", "rand"),
    [
        ("aaabb", "xxyyy", 2 / 6, 6 / 10),  # 2 pairs in both, 2 in each alone, 4 in neither
        ("aabb", "yyxx", 1, 1),
        ("aabb", "xxxx", 2 / 6, 2 / 6),
        ("aabb", "wxyz", 0, 4 / 6),
        ("a", "x", 1, 1),
    ],
)
def test_pair_scores(gold, found, jaccard, rand):
    assert pair_scores(list(gold), list(found)) == approx((jaccard, rand))


def test_pair_counts_do_not_overflow():
    jaccard, _ = pair_scores([0, 1] * 100_000, [0] * 200_000)
    assert jaccard == approx(99_999 / 199_999)


@pytest.mark.parametrize(
    ("found", "precision", "recall"),
    [
        ([5, 5, 7, 7], 1, (2 / 3 + 2 / 3 + 2 / 4 + 1) / 4),
        ([5, 5, 5, 5], (3 / 4 + 3 / 4 + 1 + 2 / 4) / 4, 1),
        ([-1, -1, -1, -1], 1, (1 / 3 + 1 / 3 + 1 / 4 + 1 / 2) / 4),
        ([5, 5, 5, 7, 5, 7], 1, (1 + 1 + 3 / 4 + 1 / 2) / 4),  # forms 4 and 5 are not gold
    ],
)
def test_lexeme_scores(found, precision, recall):
    f = 2 * precision * recall / (precision + recall)
    assert lexeme_scores(*OVERLAPPING, found) == approx((precision, recall, f))


@pytest.mark.parametrize(
    ("found", "overlap"),
    [([5, 5, 7, 7], 4), ([5, 5, 5, 5], 3), ([-1, -1, -1, -1], 2), ([5, 5, 5, 7, 5, 7], 4)],
)
def test_best_match(found, overlap):
    assert best_match_f1(*OVERLAPPING, found) == approx(2 * overlap / (4 + 5))


def test_best_match_is_not_greedy():
    # Matching the overlap of 3 would leave nothing for the other lexeme; 2 + 2 is more.
    gold, found = [0, 0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 1, 0, 0]
    assert best_match_f1(range(7), gold, found) == approx(4 / 7)


def test_any_gold_answer_is_right():
    assert accuracy([{"walk"}, {"saw", "s"}, {"jump"}], ["walk", "s", "jum"]) == approx(2 / 3)


@given(labels, labels)
def test_pair_scores_equal_a_count_of_pairs(gold, found):
    pairs = [(gold[a] == gold[b], found[a] == found[b]) for a, b in combinations(range(8), 2)]
    jaccard = sum(map(all, pairs)) / sum(map(any, pairs))
    assert pair_scores(gold, found) == approx((jaccard, fmean(a == b for a, b in pairs)))


@given(memberships, labels)
def test_lexeme_scores_equal_their_definitions(rows, found):
    forms = {form for form, _ in rows}
    gold = [{form for form, its in rows if its == lexeme} for lexeme in range(4)]
    groups = [{form for form in forms if found[form] == label} for label in range(4)]
    sides = [(groups[found[f]], set().union(*(g for g in gold if f in g))) for f in forms]
    precision = fmean(len(ours & theirs) / len(ours) for ours, theirs in sides)
    recall = fmean(len(ours & theirs) / len(theirs) for ours, theirs in sides)
    overlap = max(
        sum(len(a & b) for a, b in zip(gold, order, strict=True)) for order in permutations(groups)
    )

    columns = list(zip(*rows, strict=True))
    assert lexeme_scores(*columns, found)[:2] == approx((precision, recall))
    assert best_match_f1(*columns, found) == approx(2 * overlap / (len(forms) + len(set(rows))))


def test_class_scores_let_an_item_without_a_label_stand_alone():
    gold = ["verb", "verb", "noun", "noun"]
    assert class_scores(gold, ["a", "a", "", ""]) == pytest.approx((1, 0.75, 6 / 7))
    assert class_scores(gold, [7, 7, 7, 7]) == pytest.approx((0.5, 1, 2 / 3))


def test_completion_is_summed_over_lexemes():
    missing = [{"walked", "walking"}, {"sang", "sung"}]
    found = completion_scores(missing, [{"walked"}, {"singed"}])
    assert found == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert completion_scores(missing, [set(), set()]) == (0, 0, 0)

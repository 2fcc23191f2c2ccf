"""Each score as a plain function. All lie between 0 and 1, and 1 is best.

Gold lexemes come as membership rows: form `gold_form[i]` is in lexeme `gold_lexeme[i]`, and a form
may have several rows. `found[form]` is the lexeme of a form's first analysis; a negative one puts
the form on its own. Only forms that the gold has are counted.
"""

from collections.abc import Container, Iterable, Sequence, Set

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from ..core.arrays import Floats, Ints, number, set_fingerprints


def pair_scores(gold_labels: ArrayLike, found_labels: ArrayLike) -> tuple[float, float]:
    """Jaccard and Rand between two labellings of the same items, over all pairs of items.

    An item whose found label is "" or negative stands alone.
    """
    gold, found = _numbered(gold_labels), _clusters(found_labels)
    in_both = pair_count(_cross(gold, found).data)
    in_either = pair_count(np.bincount(gold)) + pair_count(np.bincount(found)) - in_both
    if not in_either:
        return 1.0, 1.0
    return in_both / in_either, 1 - (in_either - in_both) / pair_count(np.array([len(gold)]))


def class_scores(gold_labels: ArrayLike, found_labels: ArrayLike) -> tuple[float, float, float]:
    """B-cubed precision, recall and F between two labellings. An item found as "" stands alone."""
    found = _clusters(found_labels)
    return lexeme_scores(np.arange(len(found)), gold_labels, found)


def completion_scores(
    missing: Iterable[Set[str]], predicted: Iterable[Set[str]]
) -> tuple[float, float, float]:
    """Precision, recall and F of the forms predicted for each lexeme, summed over lexemes.

    Both leave out the forms that were in the input.
    """
    pairs = list(zip(missing, predicted, strict=True))
    right = sum(len(gold & found) for gold, found in pairs)
    precision = right / max(sum(len(found) for _, found in pairs), 1)
    recall = right / max(sum(len(gold) for gold, _ in pairs), 1)
    return precision, recall, f_score(precision, recall)


def lexeme_scores(
    gold_form: ArrayLike, gold_lexeme: ArrayLike, found: ArrayLike
) -> tuple[float, float, float]:
    """Precision and recall of each form's companions, averaged over forms, and their F."""
    precisions, recalls = form_scores(gold_form, gold_lexeme, found)
    precision, recall = float(precisions.mean()), float(recalls.mean())
    return precision, recall, f_score(precision, recall)


def form_scores(
    gold_form: ArrayLike, gold_lexeme: ArrayLike, found: ArrayLike
) -> tuple[Floats, Floats]:
    """Precision and recall for each distinct gold form, in the order of the forms' numbers.

    The forms found with it are compared with those it shares a gold lexeme with, itself included.
    """
    gold, group = _memberships(gold_form, gold_lexeme, found)
    # Forms in the same gold lexemes have the same companions, so those are listed once per kind.
    kind, examples = number(set_fingerprints(*gold.nonzero()))
    related = (gold[examples] @ gold[examples].T).astype(bool)
    companions = related @ _cross(kind, group)
    companions.sort_indices()
    shared = companions[kind, group]
    return shared / np.bincount(group)[group], shared / companions.sum(axis=1)[kind]


def best_match_f1(gold_form: ArrayLike, gold_lexeme: ArrayLike, found: ArrayLike) -> float:
    """F1 of the best one-to-one match between gold and found lexemes (SIGMORPHON 2021, Task 2)."""
    return match_f1(*best_match(gold_form, gold_lexeme, found))


def best_match(gold_form: ArrayLike, gold_lexeme: ArrayLike, found: ArrayLike) -> tuple[Ints, Ints]:
    """For each distinct gold form: whether that match covers it, and its number of gold lexemes."""
    gold, group = _memberships(gold_form, gold_lexeme, found)
    form, lexeme = gold.nonzero()
    overlap = _cross(lexeme, group[form])
    # The solver matches every gold lexeme, so each gets a spare partner, and every edge 1 more.
    overlap.data += 1
    edges = sparse.hstack([overlap, sparse.eye_array(gold.shape[1])], format="csr")
    _, partner = min_weight_full_bipartite_matching(edges, maximize=True)
    covered = form[partner[lexeme] == group[form]]
    return np.bincount(covered, minlength=len(group)), np.bincount(form)


def match_f1(covered: Ints, memberships: Ints) -> float:
    """Twice the overlap, over the sizes of all found and all gold lexemes."""
    return float(2 * covered.sum() / (len(covered) + memberships.sum()))


def accuracy(gold: Sequence[Container[str]], found: Sequence[str]) -> float:
    """The share of answers, such as stems or base forms, that are among their gold answers."""
    return sum(answer in right for right, answer in zip(gold, found, strict=True)) / len(found)


def f_score(precision: float, recall: float) -> float:
    """The harmonic mean."""
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def _memberships(
    gold_form: ArrayLike, gold_lexeme: ArrayLike, found: ArrayLike
) -> tuple[sparse.csr_array, Ints]:
    """A 0/1 matrix of gold forms by gold lexemes, and the found lexeme of each of its rows."""
    forms, form = np.unique(gold_form, return_inverse=True)
    gold = _cross(form, _numbered(gold_lexeme))
    gold.data[:] = 1
    return gold, _clusters(np.asarray(found)[forms])


def _clusters(found: ArrayLike) -> Ints:
    """Number labels, with a number of its own for each item that has none."""
    found = np.asarray(found)
    alone = found < 0 if found.dtype.kind in "if" else found.astype(str) == ""
    return _numbered(np.where(alone, -1 - np.arange(len(found)), _numbered(found)))


def _numbered(labels: ArrayLike) -> Ints:
    return np.unique(np.asarray(labels), return_inverse=True)[1]


def _cross(rows: Ints, columns: Ints) -> sparse.csr_array:
    """How many items have each pair of labels."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.int64), places))


def pair_count(sizes: Ints) -> int:
    """The pairs within groups of these sizes."""
    return int((sizes * (sizes - 1) // 2).sum())

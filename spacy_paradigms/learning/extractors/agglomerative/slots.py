"""Which slots of a paradigm a group fills, told by its forms' last letters whatever its stem."""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import Floats, Ints
from ...network import Features, log
from .groups import Groups

_LANDMARKS = 96  # a slot is described by how often it comes with each of the commonest ones
_BLOCK = 1024  # pairs compared at once, few enough to stay in the processor's cache


def slot_features(groups: Groups, a: Ints, b: Ints) -> Features:
    """Does each group of a pair have what the other lacks, or the same again?"""
    fills = _fills(groups, groups.forms.tail)
    uses, slots, landmarks = fills.sum(axis=0), fills.sum(axis=1), fills[:, :_LANDMARKS]
    company = (fills.T @ landmarks).toarray() / (uses[:, None] + 2)
    np.fill_diagonal(company, 0)
    has, expected = landmarks.astype(bool).toarray(), fills @ company
    expected /= slots[:, None]
    usual = uses[:_LANDMARKS] / len(groups)

    def compare(a: Ints, b: Ints) -> list[Floats]:
        has_a, has_b, expected_a, expected_b = (
            its.take(side, 0) for its in (has, expected) for side in (a, b)
        )
        only_a, only_b = ((x > y).astype(np.float32) for x, y in ((has_a, has_b), (has_b, has_a)))
        filled = [_dot(expected_a, only_b), _dot(expected_b, only_a)]
        counts = [only @ np.ones_like(usual) for only in (only_a, only_b)]
        return [*filled, *counts, only_b @ usual, _dot(expected_a, expected_b)]

    blocks = (np.split(side, range(_BLOCK, len(side), _BLOCK)) for side in (a, b))
    to_a, to_b, only_a, only_b, chance, alike = np.hstack(list(map(compare, *blocks)))
    total, norm = expected.sum(axis=1), np.sqrt(_dot(expected, expected))
    lacking = total - _dot(expected, has)
    rough = _fills(groups, groups.forms.short_tail)
    same, rough_slots = (rough[a] * rough[b]).sum(axis=1), rough.sum(axis=1)

    # How much larger the other groups with these slots are.
    size = log(groups.size)
    others = fills @ (fills.T @ size / (uses + 1)) - size * (fills @ (1 / (uses + 1)))
    shortfall = others / slots - size
    return {
        "same_slots_a": same / rough_slots[a],
        "same_slots_b": same / rough_slots[b],
        "a_expects_b": log((to_a + 0.02) / (only_b + 0.5)),
        "b_expects_a": log((to_b + 0.02) / (only_a + 0.5)),
        "slot_lift": log((to_a + 0.02) / (chance + 0.02)),
        "lacks_a": (lacking / (total + 0.1))[a],
        "shortfall_a": shortfall[a],
        "shortfall_b": shortfall[b],
        "company": alike / (norm[a] * norm[b] + 1e-3),
    }


def _fills(groups: Groups, tail: Ints) -> csr_array:
    shape = len(groups), max(_LANDMARKS, tail.max() + 1)
    return csr_array((np.ones(len(tail), np.float32), (groups.of_form, tail)), shape).sign()


def _dot(a: Floats, b: np.ndarray) -> Floats:
    return np.einsum("ij,ij->i", a, b)

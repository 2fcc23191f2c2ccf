"""The built-in linkages: how far a merged cluster is from the others."""

import numpy as np

from ...core.arrays import Floats
from ...hooks import Register, hookimpl


def average(to_a: Floats, to_b: Floats, weight_a: Floats, weight_b: Floats) -> Floats:
    """The mean distance between the stems of two clusters."""
    # Written as a step from `to_a`, so that equal distances stay exactly tied.
    return to_a + (to_b - to_a) * (weight_b / (weight_a + weight_b))


def single(to_a: Floats, to_b: Floats, weight_a: Floats, weight_b: Floats) -> Floats:
    """The distance between the nearest stems of two clusters."""
    return np.minimum(to_a, to_b)


def complete(to_a: Floats, to_b: Floats, weight_a: Floats, weight_b: Floats) -> Floats:
    """The distance between the farthest stems of two clusters."""
    return np.maximum(to_a, to_b)


@hookimpl
def paradigms_register_linkages(register: Register) -> None:
    for linkage in (average, single, complete):
        register(linkage.__name__, linkage)

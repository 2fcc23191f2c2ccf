"""The built-in distances between suffix vectors."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...core.arrays import Floats
from ...hooks import Register, hookimpl
from .vectors import Between, Distance, unique_rows


def morph_stat(vectors: csr_array) -> Between:
    """Like hamming, but a missing affix counts less the more the stem's other affixes imply it."""
    # Affixes that the same stems take count as one, many times over. Otherwise a stem with
    # thousands of its own would cost their square.
    takers = vectors.T.tocsr()
    taken = np.flatnonzero(np.diff(takers.indptr))
    kind, first = unique_rows(takers[taken])
    affixes, times = taken[first], np.bincount(kind).astype(np.float64)
    together = (takers[affixes] @ takers[affixes].T).astype(np.float64)
    stems = together.diagonal()
    # implies[k, i] is P(i | k), as a share of all that the other affixes say for i.
    implies = diags_array(times / stems) @ (together - diags_array(stems))
    implies = csr_array(implies @ diags_array(_ratio(1, implies.sum(axis=0) + times - 1)))

    def lacking(a: csr_array, b: csr_array) -> Floats:
        """What it costs each of `b` to lack the affixes of each of `a`."""
        a, b = a[:, affixes] @ diags_array(times), b[:, affixes]
        implied = b @ implies
        excused = implied - implied.multiply(b) + b
        return a.sum(axis=1)[:, None] - (a @ excused.T).toarray()

    def between(a: csr_array, b: csr_array) -> Floats:
        cost = lacking(a, b)
        return cost + (cost if a is b else lacking(b, a)).T

    return between


def _pooling_loss(both: Floats, a: Floats, b: Floats, neither: Floats) -> Floats:
    """The log-likelihood lost if two stems must draw their affixes from one distribution.

    This is `likelihood` where a tree is needed: under a named linkage, and over the paradigms.
    """
    of_a, of_b, of_all = both + a, both + b, 2 * both + a + b
    return of_a * np.log(of_all / of_a) + of_b * np.log(of_all / of_b) - 2 * both * np.log(2)


def _from_counts(formula: Callable[..., Floats], summary: str) -> Distance:
    """A distance that follows from how many affixes both stems, one, or neither of them take."""

    def between(a: csr_array, b: csr_array) -> Floats:
        both = (a @ b.T).toarray()
        only_a, only_b = a.sum(axis=1)[:, None] - both, b.sum(axis=1) - both
        return formula(both, only_a, only_b, a.shape[1] - both - only_a - only_b)

    def distance(vectors: csr_array) -> Between:
        return between

    distance.__doc__ = summary
    return distance


def _ratio(above: Floats | int, below: Floats) -> Floats:
    return np.divide(above, below, out=np.zeros_like(below), where=below != 0)


# SciPy's own functions take dense rows, which thousands of affixes make slow and large.
_BY_COUNTS: dict[str, tuple[Callable[..., Floats], str]] = {
    "likelihood": (
        _pooling_loss,
        "Our own model: each stem joins the paradigm under which its forms are likeliest.",
    ),
    "hamming": (
        lambda both, a, b, neither: a + b,
        "The number of affixes that only one of two stems takes.",
    ),
    "jaccard": (
        lambda both, a, b, neither: _ratio(a + b, both + a + b),
        "As in SciPy: the share of two stems' affixes that only one takes.",
    ),
    "dice": (
        lambda both, a, b, neither: _ratio(a + b, 2 * both + a + b),
        "As in SciPy: jaccard with shared affixes counted twice.",
    ),
    "sokalsneath": (
        lambda both, a, b, neither: _ratio(a + b, both / 2 + a + b),
        "As in SciPy: jaccard with unshared affixes counted twice.",
    ),
    "cosine": (
        lambda both, a, b, neither: 1 - _ratio(both, np.sqrt((both + a) * (both + b))),
        "As in SciPy: one minus the cosine of the two vectors.",
    ),
    "rogerstanimoto": (
        lambda both, a, b, neither: _ratio(a + b, (both + neither) / 2 + a + b),
        "As in SciPy: the share of all affixes on which two stems differ, those counted twice.",
    ),
    "russellrao": (
        lambda both, a, b, neither: _ratio(a + b + neither, both + a + b + neither),
        "As in SciPy: the share of all affixes that two stems do not both take.",
    ),
    "yule": (
        lambda both, a, b, neither: _ratio(2 * a * b, both * neither + a * b),
        "As in SciPy: zero where one stem's affixes are among the other's.",
    ),
}


@hookimpl
def paradigms_register_distances(register: Register) -> None:
    register("morph_stat", morph_stat)
    for name, (formula, summary) in _BY_COUNTS.items():
        register(name, _from_counts(formula, summary))

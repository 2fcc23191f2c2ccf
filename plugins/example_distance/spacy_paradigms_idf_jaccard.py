"""An example plugin. Copy this folder to package a distance of your own."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from spacy_paradigms import hookimpl


def idf_jaccard(
    vectors: csr_array, *, affixes: list[tuple[str, str]], counts: np.ndarray
) -> Callable[[csr_array, csr_array], np.ndarray]:
    """A weighted Jaccard distance, in which a missing affix counts less if it is seldom used."""
    takers, taken = vectors.sum(axis=0), vectors.sum(axis=1)
    # An affix that few stems take tells much about their class.
    weights = np.log1p(len(counts) / takers)
    # A long affix is little used, so its absence is often a gap.
    weights /= [1 + len(prefix + suffix) for prefix, suffix in affixes]
    # So is one that needs more frequent stems to show than the affixes beside it do.
    needs = np.log1p(counts) @ vectors / takers
    weights /= np.exp(needs - (vectors @ needs / taken) @ vectors / takers)

    def between(a: csr_array, b: csr_array) -> np.ndarray:
        shared = (a.multiply(weights) @ b.T).toarray()
        either = (a @ weights)[:, None] + b @ weights - shared
        # With the root, a large table does not hide its differences as in the plain Jaccard.
        return (either - shared) / np.sqrt(either)

    return between


@hookimpl
def paradigms_register_distances(register: Callable[[str, Callable], None]) -> None:
    register("idf_jaccard", idf_jaccard)

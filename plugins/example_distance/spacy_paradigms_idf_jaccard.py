"""An example plugin. Copy this folder to package a distance of your own."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from spacy_paradigms import hookimpl


def idf_jaccard(vectors: csr_array) -> Callable[[csr_array, csr_array], np.ndarray]:
    """Jaccard distance in which an affix weighs more the fewer stems take it."""
    weights = np.log1p(vectors.shape[0] / vectors.sum(axis=0))

    def between(a: csr_array, b: csr_array) -> np.ndarray:
        shared = (a.multiply(weights) @ b.T).toarray()
        return 1 - shared / ((a @ weights)[:, None] + b @ weights - shared)

    return between


@hookimpl
def paradigms_register_distances(register: Callable[[str, Callable], None]) -> None:
    register("idf_jaccard", idf_jaccard)

"""The genetic-algorithm stemmer of Detorakis and Tambouratzis."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from spacy_paradigms import hookimpl

if TYPE_CHECKING:
    from spacy_paradigms import Splits, Vocabulary


def ga(
    vocabulary: Vocabulary,
    *,
    frequencies: float = 0.2,
    resemblance: float = 1.0,
    sharing: float = 3.0,
    endings: float = 0.25,
    population: int = 6,
    section: int = 12,
    mu: int = 10,
    generations: int = 100,
    seed: int = 0,
) -> Splits:
    """Splits every form by a genetic algorithm that learns from a sample of splits."""
    # Listing the plugins imports this module, and should not wait for SciPy.
    from .settings import Search, Weights
    from .stemmer import split_all

    weights = Weights(frequencies, resemblance, sharing, endings)
    return split_all(vocabulary, weights, Search(population, section, mu, generations), seed)


@hookimpl
def paradigms_register_stemmers(register: Callable[[str, Callable], None]) -> None:
    register("ga", ga)

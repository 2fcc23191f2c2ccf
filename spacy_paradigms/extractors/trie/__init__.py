"""The extractor of Janicki: a trie of suffix sets, partitioned by mutual information."""

from numbers import Real

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ...arrays import group_best, number
from ...errors import ParadigmsError
from ...letters import Letters
from ...records import Ints, Lexemes, Splits, Vocabulary
from .description import description_length
from .suffix_sets import Chains, chain_suffix_sets

KAPPAS = tuple(0.001 * 2.0**power for power in range(-3, 7))  # tried where none is given


def trie(vocabulary: Vocabulary, splits: Splits, *, kappa: float | None = None) -> Lexemes:
    """Groups forms whose suffixes depend on one another, by Janicki's trie of suffix sets."""
    if kappa is not None and (
        isinstance(kappa, bool) or not (isinstance(kappa, Real) and 0 < kappa <= 1)
    ):
        raise ParadigmsError(
            "The setting 'kappa' of the extractor 'trie' must be a number above 0 and at most 1, "
            f"not {kappa!r}. Leave it out to have it chosen from the data."
        )
    letters = Letters.of(vocabulary.forms)
    chains = chain_suffix_sets(letters)
    start = _by_stem(letters, splits)
    if kappa is None:
        kappa = min(KAPPAS, key=lambda k: description_length(letters, _lexemes(chains, k, start)))
    return Lexemes.of(np.arange(len(start)), _lexemes(chains, kappa, start))


def _by_stem(letters: Letters, splits: Splits) -> Ints:
    """Number the forms, equally where a stemmer gave them one stem and no other."""
    group = np.arange(len(letters.lengths))
    form = splits.form
    sure = np.bincount(form)[form] == 1
    stem, example = number(letters.piece(form[sure], splits.start[sure], splits.end[sure]))
    group[form[sure]] = form[sure][example[stem]]
    return group


def _lexemes(chains: Chains, kappa: float, start: Ints) -> Ints:
    """Each form's lexeme: the groups of `start`, joined wherever a part holds forms of both."""
    linked = np.flatnonzero(chains.information >= kappa)
    ends = start[chains.form[linked - 1]], start[chains.form[linked]]
    graph = sparse.coo_array((np.ones(len(linked), bool), ends), shape=(len(start), len(start)))
    return connected_components(graph, directed=False)[1][start]

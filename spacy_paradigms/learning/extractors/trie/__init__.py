"""The extractor of Janicki: a trie of suffix sets, partitioned by mutual information."""

from numbers import Real

import numpy as np

from ....core.arrays import Ints, group_max, number
from ....core.errors import ParadigmsError
from ....core.letters import Letters
from ....core.records import Lexemes, Splits, Vocabulary
from .description import description_length
from .suffix_sets import Chains, chain_suffix_sets

TRIALS = 6  # values of κ, each half the one before


def trie(vocabulary: Vocabulary, splits: Splits, *, kappa: float | None = None) -> Lexemes:
    """Groups forms whose suffixes depend on one another, by Janicki's trie of suffix sets."""
    if kappa is not None and (
        isinstance(kappa, bool) or not (isinstance(kappa, Real) and 0 < kappa <= 1)
    ):
        raise ParadigmsError(
            "The setting 'kappa' of the extractor 'trie' must be a number above 0 and at most 1, "
            f"not {kappa!r}. Leave it out to have it chosen from the data."
        )
    letters = vocabulary.letters
    chains = chain_suffix_sets(letters)
    start = _by_stem(letters, splits)
    lexeme = chains.lexemes(kappa or choose_kappa(letters, chains), start)
    return Lexemes.of(np.arange(len(lexeme)), lexeme)


def choose_kappa(letters: Letters, chains: Chains) -> float:
    """The κ whose lexemes describe the word list most briefly."""
    tied = np.flatnonzero(chains.information)
    ends = chains.form[np.concatenate([tied - 1, tied])]
    strongest = group_max(ends, np.tile(chains.information[tied], 2), len(letters.lengths))
    # Large tables are briefer in pieces, so κ stays well below a form's usual strongest tie.
    highest = max(strongest.sum() / max(np.count_nonzero(strongest), 1) / 10, 0.001)
    alone = np.arange(len(strongest))
    return min(
        (float(highest) / 2**trial for trial in range(TRIALS)),
        key=lambda kappa: description_length(letters, chains.lexemes(kappa, alone)),
    )


def _by_stem(letters: Letters, splits: Splits) -> Ints:
    """Number the forms, equally where a stemmer gave them one stem and no other."""
    group = np.arange(len(letters.lengths))
    form = splits.form
    sure = np.bincount(form)[form] == 1
    stem, example = number(letters.piece(form[sure], splits.start[sure], splits.end[sure]))
    group[form[sure]] = form[sure][example[stem]]
    return group

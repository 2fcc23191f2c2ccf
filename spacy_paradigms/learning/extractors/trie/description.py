"""How briefly a grouping into lexemes describes the word list, which is what chooses κ."""

import numpy as np
import scipy  # loads its submodules on first use

from ....core.arrays import Ints, group_max, number, set_fingerprints
from ....core.letters import Letters


def description_length(letters: Letters, lexeme: Ints) -> float:
    """The nats that it takes to write each lexeme as a stem and a suffix set.

    Lexemes left in pieces cost more stems. Lexemes run together cost sets that nothing else has.
    """
    form = np.arange(len(lexeme))
    member = group_max(lexeme, form, lexeme.max() + 1)
    shared = letters.common_prefix(form, member[lexeme])
    stem_length = -group_max(lexeme, -shared, len(member), -int(shared.max()))
    suffix, example = number(letters.piece(form, stem_length[lexeme], letters.lengths))
    suffix_set, first_user = number(set_fingerprints(lexeme, suffix))

    spelled = (stem_length + 1).sum() + (letters.lengths - stem_length[lexeme] + 1)[example].sum()
    return float(
        spelled * _nats(letters.codes) / len(letters.codes)
        + _nats(suffix_set)
        + _nats(suffix[first_user[suffix_set[lexeme]] == lexeme])
        # Neither the order of the lexemes nor that of a set's suffixes needs writing.
        - scipy.special.gammaln(len(member) + 1)
        - scipy.special.gammaln(np.bincount(lexeme)[first_user] + 1).sum()
    )


def _nats(symbols: Ints) -> float:
    return scipy.special.entr(np.bincount(symbols) / len(symbols)).sum() * len(symbols)

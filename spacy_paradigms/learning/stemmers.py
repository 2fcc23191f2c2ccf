"""The built-in stemmer, and how any other one's splits reach the table."""

from dataclasses import replace

import numpy as np

from ..core.arrays import NONE, Ints, group_max, joint
from ..core.records import Lexemes, Splits, Vocabulary
from ..hooks import Register, hookimpl
from .evidence import settle


def gold(vocabulary: Vocabulary) -> Splits:
    """Passes on the splits that the input gives, which may be none."""
    return vocabulary.given_splits()


def settle_with_splits(vocabulary: Vocabulary, found: Lexemes, splits: Splits) -> Lexemes:
    """Settle an extractor's lexemes, with a stemmer's splits wherever the input gives none."""
    # Before, so that forms that the stemmer left out are split like their lexeme's others.
    # After, since settling adds rows and splits anew those that a statement moves.
    return _impose(vocabulary, settle(vocabulary, _impose(vocabulary, found, splits)), splits)


def _impose(vocabulary: Vocabulary, rows: Lexemes, splits: Splits) -> Lexemes:
    """A row keeps its split if that is one of its form's, and otherwise takes the last of them."""
    if not len(splits.form):
        return rows
    split = group_max(splits.form, np.arange(len(splits.form)), len(vocabulary.forms), NONE)
    split = split[rows.form]
    stated = np.array([said.corrected or said.start != NONE for said in vocabulary.given] + [False])
    imposed = (split != NONE) & ~stated[rows.given]
    differs = imposed & ~np.isin(_keys(rows), _keys(splits))
    return replace(
        rows,
        start=np.where(differs, splits.start[split], rows.start),
        end=np.where(differs, splits.end[split], rows.end),
        irregular=rows.irregular & ~imposed,
    )


def _keys(rows: Lexemes | Splits) -> Ints:
    return joint(rows.form, rows.start << 16 | rows.end)


@hookimpl
def paradigms_register_stemmers(register: Register) -> None:
    register("gold", gold)

"""What the page and the terminal both say of lexemes."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..core.arrays import NONE
from ..table import Inflection, Paradigm, Table
from .spelling import rough_key

_CANDIDATES = 20  # of a paradigm's most frequent members, for its model


def inflects(forms: Iterable[Inflection], lang: str) -> bool:
    """Whether it was seen in several forms. Without a paradigm, it is then irregular."""
    return len({rough_key(form.form, lang) for form in forms if form.attested}) > 1


def irregular_words(table: Table) -> Iterator[str]:
    """The base forms of the lexemes that inflect but have no paradigm, most frequent first."""
    has_several = np.bincount(table.columns.rows.lexeme) > 1
    ids = np.flatnonzero(has_several & (table.columns.lexemes.paradigm == NONE))
    lexemes = map(table.lexeme, ids.tolist())
    return (lexeme.base_form for lexeme in lexemes if inflects(lexeme.forms, table.lang))


def model_of(table: Table, paradigm: Paradigm) -> int:
    """The lexeme whose grid stands for a paradigm's: a frequent one with many named cells."""

    def cells(lexeme: int) -> int:
        forms = table.lexeme(lexeme).forms
        return len({its.features for form in forms if form.attested for its in form.readings})

    return max(paradigm.lexemes[: _CANDIDATES if table.columns.has_tags else 1], key=cells)

"""What a table used to say of its forms, as fingerprints: an old sheet's cells are no edits."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Bools, Ints, run_starts, scramble
from ..core.letters import Letters
from ..core.lexicon import Lexicon
from ..core.words import MAX_LENGTH

CELLS = ("prefix", "stem", "suffix", "lemma", "paradigm")


def after(old: Lexicon, new: Lexicon, edited: tuple[Bools, Bools] | None = None) -> Ints:
    """The history of `new`: that of `old`, and the cells that only `old` has. It is sorted.

    If only some rows can differ, `edited` marks them in each.
    """
    was, now = map(_cells, (old, new), edited or (None, None))
    before, now = np.sort(np.append(old.history, was)), np.sort(now)
    return before[run_starts(before) & ~_among(before, now)]


def ever_held(lexicon: Lexicon, cells: Sequence[tuple[str, str, str]]) -> Bools:
    """For each form, column and value: whether it is or was so. Forms and splits are keys."""
    forms, columns, values = ([cell[part] for cell in cells] for part in range(3))
    column = np.array([*map(CELLS.index, columns)], np.int64)
    wanted = _combined(_prints(forms), column, _prints(values))
    return _among(wanted, np.sort(np.append(lexicon.history, _cells(lexicon))))


def _cells(lexicon: Lexicon, chosen: Bools | None = None) -> Ints:
    assert lexicon.bases is not None
    rows, letters = lexicon.rows if chosen is None else lexicon.rows.take(chosen), lexicon.letters
    length = letters.lengths[rows.form]
    lexemes, lexeme = np.unique(rows.lexeme, return_inverse=True)
    values = (
        letters.piece(rows.form, 0, rows.start),
        letters.piece(rows.form, rows.start, rows.end),
        letters.piece(rows.form, rows.end, length),
        _prints([lexicon.bases.spelling[its] for its in lexemes.tolist()])[lexeme],
        _prints([*lexicon.labels, ""])[lexicon.paradigm_of[rows.lexeme]],
    )
    form = letters.piece(rows.form, 0, length)
    return np.concatenate([_combined(form, column, its) for column, its in enumerate(values)])


def _combined(form: Ints, column: Ints | int, value: Ints) -> Ints:
    return scramble(form + column) + value


def _prints(texts: Sequence[str]) -> Ints:
    return Letters.of([text[:MAX_LENGTH].replace("\0", "") for text in texts]).prints()


def _among(wanted: Ints, ordered: Ints) -> Bools:
    return np.append(ordered, [0])[ordered.searchsorted(wanted)] == wanted

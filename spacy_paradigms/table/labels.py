"""Naming paradigms after a frequent member."""

from collections import Counter
from itertools import chain, count

import numpy as np

from ..arrays import run_starts
from ..clustering.pins import pinned_labels
from ..records import NONE, Ints
from .columns import Columns, offsets
from .draft import Draft


def choose_labels(draft: Draft, typical: Ints, previous: Columns | None) -> list[str]:
    """A unique label for each paradigm. Those that corrections name, or that were there, stay."""
    labels: dict[int, str] = {}
    pins = pinned_labels(draft.vocabulary, draft.rows)
    pinned = ((int(draft.paradigm_of[lexeme]), label) for lexeme, label in pins.items())
    taken = {""}
    for paradigm, label in chain(pinned, _heirs(draft, previous) if previous else ()):
        if paradigm not in labels and label not in taken:
            labels[paradigm] = label
            taken.add(label)

    # A bare stem shows no split, so a row with an affix is a better namesake.
    rows = draft.regular
    paradigm_of_row, cell = draft.paradigm[rows], draft.cell[rows]
    bare = (draft.suffix[rows] == 0) & (draft.rows.start[rows] == 0)
    rank = np.where(cell == typical[paradigm_of_row], 0, cell + 1) + bare * (len(rows) + 1)
    rows = rows[
        np.argsort(
            rank.astype(np.int64) * len(draft.paradigm_of) + draft.rows.lexeme[rows], kind="stable"
        )
    ]
    rows = rows[np.argsort(draft.paradigm[rows], kind="stable")]
    bounds = offsets(np.bincount(paradigm_of_row, minlength=len(typical)))
    for paradigm in range(len(typical)):
        if paradigm not in labels:
            its = rows[bounds[paradigm] : bounds[paradigm + 1]]
            names = (_name(draft, row) for row in its)
            numbered = (f"{_name(draft, its[0])}-{n}" for n in count(2))
            labels[paradigm] = next(name for name in chain(names, numbered) if name not in taken)
            taken.add(labels[paradigm])
    return [labels[paradigm] for paradigm in range(len(typical))]


def _name(draft: Draft, row: int) -> str:
    prefix, stem, suffix = draft.parts(row)
    return f"{prefix}-{stem}-{suffix}".strip("-") if prefix else f"{stem}-{suffix}"


def _heirs(draft: Draft, previous: Columns) -> list[tuple[int, str]]:
    """Paradigms with the old labels that they share most of their forms with, closest first."""
    first = run_starts(draft.rows.form)
    form, new = draft.rows.form[first], draft.paradigm[first]
    old_form = previous.forms.by_key.find(draft.letters.piece(form, 0, draft.letters.lengths[form]))
    old = previous.lexemes.paradigm[previous.rows.lexeme[previous.forms.rows[:-1][old_form]]]
    both = (old_form != NONE) & (old != NONE) & (new != NONE)
    new_sizes, old_sizes = np.bincount(new[both]), np.bincount(old[both])
    shared = Counter(zip(new[both].tolist(), old[both].tolist(), strict=True))
    return [
        (heir, previous.labels[ancestor])
        for (heir, ancestor), forms in shared.most_common()
        if 2 * forms >= min(new_sizes[heir], old_sizes[ancestor])
    ]

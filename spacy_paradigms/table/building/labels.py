"""Naming paradigms after a frequent member."""

from collections import Counter
from itertools import chain, count

import numpy as np

from ...arrays import group_max, offsets, run_starts
from ...clustering.pins import pinned_labels
from ...records import NONE, Floats, Ints
from ..columns import Columns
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

    rows = draft.regular[np.lexsort((-_merit(draft, typical), draft.paradigm[draft.regular]))]
    bounds = offsets(np.bincount(draft.paradigm[rows], minlength=len(typical)))
    for paradigm in range(len(typical)):
        if paradigm not in labels:
            its = rows[bounds[paradigm] : bounds[paradigm + 1]]
            names = (_name(draft, row) for row in its)
            numbered = (f"{_name(draft, its[0])}-{n}" for n in count(2))
            labels[paradigm] = next(name for name in chain(names, numbered) if name not in taken)
            taken.add(labels[paradigm])
    return [labels[paradigm] for paradigm in range(len(typical))]


def _merit(draft: Draft, typical: Ints) -> Floats:
    """How well each regular row would name its paradigm.

    It should show a split, have a real stem, and be the typical form of a lexeme whose affixes are
    the paradigm's. Frequency comes last, since the most frequent words are the least regular.
    """
    rows, cells = draft.rows.take(draft.regular), draft.cells
    cell, paradigm, stem = (
        draft.cell[draft.regular],
        draft.paradigm[draft.regular],
        rows.end - rows.start,
    )
    share = cells.lexemes / group_max(cells.paradigm, cells.lexemes, len(typical))[cells.paradigm]
    likeness = np.bincount(rows.lexeme, share[cell] - 0.3)[rows.lexeme]
    is_typical = likeness >= 0.6 * group_max(paradigm, likeness, len(typical))[paradigm]
    is_split = stem < draft.letters.lengths[rows.form]
    tests = np.array([is_split, stem >= 3, is_typical, stem >= 4, cell == typical[paradigm]])
    return 100 * np.array([16, 8, 4, 1, 2]) @ tests + np.log(draft.weight[draft.regular])


def _name(draft: Draft, row: int) -> str:
    prefix, stem, suffix = draft.parts(row)
    return "-".join(part.strip("-") for part in (prefix, stem, suffix) if part)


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

"""Naming paradigms after a frequent member."""

from collections import Counter
from dataclasses import replace
from itertools import chain, count

import numpy as np

from ..core.arrays import NONE, Floats, Ints, group_max, offsets, run_starts
from ..core.lexicon import Lexicon
from ..table.columns import Columns
from .base_forms import typical_cells


def choose_labels(lexicon: Lexicon, previous: Columns | None = None) -> Lexicon:
    """A unique label for each paradigm. Those that were there stay."""
    labels: dict[int, str] = {}
    typical = typical_cells(lexicon)
    taken = {""}
    for paradigm, label in _heirs(lexicon, previous) if previous else ():
        if paradigm not in labels and label not in taken:
            labels[paradigm] = label
            taken.add(label)

    rows = lexicon.regular[
        np.lexsort((-_merit(lexicon, typical), lexicon.paradigm[lexicon.regular]))
    ]
    bounds = offsets(np.bincount(lexicon.paradigm[rows], minlength=len(typical)))
    for paradigm in range(len(typical)):
        if paradigm not in labels:
            its = rows[bounds[paradigm] : bounds[paradigm + 1]]
            names = (_name(lexicon, row) for row in its)
            numbered = (f"{_name(lexicon, its[0])}-{n}" for n in count(2))
            labels[paradigm] = next(name for name in chain(names, numbered) if name not in taken)
            taken.add(labels[paradigm])
    return replace(lexicon, labels=[labels[paradigm] for paradigm in range(len(typical))])


def _merit(lexicon: Lexicon, typical: Ints) -> Floats:
    """How well each regular row would name its paradigm.

    It should show a split, have a real stem, and be the typical form of a lexeme whose affixes are
    the paradigm's. Frequency comes last, since the most frequent words are the least regular.
    """
    rows, cells = lexicon.rows.take(lexicon.regular), lexicon.cells
    cell, paradigm, stem = (
        lexicon.cell[lexicon.regular],
        lexicon.paradigm[lexicon.regular],
        rows.end - rows.start,
    )
    share = cells.lexemes / group_max(cells.paradigm, cells.lexemes, len(typical))[cells.paradigm]
    likeness = np.bincount(rows.lexeme, share[cell] - 0.3)[rows.lexeme]
    is_typical = likeness >= 0.6 * group_max(paradigm, likeness, len(typical))[paradigm]
    is_split = stem < lexicon.letters.lengths[rows.form]
    tests = np.array([is_split, stem >= 3, is_typical, stem >= 4, cell == typical[paradigm]])
    return 100 * np.array([16, 8, 4, 1, 2]) @ tests + np.log(lexicon.weight[lexicon.regular])


def _name(lexicon: Lexicon, row: int) -> str:
    prefix, stem, suffix = lexicon.parts(row)
    return "-".join(part.strip("-") for part in (prefix, stem, suffix) if part)


def _heirs(lexicon: Lexicon, previous: Columns) -> list[tuple[int, str]]:
    """Paradigms with the old labels that they share most of their forms with, closest first."""
    first = run_starts(lexicon.rows.form)
    form, new = lexicon.rows.form[first], lexicon.paradigm[first]
    old_form = previous.forms.by_key.find(
        lexicon.letters.piece(form, 0, lexicon.letters.lengths[form])
    )
    old = previous.lexemes.paradigm[previous.rows.lexeme[previous.forms.rows[:-1][old_form]]]
    both = (old_form != NONE) & (old != NONE) & (new != NONE)
    new_sizes, old_sizes = np.bincount(new[both]), np.bincount(old[both])
    shared = Counter(zip(new[both].tolist(), old[both].tolist(), strict=True))
    return [
        (heir, previous.labels[ancestor])
        for (heir, ancestor), forms in shared.most_common()
        if 2 * forms >= min(new_sizes[heir], old_sizes[ancestor])
    ]

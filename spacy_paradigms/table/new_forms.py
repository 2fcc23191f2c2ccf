"""Recognising an unseen form of a known lexeme: one of its stems, in an affix of its paradigm."""

import numpy as np

from ..arrays import ranges
from ..letters import Letters
from ..records import NONE, Ints
from .columns import Columns, Index, thousandths
from .endings import begins_with

LEAST_SCORE = 0.2
MOST_PREFIXES = 32


class NewForms:
    """Finds the lexemes that unseen words can belong to."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        cells = columns.cells
        prefixes, suffixes = ([affix[side] for affix in columns.affixes] for side in (0, 1))
        suffix_prints = _prints(suffixes)
        affix_prints = suffix_prints + 31 * _prints(prefixes)
        usable = np.flatnonzero(cells.fit >= LEAST_SCORE)
        affix = cells.affix[usable]
        self._cells = Index.of(_cell_prints(affix_prints[affix], cells.paradigm[usable]), usable)
        self._affixes = Index.of(affix_prints[affix])
        self._prefixes = list(dict.fromkeys(prefixes[i] for i in affix.tolist()))[:MOST_PREFIXES]
        self._depths = np.array(sorted({len(suffixes[i]) for i in affix.tolist()}), np.int32)

    def find(self, letters: Letters, unmarked: Letters, forms: Ints) -> tuple[Ints, ...]:
        """Each match's form, prefix and suffix lengths, lexeme and score. Best first."""
        stems, cells = self._columns.stems, self._columns.cells
        starters = [forms[begins_with(prefix, letters, forms)] for prefix in self._prefixes]
        form = np.concatenate([forms[:0], *starters])[:, None]
        sizes = np.array([len(prefix) for prefix in self._prefixes], np.int32)
        start = sizes.repeat([len(some) for some in starters])[:, None]
        lengths = letters.lengths[form]
        end = np.maximum(lengths - self._depths, start)
        affix = letters.piece(form, end, lengths) + 31 * letters.piece(form, 0, start)
        which, depth = ((self._affixes.find(affix) != NONE) & (end > start)).nonzero()
        form, start = form[which, 0], start[which, 0]
        end, affix = end[which, depth], affix[which, depth]

        run = stems.by_unmarked.find(unmarked.piece(form, start, end))
        cut = (run != NONE).nonzero()[0]
        first = stems.runs[run[cut]]
        which, stem = ranges(first, stems.runs[run[cut] + 1] - first)
        form, start, end, affix = (column[cut[which]] for column in (form, start, end, affix))
        lexeme = stems.lexeme[stem]
        cell = self._cells.find(_cell_prints(affix, self._columns.lexemes.paradigm[lexeme]))
        exact = letters.piece(form, start, end) == stems.print[stem]
        fit = cells.fit[cell] * np.where(exact, 1, 0.8 * cells.varies[cell]) * (cell != NONE)
        score = fit / (1 + 2.0 ** (3.5 - (end - start)))

        order = np.lexsort((-score, form))
        order = order[score[order] >= LEAST_SCORE]
        _, once = np.unique(form[order].astype(np.int64) << 32 | lexeme[order], return_index=True)
        order = order[np.sort(once)]
        form, score = form[order], score[order]
        score /= np.maximum(np.bincount(form, score)[form], 1)
        suffix = letters.lengths[form] - end[order]
        return form, start[order], suffix, lexeme[order], thousandths(score)


def _prints(texts: list[str]) -> Ints:
    letters = Letters.of(texts)
    return letters.piece(np.arange(len(texts)), 0, letters.lengths[: len(texts)])


def _cell_prints(affix: Ints, paradigm: Ints) -> Ints:
    return affix + paradigm.astype(np.int64) * 0x2545F4914F6CDD1D

"""Recognising an unseen form of a known lexeme: one of its stems, in an affix of its paradigm."""

import numpy as np

from ..arrays import number, ranges
from ..letters import Letters
from ..records import NONE, Ints
from .columns import Columns, Index, thousandths
from .guessing import begins_with
from .tails import Endings

LEAST_SCORE = 0.2
MOST_PREFIXES = 32


class NewForms:
    """Finds the lexemes that unseen words can belong to."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        cells = columns.cells
        prefixes, suffixes = ([affix[side] for affix in columns.affixes] for side in (0, 1))
        affix_prints = _prints(suffixes) + 31 * _prints(prefixes)
        usable = np.flatnonzero(cells.fit >= LEAST_SCORE)
        affix = cells.affix[usable]
        self._cells = Index.of(_cell_prints(affix_prints[affix], cells.paradigm[usable]), usable)
        self._prefixes = [*dict.fromkeys(prefixes[i] for i in affix.tolist())][:MOST_PREFIXES]

        # Each suffix lists its own length and those of the suffixes that it ends with.
        alphabet, texts = columns.guesses.alphabet, sorted({suffixes[i] for i in affix.tolist()})
        letters = Letters.of(texts)
        tails = alphabet.tails(letters, np.arange(len(texts)))
        lengths = letters.lengths[: len(texts)]
        depths = np.minimum(lengths, alphabet.depth)
        ending, first = number(tails)
        self._suffixes = Endings.of(alphabet, tails[first], depths[first], ending[first])
        self._cuts = np.zeros((len(first) + 1, lengths.max(initial=0) + 1), bool)
        self._cuts[ending, lengths] = True
        for depth in range(1, alphabet.depth + 1):
            these = first[depths[first] == depth]
            shorter = self._suffixes.find(alphabet.ending(tails[these], depth - 1))
            self._cuts[ending[these]] |= self._cuts[shorter]

    def find(self, letters: Letters, forms: Ints, tails: Ints) -> tuple[Ints, ...]:
        """Each match's form, prefix and suffix lengths, lexeme and score. Best first."""
        stems, cells = self._columns.stems, self._columns.cells
        starters = [begins_with(prefix, letters, forms) for prefix in self._prefixes]
        place = np.concatenate([forms[:0], *starters])
        start = np.array([*map(len, self._prefixes)], int).repeat([*map(len, starters)])
        cuts = self._cuts.take(self._suffixes.find(tails)[place], axis=0)
        which, suffix = np.divmod(cuts.ravel().nonzero()[0], cuts.shape[1])
        form, start = forms[place[which]], start[which]
        end = np.maximum(letters.lengths[form] - suffix, start)

        run = stems.by_unmarked.find(letters.unmarked().piece(form, start, end))
        cut = (run != NONE).nonzero()[0]
        if not len(cut):
            return (cut,) * 5
        first = stems.runs[run[cut]]
        which, stem = ranges(first, stems.runs[run[cut] + 1] - first)
        form, start, end = (column[cut[which]] for column in (form, start, end))
        affix = letters.piece(form, end, letters.lengths[form]) + 31 * letters.piece(form, 0, start)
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

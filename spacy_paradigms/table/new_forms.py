"""Recognising an unseen form of a known lexeme: one of its stems, in an affix of its paradigm."""

import numpy as np

from ..core.arrays import NONE, Floats, Ints, group_max, joint, number, ranges
from ..core.edits import Edit
from ..core.index import Index
from ..core.letters import Letters
from ..core.tails import Endings
from .columns import CERTAIN, Columns, thousandths
from .guessing import begins_with

LEAST_SCORE = 0.3
MOST_SCORE = 0.95  # the lexeme itself may be wrong
EVEN_STEM = 1.5  # the length at which a stem is as likely matched by chance as not
PER_LETTER = 1.6  # how much each further letter raises the odds
SURPRISE = 20  # a form expected this many times as often as the rarest would have been seen
MOST_PREFIXES = 32
LONGEST_TELLING_STEM = 9  # letters; more do not raise the odds
EVEN_CELL = 0.1  # a cell fits by half if it has this share of the lexemes of its paradigm's best
LEAST_FIT = 0.1  # for a cell to be tried
OTHER_MARKS = 0.5  # on the odds of a stem with other marks, in a paradigm whose stems change
AGREEMENT = 2  # how much a certain guess by ending adds to the odds of a lexeme that it fits


class NewForms:
    """Finds the lexemes that unseen words can belong to.

    `walkings` is cut before each known suffix that it ends in. `walking` + `s` is a match if some
    lexeme has that stem, and its paradigm that affix.
    """

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        cells = columns.cells
        most = group_max(cells.paradigm, cells.lexemes, len(columns.labels))[cells.paradigm]
        self._fit = cells.lexemes / (cells.lexemes + EVEN_CELL * most)
        edits, counts = (Edit(*edit) for edit in columns.guesses.edits), columns.forms.count
        growth = [len(e.new_front + e.new_back) - len(e.front + e.back) for e in edits]
        self._growth = np.array(growth)  # by edit, in letters
        totals = np.bincount(columns.rows.lexeme, counts[columns.rows.form])
        self._frequency = totals / counts.min().clip(1)  # by lexeme, against the rarest form
        usable = np.flatnonzero(self._fit >= LEAST_FIT)
        used, affix = np.unique(cells.affix[usable], return_inverse=True)
        prefixes, suffixes = ([columns.affixes[i][side] for i in used.tolist()] for side in (0, 1))
        affix_prints = Letters.of(suffixes).prints() + 31 * Letters.of(prefixes).prints()
        self._cells = Index.of(_cell_prints(affix_prints[affix], cells.paradigm[usable]), usable)
        self._prefixes = [*dict.fromkeys(prefixes[i] for i in affix.tolist())][:MOST_PREFIXES]

        # Each suffix lists its own length and those of the suffixes that it ends with.
        alphabet, texts = columns.guesses.alphabet, sorted(set(suffixes))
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

    def find(self, letters: Letters, forms: Ints, tails: Ints, guessed: Ints) -> tuple[Ints, ...]:
        """Each match's form, prefix and suffix lengths, lexeme and score. Best first."""
        stems, cells = self._columns.stems, self._columns.cells
        starters = [begins_with(prefix, letters, forms) for prefix in self._prefixes]
        place = np.concatenate([forms[:0], *starters])
        start = np.array([*map(len, self._prefixes)], int).repeat([*map(len, starters)])
        cuts = self._cuts.take(self._suffixes.find(tails)[place], axis=0)
        which, suffix = np.divmod(cuts.ravel().nonzero()[0], cuts.shape[1])
        place, start = place[which], start[which]
        form = forms[place]
        end = np.maximum(letters.lengths[form] - suffix, start)

        run = stems.by_unmarked.find(letters.unmarked().piece(form, start, end))
        cut = (run != NONE).nonzero()[0]
        if not len(cut):
            return (cut,) * 5
        first = stems.runs[run[cut]]
        which, stem = ranges(first, stems.runs[run[cut] + 1] - first)
        place, form, start, end = (column[cut[which]] for column in (place, form, start, end))
        affix = letters.piece(form, end, letters.lengths[form]) + 31 * letters.piece(form, 0, start)
        lexeme = stems.lexeme[stem]
        cell = self._cells.find(_cell_prints(affix, self._columns.lexemes.paradigm[lexeme]))
        exact = letters.piece(form, start, end) == stems.print[stem]
        odds = (
            self._fit[cell] * np.where(exact, 1, OTHER_MARKS * cells.varies[cell]) * (cell != NONE)
        )
        odds *= PER_LETTER ** (np.minimum(end - start, LONGEST_TELLING_STEM) - EVEN_STEM)
        odds /= 1 + self._frequency[lexeme] * cells.use[cell] / SURPRISE
        odds *= self._agreement(guessed[place], letters.lengths[form], lexeme)
        score = MOST_SCORE * odds / (1 + odds)

        order = np.lexsort((-score, form))
        order = order[score[order] >= LEAST_SCORE]
        _, once = np.unique(joint(form[order], lexeme[order]), return_index=True)
        order = order[np.sort(once)]
        form, score = form[order], score[order]
        score /= np.maximum(np.bincount(form, score)[form], 1)
        suffix = letters.lengths[form] - end[order]
        return form, start[order], suffix, lexeme[order], thousandths(score)

    def _agreement(self, guessed: Ints, lengths: Ints, lexeme: Ints) -> Floats:
        """How much the guess by ending raises the odds, or lowers them if it points elsewhere."""
        guesses, bases = self._columns.guesses, self._columns.lexemes.base_form.bounds
        sure = guesses.score[guessed] / CERTAIN
        agrees = lengths + self._growth[guesses.edit[guessed]] == bases[lexeme + 1] - bases[lexeme]
        return np.where(agrees, 1 + AGREEMENT * sure, 1 - sure)


def _cell_prints(affix: Ints, paradigm: Ints) -> Ints:
    return affix + paradigm.astype(np.int64) * 0x2545F4914F6CDD1D

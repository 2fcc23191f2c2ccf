"""Learning what a lemma looks like: how it ends, and which of its relatives are words.

`kot` and `miejsc` end alike, but only the lemma has relatives such as `kotów` and `kotowi`.
"""

import numpy as np
from scipy.sparse import coo_array, csr_array

from ...core.arrays import NONE, Bools, Floats, Ints, number
from ...core.index import Index
from ...core.lexicon import Lexicon
from ..regression import logistic_regression

SUFFIXES, LONGEST_SUFFIX = 64, 5  # the commonest ones, which make a form's relatives
LONGEST_ENDING, DEEPEST_CUT = 4, 2  # letters that are compared, and that a relative replaces
PER_FREQUENCY = 0.2  # what a relative gains for each unit of log frequency over the form
PENALTY = 3.0  # strong, since most traits are seen once or twice
OTHERS = 0.5  # the weight of a form that is no lemma: it may yet be another word's
ENDING = 1.5  # the value of an ending's trait; a relative's is from a tenth up to this
MOST_TAUGHT = 10_000
_BLOCK = 50_000  # forms judged at once


def lemma_likeness(lexicon: Lexicon, taught: Ints, is_lemma: Bools) -> Floats:
    """By form: the log odds that it is a lemma, by a logistic regression on the `taught` forms."""
    if not len(taught):
        return np.zeros(len(lexicon.vocabulary.forms), np.float32)
    spread = slice(None, None, len(taught) // MOST_TAUGHT + 1)
    taught, is_lemma = taught[spread], is_lemma[spread]
    traits = _Traits(lexicon, taught)
    shown = traits.of(taught)
    shown.resize(2 * len(taught), shown.shape[1])  # each form's second option, "no", has no traits
    choice, chosen = np.tile(np.arange(len(taught)), 2), np.append(is_lemma, OTHERS * ~is_lemma)
    slopes = logistic_regression(shown, choice, chosen, PENALTY)
    forms = np.arange(len(lexicon.vocabulary.spelled))
    blocks = np.split(forms, forms[_BLOCK::_BLOCK])
    return np.concatenate([traits.of(block) @ slopes for block in blocks])


class _Traits:
    """Describes forms: a column for each taught ending, and for each suffix in its place."""

    def __init__(self, lexicon: Lexicon, taught: Ints) -> None:
        self._lexicon, self._counts = lexicon, np.maximum(lexicon.vocabulary.counts, 1)
        self._endings = [Index.of(self._ending(taught, n)) for n in range(LONGEST_ENDING + 1)]
        self._taught = len(taught)
        letters, rows = lexicon.unmarked, lexicon.rows.take(lexicon.regular)
        suffixes = letters.piece(rows.form, rows.end, letters.lengths[rows.form])
        suffixes, times = np.unique(suffixes, return_counts=True)
        common = Index.of(suffixes[np.argsort(-times, kind="stable")[:SUFFIXES]])
        form, end = letters.cuts(2, LONGEST_SUFFIX)
        suffix = common.find(letters.piece(form, end, letters.lengths[form]))
        form, end, suffix = (column[suffix != NONE] for column in (form, end, suffix))
        stems = letters.piece(form, 0, end)
        stem, first = number(stems)
        self._stems = Index.of(stems[first])
        shape = len(first) + 1, SUFFIXES
        self._relatives = csr_array((self._counts[form], (stem, suffix)), shape)

    def of(self, forms: Ints) -> coo_array:
        letters, entries = self._lexicon.unmarked, []
        for cut, endings in enumerate(self._endings):
            ending = endings.find(self._ending(forms, cut))
            place = np.flatnonzero(ending != NONE)
            some, column = forms[place], (cut * self._taught + ending[place]) * (SUFFIXES + 1)
            entries.append((np.full(len(place), ENDING), place, column))
            if cut <= DEEPEST_CUT:
                stem = letters.piece(some, 0, np.maximum(letters.lengths[some] - cut, 0))
                its = self._relatives[self._stems.find(stem)].tocoo()
                lead = np.log(its.data / self._counts[some[its.row]])
                value = np.clip(1 + PER_FREQUENCY * lead, 0.1, ENDING)
                entries.append((value, place[its.row], column[its.row] + 1 + its.col))
        value, row, column = map(np.concatenate, zip(*entries, strict=True))
        width = len(self._endings) * self._taught * (SUFFIXES + 1)
        return coo_array((value, (row, column)), (len(forms), width))

    def _ending(self, forms: Ints, length: int) -> Ints:
        lengths = self._lexicon.letters.lengths[forms]
        return self._lexicon.letters.piece(forms, np.maximum(lengths - length, 0), lengths)

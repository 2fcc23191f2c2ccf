"""What the forms with a known lemma say about the lemmas of forms that end like them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from ...core.arrays import NONE, Floats, Ints, number
from ...core.edits import Edit
from ...core.index import Index
from ...core.lexicon import BaseForms, Lexicon
from ..guesser.examples import examples_of

LONGEST_ENDING = 5
SHORTEST_STEM = 3  # that a teacher keeps, unless its lemma is stated
DOUBT = 2  # how many teachers the shorter ending counts as
LEAST_CHANCE = 0.004
UNSTATED = 0.3  # the weight of a teacher whose lemma is not stated of that very form


@dataclass(frozen=True)
class Votes:
    """The chance that an edit makes a row's lemma is `chances[ending[row], edit]`."""

    edits: list[Edit]  # the first changes nothing
    chances: csr_array
    ending: Ints

    @classmethod
    def taught_by(cls, lexicon: Lexicon, teachers: Ints, bases: BaseForms) -> "Votes":
        """Each ending leans on the next shorter one. Forms with a prefix are counted apart."""
        rows, examples = lexicon.rows, examples_of(lexicon, teachers, bases)
        lengths = lexicon.letters.lengths[rows.form]
        back, new_back = np.array([(len(e.back), len(e.new_back)) for e in examples.edits]).T
        back, new_back = back[examples.edit], new_back[examples.edit]
        is_plain = (lengths[teachers] - back >= SHORTEST_STEM) & (new_back <= LONGEST_ENDING)
        weight = np.where(rows.given[teachers] != NONE, 1, UNSTATED * is_plain)

        prefix = 31 * lexicon.letters.piece(rows.form, 0, rows.start)
        levels = [csr_array((1, len(examples.edits)), dtype=np.float32)]
        ending, longer = np.zeros(len(lengths), int), np.arange(len(lengths))
        parent, known = np.zeros(len(teachers), int), 1
        for length in range(LONGEST_ENDING + 1):

            def prints(some: Ints, length: int = length) -> Ints:
                start = np.maximum(lengths[some] - length, 0)
                return prefix[some] + lexicon.letters.piece(rows.form[some], start, lengths[some])

            node, first = number(prints(teachers))
            places, shape = (node, examples.edit), (len(first), len(examples.edits))
            seen = csr_array((weight * (back <= length), places), shape, np.float32)
            chances = seen + DOUBT * levels[-1][parent[first]]
            chances.data /= (seen.sum(axis=1) + DOUBT).repeat(np.diff(chances.indptr))
            chances.data[chances.data < LEAST_CHANCE] = 0
            chances.eliminate_zeros()
            levels.append(chances)

            found = Index.of(prints(teachers[first])).find(prints(longer))
            ending[longer[found != NONE]] = known + found[found != NONE]
            longer = longer[(found != NONE) & (lengths[longer] - rows.start[longer] > length + 2)]
            parent, known = node, known + len(first)
        return cls(examples.edits, vstack(levels, "csr"), ending)

    def of(self, rows: Ints) -> tuple[Ints, Ints, Floats]:
        """For each vote of these rows: the row, the edit and its chance."""
        votes = self.chances[self.ending[rows]].tocoo()
        return rows[votes.row], votes.col, votes.data

    def for_itself(self) -> Floats:
        """By row: the chance that it is its own lemma."""
        return self.chances[:, [0]].toarray()[self.ending, 0]

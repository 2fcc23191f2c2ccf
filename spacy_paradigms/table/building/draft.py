"""The learned rows, with what every step of building a table needs to know about them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import group_best, joint, number
from ...letters import Letters
from ...records import NONE, Bools, Floats, Ints, Lexemes, Paradigms, Vocabulary
from ...words import respell
from ..columns import CellColumns, Index
from ..spelling import split_spelling


@dataclass(frozen=True)
class Draft:
    """Arrays are by row, unless their name or comment says otherwise."""

    vocabulary: Vocabulary
    spellings: list[str]  # by form
    letters: Letters
    unmarked: Letters
    rows: Lexemes
    by_key: Index  # of the forms
    paradigm_of: Ints  # by lexeme

    @classmethod
    def of(cls, vocabulary: Vocabulary, rows: Lexemes, paradigms: Paradigms) -> "Draft":
        """The rows, with their lexemes numbered from the most frequent."""
        usual = vocabulary.spellings
        spellings = list(map(usual.get, vocabulary.forms, map(respell, vocabulary.forms)))
        letters = Letters.of(vocabulary.forms)
        by_key = Index.of(letters.piece(np.arange(len(spellings)), 0, letters.lengths))
        draft = cls(
            vocabulary, spellings, letters, letters.unmarked(), rows, by_key, paradigms.of_lexeme
        )
        order = np.argsort(-np.bincount(rows.lexeme, draft.weight), kind="stable")
        renumbered = replace(rows, lexeme=np.argsort(order).astype(np.int32)[rows.lexeme])
        return draft.with_rows(renumbered, paradigms.of_lexeme[order].astype(np.int32))

    def with_rows(self, rows: Lexemes, paradigm_of: Ints) -> "Draft":
        return replace(self, rows=rows, paradigm_of=paradigm_of)

    def parts(self, row: int) -> tuple[str, str, str]:
        """A row's prefix, stem and suffix as spelled."""
        spelling = self.spellings[self.rows.form[row]]
        return split_spelling(spelling, int(self.rows.start[row]), int(self.suffix[row]))

    def stems(self, rows: Ints) -> list[str]:
        """The rows' stems as spelled."""
        columns = (
            column[rows].tolist() for column in (self.rows.form, self.rows.start, self.suffix)
        )
        return [
            split_spelling(self.spellings[f], a, b)[1] for f, a, b in zip(*columns, strict=True)
        ]

    def best_rows(self, merit: Floats | Ints) -> Ints:
        """For each lexeme, its row with the most merit."""
        return group_best(self.rows.lexeme, merit, len(self.paradigm_of))

    @cached_property
    def paradigm(self) -> Ints:
        return self.paradigm_of[self.rows.lexeme]

    @cached_property
    def suffix(self) -> Ints:
        """The suffix's length."""
        return self.letters.lengths[self.rows.form] - self.rows.end

    @cached_property
    def weight(self) -> Floats:
        """How often the form occurs in this lexeme. An unknown count is taken as one."""
        return np.maximum(self.vocabulary.counts[self.rows.form], 1) * (self.rows.score + 1e-3)

    @cached_property
    def by_frequency(self) -> Ints:
        """The rows by lexeme, most frequent first."""
        return np.argsort(100.0 * self.rows.lexeme - np.log(self.weight), kind="stable")

    @cached_property
    def main_row(self) -> Ints:
        """By lexeme: its most frequent row that has a stem."""
        return self.best_rows(self.weight * np.where(self.rows.irregular, 1e-20, 1))

    @cached_property
    def regular(self) -> Ints:
        """The rows that show an affix of a paradigm."""
        return np.flatnonzero((self.paradigm != NONE) & ~self.rows.irregular)

    @cached_property
    def alone(self) -> Bools:
        """Whether the row is all that is known of its lexeme."""
        unsplit = (self.rows.start == 0) & (self.suffix == 0) & (self.paradigm == NONE)
        return unsplit & (np.bincount(self.rows.lexeme)[self.rows.lexeme] == 1)

    @cached_property
    def stem(self) -> Ints:
        """The stem's fingerprint."""
        return self.letters.piece(self.rows.form, self.rows.start, self.rows.end)

    @cached_property
    def affix(self) -> Ints:
        """The number of the row's prefix and suffix, or NONE if it is not regular."""
        rows = self.rows.take(self.regular)
        prefix = self.letters.piece(rows.form, 0, rows.start)
        suffix = self.letters.piece(rows.form, rows.end, self.letters.lengths[rows.form])
        return self._spread(number(suffix + 31 * prefix)[0])

    @cached_property
    def affixes(self) -> list[list[str]]:
        """By affix: its prefix and suffix."""
        rows, forms = self.rows.take(self._examples(self.affix)), self.vocabulary.forms
        spans = zip(rows.form.tolist(), rows.start.tolist(), rows.end.tolist(), strict=True)
        return [[forms[form][:start], forms[form][end:]] for form, start, end in spans]

    @cached_property
    def cell(self) -> Ints:
        """The number of the row's paradigm and affix, or NONE. Better attested cells come first."""
        paradigm = self.paradigm[self.regular]
        cell, example = number(joint(paradigm, self.affix[self.regular]))
        order = np.lexsort((-np.bincount(cell), paradigm[example]))
        return self._spread(np.argsort(order)[cell])

    @cached_property
    def cells(self) -> CellColumns:
        example, cell = self._examples(self.cell), self.cell[self.regular]
        lexeme, paradigm = self.rows.lexeme[self.regular], self.paradigm[example]
        lexemes = np.bincount(cell[number(joint(cell, lexeme))[1]])
        size = np.bincount(self.paradigm_of + 1)[1:][paradigm]
        weight = self.weight[self.regular]
        share = weight / np.bincount(lexeme, weight)[lexeme]
        other_stem = self.stem != self.stem[self.main_row][self.rows.lexeme]
        varying = np.bincount(
            self.paradigm_of + 1,
            np.bincount(self.rows.lexeme, other_stem & ~self.rows.irregular) > 0,
        )
        return CellColumns(
            paradigm=paradigm.astype(np.int32),
            affix=self.affix[example],
            lexemes=lexemes.astype(np.int32),
            use=(np.bincount(cell, share) / lexemes).astype(np.float32),
            varies=varying[1:][paradigm] > 0.05 * size,
        )

    def _spread(self, of_regular: Ints) -> Ints:
        column = np.full(len(self.rows.form), NONE, np.int32)
        column[self.regular] = of_regular
        return column

    def _examples(self, numbers: Ints) -> Ints:
        """A row for each number."""
        example = np.full(numbers.max(initial=NONE) + 2, len(numbers))
        np.minimum.at(example, numbers, np.arange(len(numbers)))
        return example[:-1]

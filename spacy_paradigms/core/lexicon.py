"""The lexicon: all that has been learned so far. Every stage takes one and returns one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import NONE, Bools, Floats, Ints, group_best, joint, number
from .letters import Letters
from .records import Lexemes, Vocabulary
from .spelling import split_spelling
from .tails import Alphabet, Endings


@dataclass(frozen=True)
class CellColumns:
    """One entry per affix of a paradigm, ordered by paradigm, best attested first."""

    paradigm: Ints
    affix: Ints
    lexemes: Ints
    use: Floats  # its share of the occurrences of a lexeme that has it
    varies: Bools  # whether the paradigm's lexemes change their stems


@dataclass(frozen=True)
class GuessColumns:
    """The arrays have one entry per guess. The last one leaves a word as it is."""

    alphabet: Alphabet
    beginnings: list[str]  # sorted; the words with each of these prefixes are guessed apart
    by_ending: Endings
    shortest_stem: int
    edits: list[Any]
    prefix: Ints  # lengths
    suffix: Ints
    shortest: Ints  # the length of the shortest word that it applies to
    edit: Ints  # into `edits`: what makes the base form
    paradigm: Ints
    score: Ints


@dataclass(frozen=True)
class BaseForms:
    """By lexeme."""

    spelling: list[str]
    prefix: Ints  # its length


@dataclass(frozen=True)
class Tags:
    """The cells that each row fills. A tag is such as `("NOUN", "Case=Gen|Number=Sing")`."""

    names: Sequence[tuple[str, str]]  # distinct; the first is empty, and says that none is known
    # Distinct lists of a tag and its share in thousandths, likeliest first. The first is empty.
    readings: Sequence[Sequence[Sequence[int]]]
    of_row: Ints  # into `readings`


@dataclass(frozen=True)
class Lexicon:
    """Analyses, lexemes and paradigms. Arrays are by row of `rows`, unless they say otherwise.

    A field that is None or empty waits for its stage.
    """

    vocabulary: Vocabulary
    rows: Lexemes  # one for each analysis; lexemes are numbered from the most frequent
    paradigm_of: Ints  # by lexeme; NONE for one that has no paradigm
    tree: Floats | None = None  # over the paradigms, as SciPy lays out a linkage
    lemmas: Mapping[int, str] = field(default_factory=dict)  # by lexeme: those inferred
    labels: Sequence[str] = ()  # by paradigm
    bases: BaseForms | None = None
    guesses: GuessColumns | None = None
    open_case: Ints | Bools | None = None  # by lexeme: a word's capital is likely its own
    detached_endings: Sequence[str] = ()  # such as "'da" and "-ben"
    optional_letters: str = ""  # those that writers may leave unmarked, such as "ё"
    tags: Tags | None = None
    generator: Mapping[str, Any] = field(default_factory=dict)  # see `generation.Network.saved`
    named: Sequence[str] = ()  # the labels that users chose
    history: Ints = field(default_factory=lambda: np.zeros(0, np.int64))  # see `table.history`

    @classmethod
    def of(
        cls,
        vocabulary: Vocabulary,
        rows: Lexemes,
        paradigm_of: Ints | None = None,
        lemmas: Mapping[int, str] = {},
    ) -> "Lexicon":
        """From settled rows, and what is known of their lexemes under the rows' own numbers."""
        if paradigm_of is None:
            paradigm_of = np.full(rows.lexeme.max() + 1, NONE)
        weight = cls(vocabulary, rows, paradigm_of).weight
        order = np.argsort(-np.bincount(rows.lexeme, weight), kind="stable")
        rank = np.argsort(order).astype(np.int32)
        return cls(
            vocabulary,
            replace(rows, lexeme=rank[rows.lexeme]),
            paradigm_of[order].astype(np.int32),
            lemmas={int(rank[lexeme]): lemma for lexeme, lemma in lemmas.items()},
        )

    @property
    def letters(self) -> Letters:
        return self.vocabulary.letters

    @property
    def unmarked(self) -> Letters:
        return self.vocabulary.unmarked

    @cached_property
    def given_lemmas(self) -> dict[int, str]:
        """By lexeme: the lemma that the input gives it, if any."""
        rows, given = self.rows.take(self.rows.given != NONE), self.vocabulary.given
        pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
        return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}

    def parts(self, row: int) -> tuple[str, str, str]:
        """A row's prefix, stem and suffix as spelled."""
        spelling = self.vocabulary.spelled[self.rows.form[row]]
        return split_spelling(spelling, int(self.rows.start[row]), int(self.suffix[row]))

    def stems(self, rows: Ints) -> list[str]:
        """The rows' stems as spelled."""
        columns = (
            column[rows].tolist() for column in (self.rows.form, self.rows.start, self.suffix)
        )
        return [
            split_spelling(self.vocabulary.spelled[f], a, b)[1]
            for f, a, b in zip(*columns, strict=True)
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
        return self._spread(number(self.rows.take(self.regular).affixes(self.letters))[0])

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

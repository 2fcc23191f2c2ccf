"""What the stages of learning hand to one another. Forms are named by their vocabulary index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NONE, Bools, Floats, Ints
from .index import Index
from .letters import Letters
from .words import respell


class Given(NamedTuple):
    """One statement that an input or a user makes about a form. Empty fields say nothing."""

    form: str  # the key
    start: int = NONE  # the stem is form[start:end]
    end: int = NONE
    lemma: str = ""  # as spelled
    lexeme: str = ""  # an opaque id
    paradigm: str = ""  # a label; only corrections have one
    spelling: str = ""  # how this statement spelled the form, where not as the key
    corrected: bool = False  # a correction replaces the form's other statements
    times: int = 0  # how often it was made; 0 is unknown
    pos: str = ""  # as the input wrote it: NOUN
    features: str = ""  # likewise: Case=Nom|Number=Plur, or N;PL
    confirms: bool = False  # a correction that agreed with the form's lexeme, which stays with it

    @property
    def is_analysis(self) -> bool:
        """Whether it places the form in a lexeme. Tags alone do not."""
        return bool(self.corrected or self.lemma or self.lexeme or self.start != NONE)

    @property
    def is_anchor(self) -> bool:
        """Whether it only tied a label to the form's paradigm, as tables of format 1 did."""
        return bool(self.paradigm) and not self.corrected


class Token(NamedTuple):
    """A token of an annotated sentence. Empty fields say nothing."""

    text: str  # as spelled
    lemma: str = ""
    pos: str = ""
    features: str = ""


@dataclass(frozen=True)
class Vocabulary:
    """The distinct forms of the input, and all that it says about them."""

    forms: Sequence[str]  # keys, sorted
    counts: Ints  # 0 is unknown
    spellings: Mapping[str, str] = field(default_factory=dict)  # where not `respell(key)`
    given: Sequence[Given] = ()  # distinct and sorted, each about one of `forms`
    lang: str = "xx"
    sentences: Sequence[tuple[Token, ...]] = ()  # the annotated ones, sorted; never saved
    chooser: bytes = b""  # what was learned from sentences, once they are gone
    # The forms that were only seen where any word takes capitals, as at a sentence's start.
    caseless: frozenset[str] = field(default=frozenset(), compare=False)

    @cached_property
    def letters(self) -> Letters:
        return Letters.of(self.forms)

    @cached_property
    def unmarked(self) -> Letters:
        """The letters without their diacritics."""
        return self.letters.unmarked()

    @cached_property
    def has_capital(self) -> Bools:
        """By form: whether its usual spelling begins with one."""
        return np.array([text[0].isupper() for text in self.spelled])

    @cached_property
    def by_key(self) -> Index:
        """Finds a form by the fingerprint of its key."""
        return Index.of(self.letters.prints())

    @cached_property
    def spelled(self) -> list[str]:
        """Each form in its usual spelling."""
        respelled = respell("\0".join(self.forms)).split("\0")
        return list(map(self.spellings.get, self.forms, respelled))

    @cached_property
    def gives_split(self) -> Bools:
        """By statement: whether it splits its form. A last False serves the rows that have none."""
        return np.array([said.start != NONE for said in self.given] + [False])

    def live_statements(self) -> list[int]:
        """The places in `given` of the analyses that no correction has replaced."""
        corrected = {said.form for said in self.given if said.corrected}
        return [
            i
            for i, said in enumerate(self.given)
            if said.corrected or (said.is_analysis and said.form not in corrected)
        ]

    def live_analyses(self) -> dict[int, int]:
        """How often each live analysis was stated, by the place of its commonest statement.

        Statements that differ only in their tags are one analysis.
        """
        alike: dict[Given, list[int]] = {}
        for i in self.live_statements():
            alike.setdefault(self.given[i]._replace(times=0, pos="", features=""), []).append(i)
        times = [said.times for said in self.given]
        return {
            max(its, key=times.__getitem__): sum(times[i] for i in its) for its in alike.values()
        }

    def given_splits(self) -> "Splits":
        """The splits that the live statements give."""
        index = {form: i for i, form in enumerate(self.forms)} if self.given else {}
        live = (self.given[i] for i in self.live_statements())
        return Splits.of((index[s.form], s.start, s.end) for s in live if s.start != NONE)


@dataclass(frozen=True)
class Splits:
    """One row per split: the stem is `forms[form][start:end]`. A form has any number of rows."""

    form: Ints
    start: Ints
    end: Ints

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, int]]) -> "Splits":
        """From rows of form, start and end, in any order."""
        return cls(*np.array(sorted(set(rows)), np.int32).reshape(-1, 3).T)


@dataclass(frozen=True)
class Lexemes:
    """One row per analysis: a form, a lexeme that it belongs to, and its split there.

    Rows of one lexeme may spell their stem differently: those are its stem variants.
    Once settled, every form has a row and every row a split, lexemes are numbered from 0
    without gaps, and rows are ordered by form, best analysis first.
    """

    form: Ints
    lexeme: Ints
    start: Ints  # NONE until split
    end: Ints
    score: Floats  # the probability that the form belongs here
    irregular: Bools  # shares no stem with its lexeme: unsplit, and never clustered or guessed from
    given: Ints  # the statement in `Vocabulary.given` behind the row, or NONE if it was learned

    @classmethod
    def of(
        cls,
        form: ArrayLike,
        lexeme: ArrayLike,
        start: ArrayLike = NONE,
        end: ArrayLike = NONE,
        score: ArrayLike = 1.0,
    ) -> "Lexemes":
        """An extractor's answer. Rows left unsplit are split at their lexeme's common stem."""

        def column(values: ArrayLike, dtype: type = np.int32) -> np.ndarray:
            return np.broadcast_to(values, np.shape(form)).astype(dtype)

        return cls(
            *(column(values) for values in (form, lexeme, start, end)),  # type: ignore[misc]
            score=column(score, np.float32),
            irregular=column(False, bool),
            given=column(NONE),
        )

    def affixes(self, letters: Letters) -> Ints:
        """A fingerprint of each row's prefix and suffix together."""
        suffix = letters.piece(self.form, self.end, letters.lengths[self.form])
        return suffix + 31 * letters.piece(self.form, 0, self.start)

    def take(self, rows: Ints | Bools) -> "Lexemes":
        """The chosen rows."""
        return Lexemes(*(getattr(self, column.name)[rows] for column in fields(self)))

    def join(self, other: "Lexemes") -> "Lexemes":
        """These rows, then the other's."""
        names = (column.name for column in fields(self))
        return Lexemes(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

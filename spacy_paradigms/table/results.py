"""What a table answers with. All text is in real spelling."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Analysis(NamedTuple):
    """One reading of a word."""

    prefix: str
    stem: str
    suffix: str
    base_form: str
    lexeme: int | None  # None for a guess that joins no known lexeme
    paradigm: str  # "" for a word that shows no inflection
    score: float  # the probability that the word belongs with this base form


class Inflection(NamedTuple):
    """One form of a lexeme: attested, or else predicted from its paradigm."""

    form: str
    prefix: str
    stem: str
    suffix: str
    count: int  # type: ignore[assignment]  # 0 where it is predicted, or counts are unknown
    attested: bool


class Lexeme(NamedTuple):
    """The forms of one word: the attested ones, most frequent first, then the predicted ones."""

    id: int
    base_form: str
    paradigm: str
    forms: list[Inflection]


class Affix(NamedTuple):
    """A prefix and suffix of a paradigm, and how many of its lexemes are attested with them."""

    prefix: str
    suffix: str
    lexemes: int


@dataclass(frozen=True)
class Paradigm:
    """An inflection class."""

    label: str
    affixes: tuple[Affix, ...]  # best attested first
    lexemes: Sequence[int] = field(repr=False)  # ids, most frequent first


class Entry(NamedTuple):
    """One stored analysis of one form."""

    form: str
    analysis: Analysis
    count: int  # type: ignore[assignment]
    source: str  # "learned", "given" or "corrected"

"""What a table answers with. All text is in real spelling."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

_Self = TypeVar("_Self", bound="_Extended")


class _Extended:
    """Gives a named tuple attributes that are not among its items, so it unpacks without them."""

    def _with(self: _Self, attributes: dict[str, Any]) -> _Self:
        copy = tuple.__new__(type(self), self)  # type: ignore[type-var, arg-type]
        copy.__dict__ = attributes
        return copy

    def _replace(self: _Self, **items: Any) -> _Self:
        return super()._replace(**items)._with(dict(vars(self)))  # type: ignore[misc]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Extended) and vars(self) != vars(other):
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        more = "".join(f", {name}={value!r}" for name, value in vars(self).items())
        return f"{super().__repr__()[:-1]}{more})"


class Reading(NamedTuple):
    """A cell that a form fills, in the input's notation."""

    pos: str
    features: str
    share: float  # of the form's uses in its lexeme


class _Analysis(NamedTuple):
    prefix: str
    stem: str
    suffix: str
    base_form: str
    lexeme: int | None  # None for a guess that joins no known lexeme
    paradigm: str  # "" for a word that shows no inflection
    score: float  # the probability that the word belongs with this base form


class Analysis(_Extended, _Analysis):
    """One reading of a word. Its part of speech and features are "" where they are unknown."""

    pos = ""
    features = ""

    def tagged(self, pos: str, features: str) -> "Analysis":
        """A copy with this part of speech and these features."""
        return self._with({"pos": pos, "features": features} if pos or features else {})


class _Inflection(NamedTuple):
    form: str
    prefix: str
    stem: str
    suffix: str
    count: int  # type: ignore[assignment]  # 0 where it is predicted, or counts are unknown
    attested: bool


class Inflection(_Extended, _Inflection):
    """One form of a lexeme: attested, or else predicted."""

    readings: tuple[Reading, ...] = ()  # the cells that it fills, likeliest first

    @property
    def pos(self) -> str:
        return self.readings[0].pos if self.readings else ""

    @property
    def features(self) -> str:
        return self.readings[0].features if self.readings else ""

    def filling(self, readings: tuple[Reading, ...]) -> "Inflection":
        """The form in these cells."""
        return self._with({"readings": readings} if readings else {})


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

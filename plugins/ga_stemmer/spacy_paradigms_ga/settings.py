"""The stemmer's settings, checked before any work starts."""

from dataclasses import astuple, dataclass
from numbers import Integral, Real

from spacy_paradigms import ParadigmsError


@dataclass(frozen=True)
class Weights:
    """What each term counts for in the fitness."""

    frequencies: float
    resemblance: float
    sharing: float
    endings: float

    def __post_init__(self) -> None:
        for name in vars(self):
            _check(self, name, Real, 0, 1000)
        if not any(astuple(self)):
            raise ParadigmsError(
                f"The stemmer 'ga' needs one of its weights above 0: {', '.join(vars(self))}."
            )


@dataclass(frozen=True)
class Search:
    population: int  # individuals in each section
    section: int  # genes in each section
    mu: int  # generations between two cuts into sections
    generations: int  # at most

    def __post_init__(self) -> None:
        _check(self, "population", Integral, 2, 1000)
        _check(self, "section", Integral, 2, 10_000)
        _check(self, "mu", Integral, 1, 100_000)
        _check(self, "generations", Integral, 1, 100_000)


def _check(settings: object, name: str, kind: type, least: int, most: int) -> None:
    value = getattr(settings, name)
    if isinstance(value, bool) or not (isinstance(value, kind) and least <= value <= most):  # type: ignore[operator]
        number = "a whole number" if kind is Integral else "a number"
        raise ParadigmsError(
            f"The setting {name!r} of the stemmer 'ga' must be {number} "
            f"from {least} to {most}, not {value!r}."
        )

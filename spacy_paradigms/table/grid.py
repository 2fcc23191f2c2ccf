"""Laying a lexeme's forms out as a grammar does."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .features import Feature, features_of
from .results import Inflection

ACROSS = ("Number", "Gender")
DOWN = ("Case", "Person", "Clusivity", "Polite")

Heading = tuple[Feature, ...]


class Grid(NamedTuple):
    """Forms by case or person, and by number and gender. A heading may be empty."""

    title: str  # what its cells have in common, such as a tense
    rows: list[str]
    columns: list[str]
    cells: list[list[list[Inflection]]]  # by row and column


def grids(forms: Iterable[Inflection]) -> list[Grid]:
    """The forms that have features, with a grid for each tense, mood and the like."""
    placed = [
        (form, sorted(features_of(reading.features, reading.pos), key=lambda f: f.order))
        for form in forms
        for reading in form.readings
    ]
    shared = {f for _, its in placed[:1] for f in its if all(f in other for _, other in placed)}
    found: dict[Heading, dict[tuple[Heading, Heading], list[Inflection]]] = defaultdict(dict)
    for form, features in placed:
        across = tuple(
            f for f in features if f.category in ACROSS[: 1 if f in shared else len(ACROSS)]
        )
        down = tuple(f for f in features if f.category in DOWN)
        title = tuple(f for f in features if f not in across + down)
        cell = found[title].setdefault((down, across), [])
        if form not in cell:
            cell.append(form)
    return [_grid(title, found[title]) for title in _in_order(found)]


def _grid(title: Heading, cells: dict[tuple[Heading, Heading], list[Inflection]]) -> Grid:
    rows, columns = (_in_order(side) for side in zip(*cells, strict=True))
    return Grid(
        " ".join(feature.text for feature in title),
        [" ".join(feature.value for feature in row) for row in rows],
        [" ".join(feature.value for feature in column) for column in columns],
        [[cells.get((row, column), []) for column in columns] for row in rows],
    )


def _in_order(headings: Iterable[Heading]) -> list[Heading]:
    return sorted(set(headings), key=lambda heading: ([f.order for f in heading], heading))

"""The outcome of comparing distances: a ranked table, a sheet of scores and a figure."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.atomic import updating_folder
from .curves import Curve, draw
from .scores import pair_scores

SCORES, CURVES = "scores.csv", "curves.svg"

_RESAMPLES = 100

Kind = Literal["automatic", "oracle"]


class Cut(NamedTuple):
    """One clustering of the stems, and its scores."""

    clusters: int
    jaccard: float
    rand: float
    of_stem: Ints


class Trial(NamedTuple):
    """How one distance did with one linkage. Our own model has no tree, so no oracle or curve."""

    distance: str
    linkage: str  # empty where there is no tree
    automatic: Cut
    oracle: Cut | None  # the numeric cut that the gold picks
    jaccard: Floats  # with 1, 2, 3... clusters
    rand: Floats

    @property
    def name(self) -> str:
        return f"{self.distance} with {self.linkage} link" if self.linkage else self.distance


@dataclass(frozen=True, repr=False)
class Comparison:
    """Trials on one gold, best automatic cut first. It prints as a table."""

    classes: Ints  # by stem
    trials: list[Trial]
    seed: int = 0

    def lead(self, first: Cut, second: Cut) -> tuple[float, float]:
        """How far one cut's Jaccard is above another's, and the spread of that difference.

        The spread is two standard deviations over random halves of the stems. Halves vary as much
        as a bootstrap's samples, which would pair a stem with its own copies.
        """
        random = np.random.default_rng(self.seed)
        halves = (random.permutation(len(self.classes))[::2] for _ in range(_RESAMPLES))
        scores = [
            [pair_scores(self.classes[half], cut.of_stem[half])[0] for cut in (first, second)]
            for half in halves
        ]
        return first.jaccard - second.jaccard, float(2 * np.diff(scores).std())

    def save(self, folder: str | Path) -> None:
        """Write `scores.csv` and `curves.svg`. The folder's other files stay."""
        with updating_folder(folder) as draft:
            (draft / CURVES).write_text(self.svg(), encoding="utf-8")
            with (draft / SCORES).open("w", encoding="utf-8", newline="") as file:
                sheet = csv.writer(file)
                sheet.writerow(["distance", "linkage", "cut", "clusters", "jaccard", "rand"])
                for trial, kind, clusters, *scores in self._rows():
                    figures = (f"{score:.6f}" for score in scores)
                    sheet.writerow([trial.distance, trial.linkage, kind, clusters, *figures])

    def _rows(self) -> Iterator[tuple]:
        for kind, trial in product(("automatic", "oracle"), self.trials):
            if cut := getattr(trial, kind):
                yield trial, kind, cut.clusters, cut.jaccard, cut.rand
        for trial in self.trials:
            for clusters, scores in enumerate(zip(trial.jaccard, trial.rand, strict=True), 1):
                yield trial, "numeric", clusters, *scores

    def svg(self) -> str:
        """The figure: Jaccard against the number of clusters."""
        curves = [Curve(t.distance, t.linkage, t.jaccard, t.automatic[:2]) for t in self.trials]
        return draw(curves, classes=int(self.classes.max()) + 1)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>{self.svg()}"

    def __repr__(self) -> str:
        def cells(cut: Cut | None) -> tuple[str, str]:
            return (f"{cut.jaccard:.3f}", f"{cut.clusters:,}") if cut else ("-", "-")

        rows = [("Distance", "Linkage", "Automatic", "Clusters", "Oracle", "Clusters")]
        for t in self.trials:
            rows.append((t.distance, t.linkage or "-", *cells(t.automatic), *cells(t.oracle)))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        layout = "  ".join(f"{{:{side}{n}}}" for side, n in zip("<<>>>>", widths, strict=True))
        title = f"Jaccard on {len(self.classes):,} stems in {self.classes.max() + 1:,} classes."
        lines = [title, "", *(layout.format(*row) for row in rows), ""]
        return "\n".join([*lines, *self._verdict("automatic"), *self._verdict("oracle")]).rstrip()

    def _verdict(self, kind: Kind) -> list[str]:
        """The winner against the runner-up, and against the best other distance if that differs."""
        ranked = [trial for trial in self.trials if getattr(trial, kind)]
        ranked.sort(key=lambda trial: -getattr(trial, kind).jaccard)
        rivals = [trial for trial in ranked if trial.distance != ranked[0].distance][:1]
        lines = []
        for name, rival in {trial.name: trial for trial in ranked[1:2] + rivals}.items():
            lead, spread = self.lead(getattr(ranked[0], kind), getattr(rival, kind))
            size = "larger" if lead > spread else "no larger"
            outcome = f"leads {name} by {lead:.3f}: {size} than the spread of {spread:.3f}"
            outcome = f"{outcome} over resampled stems" if lead else f"ties with {name}"
            lines.append(f"At the {kind} cut, {ranked[0].name} {outcome}.")
        return lines

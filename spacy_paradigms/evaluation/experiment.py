"""The experiment of Detorakis and Tambouratzis: which distance and linkage find the classes?"""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from tqdm import tqdm

from ..core.arrays import Floats, Ints
from ..core.atomic import updating_folder
from ..core.errors import ParadigmsError
from ..core.settings import Choice, Settings
from ..learning import stages
from ..learning.clustering.stem_tree import CORE, StemTree
from ..learning.network import Weights, load_weights
from ..learning.registry import select
from .classes import Classified
from .curves import Curve, draw
from .gold import read_gold
from .scores import pair_scores

DISTANCES, LINKAGES = "likelihood,morph_stat,hamming", "average"
SCORES, CURVES = "scores.csv", "curves.svg"

_RESAMPLES = 100

Choices = Choice | Sequence[Choice]  # a string may hold several names, with commas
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
    linkage: str
    automatic: Cut
    oracle: Cut | None  # the numeric cut that the gold picks
    jaccard: Floats  # with 1, 2, 3... clusters
    rand: Floats

    @property
    def name(self) -> str:
        return f"{self.distance} with {self.linkage} link" if self.oracle else self.distance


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

    def _rows(self) -> list[tuple]:
        rows: list[tuple] = []
        for kind, trial in product(("automatic", "oracle"), self.trials):
            if cut := getattr(trial, kind):
                rows.append((trial, kind, *cut[:3]))
        for trial in self.trials:
            scores = enumerate(zip(trial.jaccard, trial.rand, strict=True), 1)
            rows += [(trial, "numeric", clusters, *its) for clusters, its in scores]
        return rows

    def svg(self) -> str:
        """The figure: Jaccard against the number of clusters."""
        curves = [
            Curve(t.distance, t.linkage if t.oracle else "", t.jaccard, t.automatic[:2])
            for t in self.trials
        ]
        return draw(curves, classes=int(self.classes.max()) + 1)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>{self.svg()}"

    def __repr__(self) -> str:
        def cells(cut: Cut | None) -> tuple[str, str]:
            return (f"{cut.jaccard:.3f}", f"{cut.clusters:,}") if cut else ("-", "-")

        rows = [("Distance", "Linkage", "Automatic", "Clusters", "Oracle", "Clusters")]
        for t in self.trials:
            linkage = t.linkage if t.oracle else "-"
            rows.append((t.distance, linkage, *cells(t.automatic), *cells(t.oracle)))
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
            verb = f"leads {name} by {lead:.3f}" if lead else f"ties with {name}"
            size = "larger" if lead > spread else "no larger"
            lines.append(
                f"At the {kind} cut, {ranked[0].name} {verb}"
                + (
                    f": {size} than the spread of {spread:.3f} over resampled stems."
                    if lead
                    else "."
                )
            )
        return lines


def compare(
    gold: str | Path,
    distance: Choices = DISTANCES,
    linkage: Choices = LINKAGES,
    *,
    output: str | Path | None = None,
    stems: int | None = None,
    lang: str = "xx",
    seed: int = 0,
    encoding: str | None = None,
    columns: str | Sequence[str] = (),
) -> Comparison:
    """Cluster the gold's stems, or its most frequent ones, by each distance with each linkage."""
    if stems is not None and stems < 2:
        raise ParadigmsError(f"The number of stems must be 2 or more, not {stems}.")
    pairs = list(product(_listed("distance", distance, seed), _listed("linkage", linkage, seed)))
    if output is not None:
        if Path(output).exists() and not Path(output).is_dir():
            raise ParadigmsError(f"{output} is a file. Name a folder for the output.")
        if Path(gold).resolve() in (Path(output, name).resolve() for name in (SCORES, CURVES)):
            raise ParadigmsError(f"The output would replace the input, {gold}. Choose another.")
    statements = read_gold(gold, lang, encoding, columns=columns).statements
    sample = Classified.of(statements, lang, stems)
    comparison = run_trials(sample, pairs, seed)
    if output is not None:
        comparison.save(output)
    return comparison


def run_trials(
    gold: Classified,
    pairs: Sequence[tuple[Choice, Choice]],
    seed: int = 0,
    weights: Weights | None = None,
) -> Comparison:
    """Try each pair of a distance and a linkage. Each automatic cut is the one of `train`."""
    weights = weights or load_weights()
    trials = [
        _trial(gold, Settings(extractor="stems", distance=d, linkage=link, seed=seed), weights)
        for d, link in tqdm(pairs, "Clustering", unit="tree", leave=False, disable=None)
    ]
    return Comparison(gold.classes, sorted(trials, key=lambda t: -t.automatic.jaccard), seed)


def _trial(gold: Classified, settings: Settings, weights: Weights) -> Trial:
    def scored(of_stem: Ints) -> Cut:
        clusters = len(np.unique(of_stem[of_stem >= 0]))
        return Cut(clusters, *pair_scores(gold.classes, of_stem), of_stem)

    names = _title(settings.distance), _title(settings.linkage)
    if not settings.names_tree_plugin:
        found = stages(settings, weights)["paradigms"](gold.lexicon)
        return Trial(*names, scored(gold.paradigms_in(found)), None, np.zeros(0), np.zeros(0))
    between = gold.stems.measured_by(select("distance", settings.distance, settings.seed))
    linkage = select("linkage", settings.linkage, settings.seed)
    tree = StemTree.of(gold.stems, between, linkage)
    core = tree if len(tree.merges) < CORE else StemTree.of(gold.stems, between, linkage, CORE)
    jaccard, rand = gold.validity(tree)
    oracle = scored(tree.cut(int(jaccard.argmax()) + 1))
    return Trial(*names, scored(core.automatic_cut(weights["cut"])), oracle, jaccard, rand)


def _listed(kind: str, choices: Choices, seed: int) -> list[Choice]:
    """The distinct choices, each known to exist before any work starts."""
    if isinstance(choices, str):
        choices = [name.strip() for name in choices.split(",") if name.strip()]
    listed = [choices] if isinstance(choices, Mapping) else list(choices)
    if not listed:
        raise ParadigmsError(f"Name at least one {kind}.")
    for choice in listed:
        Settings(**{kind: choice, "seed": seed})  # type: ignore[arg-type]
        select(kind, choice, seed)
    return list({_title(choice): choice for choice in listed}.values())


def _title(choice: Choice) -> str:
    if isinstance(choice, str):
        return choice
    settings = (f"{name}={value}" for name, value in choice.items() if name != "name")
    return " ".join([choice["name"], *settings])

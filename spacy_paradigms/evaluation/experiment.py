"""The experiment of Detorakis and Tambouratzis: which distance and linkage find the classes?"""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..core.arrays import Ints
from ..core.errors import ParadigmsError
from ..core.settings import Choice, Settings
from ..learning import stages
from ..learning.clustering.stem_tree import CORE, MOST_VECTORS, StemTree
from ..learning.clustering.vectors import unique_rows
from ..learning.network import Weights, load_weights
from ..learning.registry import select
from .classes import Classified
from .comparison import CURVES, SCORES, Comparison, Cut, Trial
from .gold import read_gold
from .scores import pair_scores

DISTANCES, LINKAGES = "likelihood,morph_stat,hamming", "average"

Choices = Choice | Sequence[Choice]  # a string may hold several names, with commas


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
    if (vectors := len(unique_rows(sample.stems.vectors)[1])) > MOST_VECTORS:
        raise ParadigmsError(
            f"A comparison takes at most {MOST_VECTORS:,} distinct sets of affixes, and {gold} "
            f"has {vectors:,}. Take its most frequent stems, such as with --stems 5000."
        )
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

    distance = _title(settings.distance)
    if not settings.names_tree_plugin:
        found = stages(settings, weights)["paradigms"](gold.lexicon)
        return Trial(distance, "", scored(gold.paradigms_in(found)), None, np.zeros(0), np.zeros(0))
    between = gold.stems.measured_by(select("distance", settings.distance, settings.seed))
    linkage = select("linkage", settings.linkage, settings.seed)
    tree = StemTree.of(gold.stems, between, linkage)
    core = tree if len(tree.merges) < CORE else StemTree.of(gold.stems, between, linkage, CORE)
    jaccard, rand = gold.validity(tree)
    oracle = scored(tree.cut(int(jaccard.argmax()) + 1))
    automatic = scored(core.automatic_cut(weights["cut"]))
    return Trial(distance, _title(settings.linkage), automatic, oracle, jaccard, rand)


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

"""Fitting the judge of whether two clusters are one paradigm, on the sets with gold classes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_paradigms.core.arrays import NONE, Floats, Ints
from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.learning import first_lexicon
from spacy_paradigms.learning.clustering.vectors import Stems, one_hot
from spacy_paradigms.learning.network import Network, Weights, load_weights
from spacy_paradigms.learning.paradigms.founding import find_clusters
from spacy_paradigms.learning.paradigms.merging import Clusters
from spacy_paradigms.learning.splitting import split_by_analogy

from . import data as sets
from .languages import FOLDS, LANGUAGES, held_out, weights_folder
from .lessons import counted, frequency_list
from .network import Examples, save, train
from .tree_cut import classified, uncounted

STAKE = 0.8  # a pair of clusters weighs as this power of the pairs of stems that it would join
DRAWN, STEPS, COMMITTEE, HIDDEN, DECAY = 60_000, 1500, 3, (16, 8), 1.0
TEXT_SIZES = 5000, 30_000, 300_000  # tokens


class Sample(NamedTuple):
    stems: Stems
    gold: Ints  # by stem: its class, or NONE where that is not known


def samples(data: Path, name: str, weights: Weights) -> Iterator[Sample]:
    """One set as users bring it: with splits or as raw words, as lists or texts, with gaps."""
    whole, random = sets.stems(data, name), np.random.default_rng(0)
    total = sum(count for stem in whole for count in stem.counts.values())

    def recounted(chosen: Sequence[sets.Stem], recount) -> list[sets.Stem]:
        pairs = ([(form, recount(n)) for form, n in stem.counts.items()] for stem in chosen)
        counts = ({form: n for form, n in found if n} for found in pairs)
        return [s._replace(counts=its) for s, its in zip(chosen, counts, strict=True) if its]

    texts = [
        recounted(whole, lambda n, rate=size / total: int(random.poisson(n * rate)))
        for size in TEXT_SIZES
    ]
    gaps = recounted(whole[:4000], lambda n: n * (random.random() >= 0.2))
    cut_off = recounted(whole[:3000], lambda n: n * (n >= 400))
    lists = whole[:1000], whole[:5000], whole[3000:3080], uncounted(whole[:5000]), gaps, cut_off
    for chosen in *lists, *([s for s in text if len(s.counts) > 1] for text in texts):
        gold = classified(chosen, name)
        stems = Stems.of(gold.lexicon.vocabulary, gold.lexicon.rows, variants=True)
        yield Sample(stems, gold.classes)
    for chosen in texts:
        words = sets.vocabulary(counted(chosen)[1], sets.language(name))
        yield _raw(words, chosen, weights)
    yield _raw(frequency_list(data, name).gold.vocabulary, whole, weights)


def _raw(words: Vocabulary, gold: Sequence[sets.Stem], weights: Weights) -> Sample:
    """The stems that we find ourselves. Each has the class of its commonest form."""
    lexicon = first_lexicon(words, Settings(), weights)
    lexicon = split_by_analogy(lexicon, np.ones(len(lexicon.paradigm_of), bool))
    stems = Stems.of(words, lexicon.rows, variants=True)
    numbers = {name: i for i, name in enumerate(dict.fromkeys(stem.gold_class for stem in gold))}
    of_form = {form: numbers[stem.gold_class] for stem in reversed(gold) for form in stem.counts}
    commonest = lexicon.rows.form[lexicon.main_row[stems.lexeme]].tolist()
    return Sample(stems, np.array([of_form.get(words.forms[form], NONE) for form in commonest]))


def examples(sample: Sample, network: Network | None) -> Examples:
    """The pairs that come to be judged, by the network or else by the gold."""
    asked, gold = [], one_hot(sample.gold)
    at_stake = np.sum(gold.sum(axis=0) ** 2) + 10_000  # so that tiny samples weigh less

    def judge(clusters: Clusters, small: Ints, large: Ints) -> Floats:
        inputs, classes = clusters.compare(small, large), clusters.members @ gold
        known = classes.sum(axis=1)
        pairs = known[small] * known[large]
        right = classes[small].multiply(classes[large]).sum(axis=1) / pairs.clip(1)
        asked.append({**inputs, "truth": right, "weight": (pairs / at_stake) ** STAKE})
        return network(inputs) if network else right

    find_clusters(sample.stems, judge)
    return {name: np.concatenate([its[name] for its in asked]) for name in asked[0]}


def _network(taught: Sequence[Examples]) -> Network:
    """From pairs that are drawn by their weight."""
    columns = {name: np.concatenate([its[name] for its in taught]) for name in taught[0]}
    weight = columns.pop("weight")
    rows = np.random.default_rng(0).choice(len(weight), DRAWN, p=weight / weight.sum())
    drawn = {name: column[rows].astype(np.float32) for name, column in columns.items()}
    return train([drawn], STEPS, COMMITTEE, HIDDEN, DECAY)


def fit(data: Path) -> None:
    """Write `paradigms.npz` for each fold and for the package.

    A set's raw words are grouped as a user's are: by networks that never saw their family.
    """
    chosen = [
        (LANGUAGES[lang].fold, sample)
        for name, lang in sets.CLASSES.items()
        for sample in samples(data, name, held_out(lang))
    ]
    by_gold = [(fold, examples(sample, None)) for fold, sample in chosen]
    for left_out in *FOLDS, None:
        # Which pairs are judged depends on earlier judgements: first the gold's, then the fit's.
        taught = [some for fold, some in by_gold if fold != left_out]
        first = _network(taught)
        taught += [examples(sample, first) for fold, sample in chosen if fold != left_out]
        save({"paradigm": _network(taught)}, weights_folder(left_out) / "paradigms.npz")
    load_weights.cache_clear()

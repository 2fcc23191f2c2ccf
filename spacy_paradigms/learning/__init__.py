"""The stages of learning, in order."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from tqdm import tqdm

from ..core.lexicon import Lexicon
from ..core.records import Vocabulary
from ..core.settings import Settings
from ..core.tally import vocabulary_of
from ..table import Table
from ..table.compiling import compile_table
from .base_forms import choose_base_forms
from .cells import name_cells
from .choosing import learn_choosing
from .clustering import cluster_stems
from .evidence import settle
from .generation import learn_generator
from .guesser import learn_guesser
from .guesser.lone_forms import guess_lone_forms
from .labels import choose_labels
from .lemmas import infer_lemmas
from .network import Weights, load_weights
from .orthography import set_aside
from .orthography.capitals import choose_cases
from .orthography.names import part_names
from .paradigms import model_paradigms
from .paradigms.strangers import eject_strangers
from .registry import select
from .stemmers import settle_with_splits

Stage = Callable[[Lexicon], Lexicon]


def learn(words: Mapping[str, int] | Iterable[str], *, lang: str = "xx", **settings: Any) -> Table:
    """Learn a table from words and their counts, or from a bare list of words."""
    return learn_table(vocabulary_of(words, lang), Settings(**settings))


def learn_table(
    vocabulary: Vocabulary,
    settings: Settings,
    previous: Table | None = None,
    weights: Weights | None = None,
) -> Table:
    """Learn a table from a vocabulary and all that it says about its forms.

    Paradigms that were in the `previous` table keep their labels.
    """
    weights = weights or load_weights()
    vocabulary, put_back = (
        (vocabulary, None) if settings.names_lexeme_plugin else set_aside(vocabulary)
    )
    later = stages(settings, weights, previous, put_back)
    # Shown on a terminal only.
    with tqdm(desc="lexemes", bar_format="Learning {desc}", leave=False, disable=None) as status:
        lexicon = first_lexicon(vocabulary, settings, weights)
        for name, stage in later.items():
            status.set_description_str(name)
            lexicon = stage(lexicon)
    return compile_table(lexicon, settings)


def first_lexicon(vocabulary: Vocabulary, settings: Settings, weights: Weights) -> Lexicon:
    """The lexemes that the stemmer and the extractor find, made to agree with the input."""
    stemmer = select("stemmer", settings.stemmer, settings.seed)
    extractor = select("extractor", settings.extractor, settings.seed, weights)
    splits = stemmer(vocabulary)
    found = extractor(vocabulary, splits)
    if settings.is_named("stemmer"):
        return Lexicon.of(vocabulary, settle_with_splits(vocabulary, found, splits))
    return Lexicon.of(vocabulary, settle(vocabulary, found))


def stages(
    settings: Settings,
    weights: Weights,
    previous: Table | None = None,
    put_back: Stage | None = None,
) -> dict[str, Stage]:
    """What refines the first lexicon, by name and in order. A plugin's answer is left alone."""
    is_ours = not settings.names_lexeme_plugin
    distance = select("distance", settings.distance, settings.seed)
    linkage = select("linkage", settings.linkage, settings.seed)
    cut_tree = partial(cluster_stems, judge=weights["cut"])
    model = partial(model_paradigms, judge=weights["paradigm"], may_split=is_ours)
    find = cut_tree if settings.names_tree_plugin else model
    paradigms = partial(find, distance=distance, linkage=linkage, cut=settings.cut)
    steps: dict[str, Stage | None] = {
        "paradigms": paradigms,
        "lemmas": partial(infer_lemmas, judges=weights, may_regroup=is_ours),
        "paradigms of regrouped lexemes": paradigms,
        "strangers": eject_strangers if is_ours and not settings.names_tree_plugin else None,
        "names": part_names if is_ours else None,
        "forms set aside": put_back,
        "base forms": choose_base_forms,
        "labels": partial(choose_labels, previous=previous.columns if previous else None),
        "guesser": learn_guesser,
        "lone forms": None if settings.is_named("stemmer") else guess_lone_forms,
        "cases": choose_cases,
        "cells": partial(name_cells, judge=weights["cells"]),
        "generator": partial(learn_generator, seed=settings.seed),
        "choosing": partial(learn_choosing, seed=settings.seed, votes=weights),
    }
    return {name: stage for name, stage in steps.items() if stage}

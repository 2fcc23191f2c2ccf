"""The stages of learning, in order."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import registry
from .clustering import find_paradigms
from .corpus.tally import vocabulary_of
from .evidence import settle
from .lemmas import infer_lemmas
from .records import Vocabulary
from .settings import KINDS, Settings
from .table import Table
from .table.building import build_table


def learn(words: Mapping[str, int] | Iterable[str], *, lang: str = "xx", **settings: Any) -> Table:
    """Learn a table from words and their counts, or from a bare list of words."""
    return learn_table(vocabulary_of(words, lang), Settings(**settings))


def learn_table(vocabulary: Vocabulary, settings: Settings, previous: Table | None = None) -> Table:
    """Learn a table from a vocabulary and all that it says about its forms.

    Paradigms that were in the `previous` table keep their labels.
    """
    stemmer, extractor, distance, linkage = (
        registry.select(kind, getattr(settings, kind), settings.seed) for kind in KINDS
    )
    splits = stemmer(vocabulary)
    lexemes = settle(vocabulary, extractor(vocabulary, splits))
    paradigms = find_paradigms(vocabulary, lexemes, distance, linkage, settings.cut)
    regrouped, lemmas = infer_lemmas(vocabulary, lexemes, paradigms)
    if regrouped is not lexemes:
        paradigms = find_paradigms(vocabulary, regrouped, distance, linkage, settings.cut)
    return build_table(vocabulary, regrouped, paradigms, lemmas, settings, previous)

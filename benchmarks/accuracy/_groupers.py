"""Ways to group forms into lexemes: ours, and those it is compared with."""

import numpy as np
import Stemmer

from spacy_paradigms import registry
from spacy_paradigms.evidence import settle
from spacy_paradigms.records import Ints, Vocabulary
from spacy_paradigms.settings import Settings
from spacy_paradigms.words import respell

from ..data import first_lexemes
from ..fit import left_out


def default(words: Vocabulary) -> Ints:
    """Each form's first lexeme under the default settings, fitted without its language."""
    with left_out(words.lang):
        splits = registry.select("stemmer", Settings.stemmer)(words)
        found = registry.select("extractor", Settings.extractor)(words, splits)
        return first_lexemes(settle(words, found), len(words.forms))


def snowball(words: Vocabulary) -> Ints | None:
    """Forms with the same Snowball stem, where Snowball has the language."""
    try:
        stemmer = Stemmer.Stemmer(words.lang)
    except KeyError:
        return None
    stems = stemmer.stemWords([respell(form) for form in words.forms])
    return np.unique(stems, return_inverse=True)[1]


def nothing(words: Vocabulary) -> Ints:
    """Every form on its own."""
    return np.arange(len(words.forms))

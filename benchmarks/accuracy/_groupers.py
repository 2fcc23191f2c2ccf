"""Ways to group forms into lexemes: ours, and those it is compared with."""

import numpy as np
import Stemmer

from spacy_paradigms.core.arrays import Ints
from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import respell
from spacy_paradigms.learning import first_lexicon
from training.data import first_lexemes
from training.languages import held_out


def default(words: Vocabulary) -> Ints:
    """Each form's first lexeme under the default settings, fitted without its family."""
    lexicon = first_lexicon(words, Settings(), held_out(words.lang))
    return first_lexemes(lexicon.rows, len(words.forms))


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

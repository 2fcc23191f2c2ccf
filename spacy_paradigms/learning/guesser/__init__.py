"""Learning to guess the analysis of a word from its ending."""

from dataclasses import replace

import numpy as np

from ...core.lexicon import Lexicon
from .endings import learn_endings
from .examples import common_prefixes, examples_of, thinned
from .lone_forms import rare_lone_rows


def learn_guesser(lexicon: Lexicon) -> Lexicon:
    """Learn from the inflected forms, and from the frequent ones that stand alone."""
    assert lexicon.bases is not None
    uninflected = np.flatnonzero(lexicon.alone & ~rare_lone_rows(lexicon))
    teachers = thinned(lexicon, np.append(lexicon.regular, uninflected))
    examples = examples_of(lexicon, teachers, lexicon.bases)
    return replace(
        lexicon, guesses=learn_endings(lexicon.letters, examples, common_prefixes(lexicon))
    )

"""Taking forms out of a vocabulary."""

from dataclasses import replace

import numpy as np

from ...core.arrays import Bools, Ints
from ...core.records import Vocabulary
from ...core.words import key


def stated_forms(vocabulary: Vocabulary) -> Bools:
    """By form: whether the input analyses it or has it as a lemma. Such a form stays in."""
    stated = {said.form for said in vocabulary.given if said.is_analysis or said.is_anchor}
    stated |= {key(lemma, vocabulary.lang) for lemma in {said.lemma for said in vocabulary.given}}
    return np.fromiter(map(stated.__contains__, vocabulary.forms), bool)


def only(vocabulary: Vocabulary, kept: Ints, counts: Ints) -> Vocabulary:
    """The vocabulary of these forms, in order, with `counts` in place of the old counts."""
    if len(kept) == len(counts):
        return vocabulary
    forms = [vocabulary.forms[form] for form in kept.tolist()]
    return replace(vocabulary, forms=forms, counts=counts[kept])

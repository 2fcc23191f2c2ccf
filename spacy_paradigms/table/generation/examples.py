"""What the input says of cells: the tags that it states, and the forms that show them."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, offsets
from ...core.lexicon import Lexicon
from ...core.records import Given
from ...core.words import is_word, key
from ..features import Tag, cell_of
from .actions import letters_of

_NO_INFLECTION = {"TYPO=YES", "ABBR=YES", "FOREIGN=YES"}


class Example(NamedTuple):
    """A stated form of a lexeme."""

    lemma: str  # as spelled
    base: str  # the lemma, as `letters_of` gives it
    form: str  # likewise
    tag: Tag
    times: int


def examples_of(lexicon: Lexicon) -> list[Example]:
    assert lexicon.bases is not None
    found = []
    for row, tags in stated_tags(lexicon).items():
        lemma = lexicon.bases.spelling[lexicon.rows.lexeme[row]]
        form = lexicon.vocabulary.spelled[lexicon.rows.form[row]]
        if is_word(key(lemma)):
            found += [
                Example(lemma, letters_of(lemma), letters_of(form), tag, times)
                for tag, times in tags.items()
                if tag[1] and cell_of(tag).isdisjoint(_NO_INFLECTION)
            ]
    return found


def stated_tags(lexicon: Lexicon) -> dict[int, Counter[Tag]]:
    """By row: how often the input gives it each tag. Tags without a lemma go to the best row."""
    given = lexicon.vocabulary.given
    tagged = [said for said in given if said.pos or said.features]
    if not tagged:
        return {}
    corrected = {said.form for said in tagged if said.corrected}
    starts = offsets(np.bincount(lexicon.rows.form)).tolist()
    first_row = dict(zip(lexicon.vocabulary.forms, starts, strict=False))
    row_of = {
        _untagged(given[lexicon.rows.given[row]]): row
        for row in np.flatnonzero(lexicon.rows.given != NONE).tolist()
    }
    stated: dict[int, Counter[Tag]] = defaultdict(Counter)
    for said in tagged:
        if said.corrected or said.form not in corrected:
            row = row_of.get(_untagged(said), first_row[said.form])
            stated[row][said.pos, said.features] += max(said.times, 1)
    return stated


def _untagged(said: Given) -> tuple:
    return said.form, said.start, said.end, said.lemma, said.lexeme

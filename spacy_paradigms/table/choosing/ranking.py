"""Putting first the analysis that fits a token: by its tag, by its capital, and by the chooser."""

from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE
from ...core.letters import Letters
from ...core.words import key
from ..columns import SOURCES
from ..features import POS, features_of
from ..packing import unpack
from ..readings import Readings
from ..results import Analysis, Reading
from ..table import Table
from .label import Label

Tag = tuple[str, str]  # a part of speech and features

OTHER_POS = 4  # another part of speech weighs as much as so many other features
LEARNED, GIVEN, CORRECTED = map(SOURCES.index, ("learned", "given", "corrected"))


class Choice(NamedTuple):
    """What the chooser makes of a token."""

    tag: Tag
    lemmas: dict[str, float]  # with the chance of each
    stated: bool  # whether the sentences gave this word a lemma
    trust: float  # in those chances for any other word, against the table's


@lru_cache(maxsize=1 << 16)
def conflicts(tag: Tag, other: Tag) -> float:
    """How many of a tag's categories another has otherwise, in either notation.

    One that the other tag lacks counts half.
    """
    ours, theirs = (features_of(features, pos) for pos, features in (tag, other))
    agreed = {feature.category for feature in ours if feature.tag in {its.tag for its in theirs}}
    had = {feature.category for feature in theirs}
    unmet = {feature.category for feature in ours} - agreed
    return sum((OTHER_POS if its == POS else 1) * (1 if its in had else 0.5) for its in unmet)


class Ranker:
    """Each method takes labels whose analyses are as the table orders them."""

    def __init__(self, table: Table) -> None:
        self._table, self._readings = table, Readings(table.columns)

    def ranked(self, labels: list[Label], own: Sequence[bool], tags: Sequence[Tag]) -> list[Label]:
        """By the tag that each token has, and then by its capital, if that is its own."""
        tagged = len(self._table.columns.tags) > 1
        places = [i for i, its in enumerate(labels) if len(its.analyses) > (not tagged)]
        for i, row in zip(places, self._rows([labels[i] for i in places]), strict=True):
            labels[i] = Label(labels[i].text, self._fitting(labels[i], row, own[i], tags[i]))
        return labels

    def chosen(
        self, labels: list[Label], own: Sequence[bool], choices: Sequence[Choice]
    ) -> list[Label]:
        """With the chooser's tag, and the lemma that it and the table find likeliest together."""
        sources, strangers = self._table.columns.rows.source, []
        for i, (label, row, choice) in enumerate(
            zip(labels, self._rows(labels), choices, strict=True)
        ):
            if not label.analyses:
                lemma = max(choice.lemmas, key=choice.lemmas.__getitem__) if choice.stated else ""
                labels[i] = Label(label.text, (), lemma, *choice.tag)
                continue
            analyses = self._fitting(label, row, own[i], choice.tag)
            source = NONE if row == NONE else sources[row]
            lemma = likeliest_lemma(analyses, source, choice)
            alike = [its for its in analyses if its.base_form == lemma] or [
                its for its in analyses if its.base_form.lower() == lemma.lower()
            ]
            if alike:
                analyses.remove(alike[0])
            else:
                strangers.append(i)
            first = (alike or analyses)[0]
            tag = choice.tag if any(choice.tag) else (first.pos, first.features)
            if (
                source == CORRECTED
                and first.features
                and conflicts(tag, (first.pos, first.features))
            ):
                tag = first.pos, first.features
            if not alike:
                first = first._replace(score=round(choice.lemmas[lemma], 3))
            if first.base_form != lemma:
                first = first._replace(base_form=lemma)
            labels[i] = Label(label.text, [first.tagged(*tag), *analyses])
        lemmas = [labels[i].base_form for i in strangers]
        for i, lemma, packed in zip(strangers, lemmas, self._table.pack(lemmas), strict=True):
            first, *others = labels[i].analyses
            labels[i] = Label(labels[i].text, [_moved(first, unpack(lemma, packed)), *others])
        return labels

    def _rows(self, labels: Sequence[Label]) -> list[int]:
        """The row of each label's first analysis, or NONE if its word is not stored."""
        if not labels:
            return []
        forms = self._table.columns.forms
        spellings = ("".join(its.analyses[0][:3]) if its.analyses else "" for its in labels)
        keys = Letters.of([key("\0".join(spellings), self._table.lang)])
        form = forms.by_key.find(keys.piece(np.arange(len(labels)), 0, keys.lengths))
        return np.where(form == NONE, NONE, forms.rows[form]).tolist()

    def _fitting(self, label: Label, row: int, own: bool, tag: Tag) -> list[Analysis]:
        """The analyses, each in its reading that fits best, and the best of them first."""
        capital, found = label.text[0].isupper(), []
        for place, analysis in enumerate(label.analyses):
            readings = self._readings_of(analysis, NONE if row == NONE else row + place)
            misfit = conflicts(tag, ("", ""))
            if readings:
                misfits = [conflicts(tag, reading[:2]) for reading in readings]
                misfit = min(misfits)
                analysis = analysis.tagged(*readings[misfits.index(misfit)][:2])
            found.append(
                (misfit, own and analysis.base_form[0].isupper() != capital, place, analysis)
            )
        return [its[-1] for its in sorted(found)]

    def _readings_of(self, analysis: Analysis, row: int) -> tuple[Reading, ...]:
        if row != NONE:
            return self._readings.of_row(row)
        return self._readings.of_affix(
            analysis.paradigm, key(analysis.prefix), key(analysis.suffix)
        )


def likeliest_lemma(analyses: Sequence[Analysis], source: int, choice: Choice) -> str:
    """What a user or an input said holds. Otherwise the chooser and the table both vote."""
    lemmas = choice.lemmas
    if source == CORRECTED or not lemmas or (source == GIVEN and not choice.stated):
        return analyses[0].base_form
    if not choice.stated:
        lemmas = {lemma: choice.trust * chance for lemma, chance in lemmas.items()}
        for its in analyses:
            lemmas[its.base_form] = lemmas.get(its.base_form, 0) + (1 - choice.trust) * its.score
    return max(lemmas, key=lemmas.__getitem__)


def _moved(analysis: Analysis, of_lemma: Sequence[Analysis]) -> Analysis:
    """An analysis that was given another base form, in that word's lexeme and paradigm."""
    word, lemma = "".join(analysis[:3]), analysis.base_form
    home = next((its for its in of_lemma if its.base_form.lower() == lemma.lower()), None)
    stem = (home.stem if home else lemma).lower()
    start = max(word.lower().find(stem), 0)
    end = start + len(commonprefix([word[start:].lower(), stem]))
    split = (word[:start], word[start:end], word[end:]) if end > start else ("", word, "")
    return analysis._replace(
        **dict(zip(("prefix", "stem", "suffix"), split, strict=True)),
        lexeme=home.lexeme if home else None,
        paradigm=home.paradigm if home else "",
    )

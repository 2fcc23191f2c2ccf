"""Putting first the analysis that fits a token: by its tag, by its capital, and by the chooser."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE
from ..columns import SOURCES
from ..features import POS, features_of
from ..packing import FIELDS, Packed, best_base_form, lexeme_and_score, unpack
from ..readings import Readings
from ..results import Analysis
from ..table import Table
from .label import NO_TAG, Label, Tag
from .voting import Ballot

OTHER_POS = 4  # another part of speech weighs as much as so many other features
GIVEN, CORRECTED = map(SOURCES.index, ("given", "corrected"))


class Word(NamedTuple):
    """What the table has for a token's text."""

    text: str
    word: str  # without a stop that the tokenizer left on it
    packed: Packed
    form: int  # NONE if it is not stored


class Choice(NamedTuple):
    """What the chooser makes of a token."""

    tag: Tag
    lemmas: dict[str, float]  # with the chance of each
    stated: bool  # whether the sentences gave this word a lemma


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
    """`own` says whether a token's capitals are its own, and `tag` is the one that it has."""

    def __init__(self, table: Table) -> None:
        self._table, self._readings = table, Readings(table.columns)
        self._has_tags = len(table.columns.tags) > 1

    def forms(self, packed: Sequence[Packed]) -> list[int]:
        """The stored form behind each word's analyses, where that can bear on a choice."""
        if not (self._has_tags or self._table.columns.chooser):
            return [NONE] * len(packed)
        spellings = [its[0] if its else "" for its in packed]
        return self._table.columns.forms.find(spellings, self._table.lang).tolist()

    def ranked(self, word: Word, own: bool, tag: Tag) -> Label:
        """By the tag, and then by the capital."""
        if len(word.packed) != FIELDS:
            return Label.of(word.text, self._fitting(word, own, tag))
        base_form = best_base_form(word.word, word.packed, own)
        return Label(word.text, base_form, (), NO_TAG, (Ranker._fitting, self, word, own, tag))

    def chosen(
        self,
        words: list[Word],
        own: list[bool],
        given: list[Tag],
        choices: list[Choice],
        vote: Callable[[list[Ballot]], list[str]],
    ) -> list[Label]:
        """With the chooser's tag. What a user or an input said of the lemma holds, or a vote."""
        columns = self._table.columns
        form = np.array([word.form for word in words])
        sources = np.where(
            form == NONE, NONE, columns.rows.source[columns.forms.rows[form.clip(0)]]
        )
        tags = [choice.tag for choice in choices]
        wanted = (tag if any(tag) else its for tag, its in zip(tags, given, strict=True))
        labels = list(map(self.ranked, words, own, wanted))
        lemmas, ballots = [label.base_form for label in labels], {}
        for i, source in enumerate(sources.tolist()):
            word, label, (tag, chances, stated) = words[i], labels[i], choices[i]
            if source == CORRECTED or (source == GIVEN and not stated):
                tags[i] = label.tag if conflicts(label.tag, tag) else tag
            elif stated:
                lemmas[i] = max(chances, key=chances.__getitem__)
            elif chances and word.packed and [*chances] != [lemmas[i]]:
                lexeme, score = lexeme_and_score(word.packed)
                is_new_form = source == NONE and lexeme != NONE
                ballots[i] = Ballot(word.word, chances, lemmas[i], score, is_new_form)
        voted = vote([*ballots.values()])
        for i, lemma in zip(ballots, voted, strict=True):
            lemmas[i] = lemma
        others = [its for its, label in zip(lemmas, labels, strict=True) if its != label.base_form]
        packed = dict(zip(others, self._table.pack(others), strict=True))
        for i, (label, lemma, tag) in enumerate(zip(labels, lemmas, tags, strict=True)):
            recipe = _with_first, label, lemma, tag, choices[i], packed.get(lemma, ())
            labels[i] = Label(label.text, lemma, (), tag, recipe)
        return labels

    def _fitting(self, word: Word, own: bool, tag: Tag) -> list[Analysis]:
        """The analyses, each in its reading that fits best, and the best of them first."""
        analyses = unpack(word.word, word.packed, own)
        if len(analyses) < 2 and not self._has_tags:
            return analyses
        capital, found = word.text[0].isupper(), []
        for place, analysis in enumerate(analyses):
            tags = [its[:2] for its in self._readings.of(analysis, word.form)] or [NO_TAG]
            misfits = [conflicts(tag, its) for its in tags]
            other_case = own and analysis.base_form[0].isupper() != capital
            best = tags[misfits.index(min(misfits))]
            found.append((min(misfits), other_case, place, analysis.tagged(*best)))
        return [its[-1] for its in sorted(found)]


def _with_first(
    label: Label, lemma: str, tag: Tag, choice: Choice, of_lemma: Packed
) -> list[Analysis]:
    """A label's analyses, after one with this lemma and tag: of theirs, or else a new one."""
    analyses = list(label.analyses)
    if not analyses:
        return []
    alike = [its for its in analyses if its.base_form == lemma]
    alike = alike or [its for its in analyses if its.base_form.lower() == lemma.lower()]
    if alike:
        analyses.remove(first := alike[0])
    else:
        chance = sum(p for its, p in choice.lemmas.items() if its.lower() == lemma.lower())
        first = _new_analysis("".join(analyses[0][:3]), lemma, chance, unpack(lemma, of_lemma))
    if first.base_form != lemma:
        first = first._replace(base_form=lemma)
    return [first.tagged(*tag) if any(tag) else first, *analyses]


def _new_analysis(word: str, lemma: str, chance: float, of_lemma: Sequence[Analysis]) -> Analysis:
    """A word in the lexeme and the paradigm that its lemma has, and cut at that one's stem."""
    home = next((its for its in of_lemma if its.base_form.lower() == lemma.lower()), None)
    stem = (home.stem if home else lemma).lower()
    start = max(word.lower().find(stem), 0)
    end = start + len(commonprefix([word[start:].lower(), stem]))
    split = (word[:start], word[start:end], word[end:]) if end > start else ("", word, "")
    lexeme, paradigm = (home.lexeme, home.paradigm) if home else (None, "")
    return Analysis(*split, lemma, lexeme, paradigm, round(chance, 3))

"""Putting first the analysis that fits a token: by its tag, by its capital, and by the chooser."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE
from ..columns import SOURCES
from ..features import POS, Tag, features_of
from ..packing import FIELDS, Packed, best_base_form, lexeme_and_score, unpack
from ..readings import Readings
from ..results import Analysis
from ..table import Table
from .label import NO_TAG, Label
from .voting import Ballot

OTHER_POS = 4  # another part of speech weighs as much as so many other features
GIVEN, CORRECTED = map(SOURCES.index, ("given", "corrected"))


# What the table has for a token: its text, that without a stop that the tokenizer left on it, its
# analyses, and its stored form or NONE. The garbage collector soon leaves a plain tuple alone.
Word = tuple[str, str, Packed, int]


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


class Ranked(Label):
    """A label by the tag that a token has, and then by its capital, if that is its `own`."""

    __slots__ = ("_given", "_own", "_ranker", "_word")

    def __init__(self, ranker: "Ranker", word: Word, own: bool, given: Tag) -> None:
        self._ranker, self._word, self._own, self._given = ranker, word, own, given
        self._analyses, self._tag, self._line = None, NO_TAG, ""
        self.text, bare, packed, _ = word
        if len(packed) == FIELDS:
            self.base_form = best_base_form(bare, packed, own)
        else:
            self.base_form = self.analyses[0].base_form if packed else self.text

    def _find(self) -> list[Analysis]:
        return self._ranker.fitting(self._word, self._own, self._given)


class Ranker:
    """Orders a table's analyses."""

    def __init__(self, table: Table) -> None:
        self._table, self._readings = table, Readings(table.columns)
        self._has_tags = table.columns.has_tags

    def forms(self, packed: Sequence[Packed]) -> list[int]:
        """The stored form behind each word's analyses, where that can bear on a choice."""
        if not (self._has_tags or self._table.columns.chooser):
            return [NONE] * len(packed)
        spellings = [its[0] if its else "" for its in packed]
        return self._table.columns.forms.find(spellings, self._table.lang).tolist()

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
        form = np.array([word[3] for word in words])
        sources = np.where(
            form == NONE, NONE, columns.rows.source[columns.forms.rows[form.clip(0)]]
        )
        tags = [choice.tag for choice in choices]
        wanted = (tag if any(tag) else its for tag, its in zip(tags, given, strict=True))
        labels = list(map(Ranked, repeat(self), words, own, wanted))
        lemmas, ballots = [label.base_form for label in labels], {}
        for i, source in enumerate(sources.tolist()):
            (_, word, found, _), label, (tag, chances, stated) = words[i], labels[i], choices[i]
            if source == CORRECTED or (source == GIVEN and not stated):
                tags[i] = label.tag if conflicts(label.tag, tag) else tag
            elif stated:
                lemma = max(chances, key=chances.__getitem__)
                # A rule knows no ß from ss, and would make `laßen` of `läßt`.
                if len(lemma) == len(lemmas[i]) or lemma.casefold() != lemmas[i].casefold():
                    lemmas[i] = lemma
            elif chances and found and [*chances] != [lemmas[i]]:
                lexeme, score = lexeme_and_score(found)
                known = score, source != NONE, lexeme != NONE
                ballots[i] = Ballot(word, own[i], chances, lemmas[i], *known)
        voted = vote([*ballots.values()])
        for i, lemma in zip(ballots, voted, strict=True):
            lemmas[i] = lemma
        others = [its for its, label in zip(lemmas, labels, strict=True) if its != label.base_form]
        packed = dict(zip(others, self._table.pack(others), strict=True))
        of_lemmas = map(packed.get, lemmas, repeat(()))
        return list(map(Chosen, labels, lemmas, tags, choices, of_lemmas))

    def fitting(self, word: Word, own: bool, tag: Tag) -> list[Analysis]:
        """The analyses, each in its reading that fits best, and the best of them first."""
        text, bare, packed, form = word
        analyses = unpack(bare, packed, own)
        if len(analyses) < 2 and not self._has_tags:
            return analyses
        capital, found = text[0].isupper(), []
        for place, analysis in enumerate(analyses):
            tags = [its[:2] for its in self._readings.of(analysis, form)] or [NO_TAG]
            misfits = [conflicts(tag, its) for its in tags]
            other_case = own and analysis.base_form[0].isupper() != capital
            best = tags[misfits.index(min(misfits))]
            found.append((min(misfits), other_case, place, analysis.tagged(*best)))
        return [its[-1] for its in sorted(found)]


class Chosen(Label):
    """A label's analyses, after one with this lemma and tag: of theirs, or else a new one."""

    __slots__ = ("_choice", "_label", "_of_lemma")

    def __init__(
        self, label: Label, lemma: str, tag: Tag, choice: Choice, of_lemma: Packed
    ) -> None:
        super().__init__(label.text, lemma, None, tag)
        self._label, self._choice, self._of_lemma = label, choice, of_lemma

    def _find(self) -> list[Analysis]:
        analyses, lemma = list(self._label.analyses), self.base_form
        if not analyses:
            return []
        alike = [its for its in analyses if its.base_form == lemma]
        alike = alike or [its for its in analyses if its.base_form.lower() == lemma.lower()]
        if alike:
            analyses.remove(first := alike[0])
        else:
            chances = self._choice.lemmas.items()
            chance = sum(p for its, p in chances if its.lower() == lemma.lower())
            of_lemma = unpack(lemma, self._of_lemma)
            first = _new_analysis("".join(analyses[0][:3]), lemma, chance, of_lemma)
        if first.base_form != lemma:
            first = first._replace(base_form=lemma)
        return [first.tagged(*self._tag) if any(self._tag) else first, *analyses]


def _new_analysis(word: str, lemma: str, chance: float, of_lemma: Sequence[Analysis]) -> Analysis:
    """A word in the lexeme and the paradigm that its lemma has, and cut at that one's stem."""
    home = next((its for its in of_lemma if its.base_form.lower() == lemma.lower()), None)
    stem = (home.stem if home else lemma).lower()
    start = max(word.lower().find(stem), 0)
    end = start + len(commonprefix([word[start:].lower(), stem]))
    split = (word[:start], word[start:end], word[end:]) if end > start else ("", word, "")
    lexeme, paradigm = (home.lexeme, home.paradigm) if home else (None, "")
    return Analysis(*split, lemma, lexeme, paradigm, round(chance, 3))

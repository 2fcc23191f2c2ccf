"""Raw words to learn from, and the scores of a table that was learned from them."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import wordfreq

from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.evaluation import scores, soundness
from spacy_paradigms.evaluation.completion import sure_forms
from spacy_paradigms.table import Table
from training import data as load

LISTS = {"el": "el", "ru": "ru", "pl": "pl", "fi": "fi", "de": "de-nouns"}  # with their classes
LISTED, STEMS = 50_000, 3000
ALIKE = str.maketrans("άέήίόύώΐΰёς", "αεηιουωϊϋеσ")  # the gold classes are spelled so


def mean(figures: Iterable[float | None]) -> float:
    return fmean(figure for figure in figures if figure is not None)


class Text(NamedTuple):
    """A treebank's words in small letters, in no named language, and its gold."""

    words: Vocabulary
    tagged: soundness.Tagged
    gold: load.Grouping

    HEADER = "Lexeme F", "Coherence", "False paradigms", "Wrong joins"

    @classmethod
    def of(cls, data: Path, name: str) -> "Text":
        tokens = [t for t in load.treebank_tokens(data, name) if is_word(key(t.form))]
        tagged = Counter((key(t.form), key(t.lemma), t.pos) for t in tokens)
        words = load.vocabulary(Counter(key(token.form) for token in tokens), "xx")
        known = Counter({word: times for word, times in tagged.items() if word[1] != "_"})
        return cls(words, known, load.Grouping.of(words, load.content_words(tokens, "xx")))

    def scores(self, table: Table) -> list[float | None]:
        """In per cent, as `HEADER` names them. A text may have no particles."""
        found = {form: table.analyze(form)[0] for form in self.words.forms}
        lexemes = np.array([-1 if its.lexeme is None else its.lexeme for its in found.values()])
        shares = (
            soundness.coherence(self.tagged, found),
            soundness.false_paradigms(self.tagged, found),
            soundness.wrong_joins(self.tagged, found, "xx"),
        )
        f = self.gold.lexeme_scores(lexemes)[2]
        return [100 * f, *(100 * part / whole if whole else None for part, whole in shares)]


def listed_counts(lang: str) -> dict[str, int]:
    """The first words of a `wordfreq` list, with their counts per billion."""
    frequency = wordfreq.get_frequency_dict(lang)
    first = islice(filter(str.isalpha, wordfreq.iter_wordlist(lang)), LISTED)
    return {word: round(frequency[word] * 1e9) for word in first}


class FrequencyList(NamedTuple):
    """The first words of a `wordfreq` list, and the gold class of some of them."""

    words: Vocabulary
    classes: dict[str, str]  # by the commonest unambiguous form of each stem

    @classmethod
    def of(cls, data: Path, lang: str) -> "FrequencyList":
        counts = listed_counts(lang)
        listed = {word.translate(ALIKE): word for word in reversed(counts)}
        stems = load.stems(data, LISTS[lang])
        sure = sure_forms([stem.counts for stem in stems], listed)
        asked = (
            (max(map(listed.__getitem__, forms), key=counts.__getitem__), stem.gold_class)
            for forms, stem in zip(sure, stems, strict=True)
            if forms
        )
        return cls(vocabulary_of(counts, lang), dict(islice(asked, STEMS)))

    def scores(self, table: Table) -> list[float]:
        """Class P, R and F in per cent."""
        found = [table.analyze(form)[0].paradigm for form in self.classes]
        return [100 * score for score in scores.class_scores([*self.classes.values()], found)]

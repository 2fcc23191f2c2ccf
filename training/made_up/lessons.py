"""Lessons made up from the real ones.

Fifty languages are too few to show what all inflection has in common: a network learns their habits
instead. So their words are also taught under changed and invented grammars. Such a lesson counts as
the language that its words come from, and is left out with it.
"""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_paradigms.core.words import key
from training import data as sets
from training.data import Grouping

from ..lessons import Lesson, counted, seeded, words_of
from . import invention
from .dice import Dice
from .noise import noise
from .remix import remix, vary
from .words import Word, Words, cut

TEXTS, LONG_TEXTS, LISTS = 3, 3, 3  # from each source
INVENTED_TEXTS, INVENTED_TABLES, INVENTED_LISTS = 8, 5, 3
SOURCES = "pl", "ru", "fi", "el", "de-nouns"  # of the stems for invented grammars
MOST_FORMS = 70_000
UNINFLECTED = ("ADP", "ADV", "CCONJ", "SCONJ", "PART")


def made_up_lessons(data: Path) -> Iterator[Lesson]:
    for name in sets.TREEBANKS:
        yield from _texts(data, name)
    for name in "pl", "ru", "fi":
        yield from _long_texts(data, name)
    for name in "pl", "ru", "el-unimorph":
        yield from _lists(data, name)
    for name in SOURCES:
        yield from _invented(data, name)


def _lesson(
    title: str,
    source: str,
    words: Words,
    names: Container[str] = (),
    listed: bool = False,
    quota: int = 3200,
) -> Lesson:
    counts: Counter[str] = Counter()
    for word in words:
        counts[word.form] += 0 if listed else word.count
    capitals = {w.form: w.form.title() for w in words if w.lemma in names and not listed}
    vocabulary = replace(sets.vocabulary(counts, sets.language(source)), spellings=capitals)
    gold = Grouping.of(vocabulary, dict.fromkeys((word.form, word.lemma) for word in words))
    return Lesson(f"~{title}/{source}", gold, min(quota, len(counts) // 2))


def _texts(data: Path, name: str) -> Iterator[Lesson]:
    lang, tokens, random = sets.language(name), sets.treebank_tokens(data, name), seeded(name)
    kinds = {key(t.lemma, lang): t.pos.replace("PROPN", "NOUN") for t in tokens}
    names = {key(t.lemma, lang) for t in tokens if t.lemma[0].isupper()}
    words = words_of(tokens, lang)
    for number in range(TEXTS):
        size = len(words) if number % 2 else int(len(words) / 20 ** random.random())
        text = cut(Counter(words[random.integers(len(words) - size + 1) :][:size]), kinds)
        yield _lesson("text", name, remix(text, random), names, listed=random.random() < 0.15)


def _long_texts(data: Path, name: str) -> Iterator[Lesson]:
    stems, random = sets.stems(data, name), seeded(name)
    words, kinds = counted(stems)[0], {key(stem.lemma): stem.pos for stem in stems}
    share = np.array([count for stem in stems for count in stem.counts.values()], float)
    for _ in range(LONG_TEXTS):
        rows = random.choice(len(words), 100_000, p=share / share.sum()).tolist()
        yield _lesson("sample", name, remix(cut(Counter(words[i] for i in rows), kinds), random))


def _lists(data: Path, name: str) -> Iterator[Lesson]:
    stems, random = sets.stems(data, name), seeded(name)
    kinds = {key(stem.lemma): stem.pos for stem in stems}
    counts = Counter({(form, key(s.lemma)): n for s in stems for form, n in s.counts.items()})
    dice = Dice([stem.stem for stem in stems], [form for form, _ in counts], random)
    for _ in range(LISTS):
        size = dice.count(12_000, MOST_FORMS)
        words = _commonest(vary(cut(dict(counts.most_common(size)), kinds), dice, slots=0), size)
        yield _lesson("list", name, words + _lone(_noise(words, 0.4, dice)), quota=6000)


def _raw_material(data: Path, name: str) -> tuple[list[sets.Stem], Dice]:
    """The stems for invented grammars, and dice that make affixes of their forms."""
    stems = [stem for stem in sets.stems(data, name, 20_000) if len(stem.stem) > 2]
    forms = [form for stem in stems[:5000] for form in stem.counts]
    return stems, Dice([stem.stem for stem in stems], forms, seeded(name))


def invented_classes(data: Path, name: str) -> Iterator[tuple[Counter[str], dict[str, object]]]:
    """Texts and frequency lists under invented grammars: each form's count, and its class."""
    stems, dice = _raw_material(data, name)
    for number in range(INVENTED_TEXTS):
        lexemes = invention.lexicon(stems, dice)
        text = invention.text(lexemes, 10**7 if number % 2 else dice.count(10_000, 200_000), dice)
        counts: Counter[str] = Counter()
        classes: dict[str, object] = {}
        for word in _commonest(text, dice.count(15_000, 40_000)):
            counts[word.form] += word.count
            classes.setdefault(word.form, tuple(invention.lexeme_of(word, lexemes).cells))
        yield counts, classes


def _invented(data: Path, name: str) -> Iterator[Lesson]:
    lang, (stems, dice) = sets.language(name), _raw_material(data, name)
    tokens = sets.treebank_tokens(data, sets.treebank_of(lang))
    particles = Counter(w for w, _ in words_of([t for t in tokens if t.pos in UNINFLECTED], lang))

    def text(size: int, most: int = MOST_FORMS) -> Words:
        words = vary(invention.text(invention.lexicon(stems, dice), size, dice), dice)
        rate = 0.4 * size / particles.total()
        others = {form: dice.random.poisson(count * rate) for form, count in particles.items()}
        return _commonest(words + _lone(others), most)

    for number in range(INVENTED_TEXTS):
        words = text(dice.count(4000, 180_000) if number % 3 else dice.count(400, 12_000))
        names = _noise(words, 1 / dice.count(6, 20), dice)
        yield _lesson("invented-text", name, words + _lone(names), names, listed=dice.chance(0.25))
    for _ in range(INVENTED_TABLES):
        words = invention.tables(invention.lexicon(stems, dice), dice.count(8000, 40_000))
        yield _lesson("invented-tables", name, vary(words, dice), quota=5000)
    for _ in range(INVENTED_LISTS):
        words = text(10**7, dice.count(25_000, MOST_FORMS))
        yield _lesson("invented-list", name, words + _lone(_noise(words, 0.4, dice)), quota=8000)


def _commonest(words: Words, most: int) -> Words:
    return sorted(words, key=lambda word: -word.count)[:most]


def _noise(words: Words, share: float, dice: Dice) -> dict[str, int]:
    return noise({word.form: word.count for word in words}, int(share * len(words)), dice.random)


def _lone(counts: dict[str, int]) -> Words:
    return [Word("", form, "", form, "X", count) for form, count in counts.items() if count]

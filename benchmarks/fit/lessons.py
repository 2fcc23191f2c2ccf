"""The vocabularies that the networks are fitted on: many sizes, with and without counts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from benchmarks import data as sets
from benchmarks.data import Grouping
from spacy_paradigms.words import is_word, key

Word = tuple[str, str, bool]  # a form, its lemma, and whether it is a verb


class Lesson(NamedTuple):
    name: str
    gold: Grouping
    quota: int  # how many examples it contributes

    @property
    def language(self) -> str:
        return self.gold.vocabulary.lang


def lessons(data: Path) -> Iterator[Lesson]:
    for name in sets.TREEBANKS:
        yield from _from_treebank(data, name)
    for name in sets.SHARED_TASK:
        gold = sets.shared_task(data, name)
        yield Lesson(f"bible/{name}", gold, min(20_000, 15 * len(gold.gold_form)))
    for name in sets.LEXEME_LISTS:
        yield from _from_lexeme_list(data, name)
    for name in ("pl", "ru", "fi", "el-unimorph", "de-nouns"):
        yield from _from_classes(data, name)


def _lesson(
    name: str, lang: str, counts: Mapping[str, int], words: Sequence[Word], quota: int
) -> Lesson:
    members = dict.fromkeys((form, lemma) for form, lemma, _ in words if form in counts)
    return Lesson(name, Grouping.of(sets.vocabulary(counts, lang), members), quota)


def _text(name: str, lang: str, words: Sequence[Word], quota: int) -> Lesson:
    return _lesson(name, lang, Counter(form for form, _, _ in words), words, quota)


def _from_treebank(data: Path, name: str) -> Iterator[Lesson]:
    lang = sets.language(name)
    words = [
        (form, key(token.lemma, lang), token.pos == "VERB")
        for token in sets.treebank_tokens(data, name)
        if is_word(form := key(token.form, lang))
    ]
    for size, quota in ((len(words), 14_000), (5000, 5000), (1000, 1500), (250, 300)):
        yield _text(f"text-{size}/{name}", lang, words[:size], quota)
    yield _lesson(f"list/{name}", lang, {form: 0 for form, _, _ in words[:17_000]}, words, 4000)
    yield _text(f"prefixed/{name}", lang, _with_prefixes(words, name), 4000)


def _from_lexeme_list(data: Path, name: str) -> Iterator[Lesson]:
    lang, members = sets.language(name), sorted(sets.lexeme_members(data, name))

    def tables(title: str, lemmas: set[str], quota: int) -> Lesson:
        words = [(form, lemma, False) for form, lemma in members if lemma in lemmas]
        return _lesson(f"{title}/{name}", lang, {form: 0 for form, _, _ in words}, words, quota)

    # Alphabetical stretches keep a word beside those derived from it; a random sample would not.
    stretch = len(members) // 8
    yield tables("tables", {m[1] for i, m in enumerate(members) if i % stretch < 10_000}, 16_000)
    lemmas, random = sorted({lemma for _, lemma in members}), _random(name)
    for size in (3, 5, 8, 15, 40):
        yield tables(f"tables-{size}", set(random.choice(lemmas, size).tolist()), 300)


def _from_classes(data: Path, name: str) -> Iterator[Lesson]:
    lang, stems = sets.language(name), sets.stems(data, name)
    words = [(form, stem.lemma, stem.pos == "VERB") for stem in stems for form in stem.counts]
    counts: Counter[str] = Counter()
    for stem in stems:
        counts.update(stem.counts)
    yield _lesson(f"frequent/{name}", lang, dict(counts.most_common(50_000)), words, 6000)

    if len(words) > 150_000:
        share = np.array([count for stem in stems for count in stem.counts.values()], float)

        def sample(tokens: int) -> list[Word]:
            rows = _random(name).choice(len(words), tokens, p=share / share.sum())
            return [words[row] for row in rows.tolist()]

        yield _text(f"sample/{name}", lang, sample(300_000), 6000)
        yield _text(f"prefixed/{name}", lang, _with_prefixes(sample(100_000), name), 6000)


def _with_prefixes(words: Sequence[Word], name: str) -> list[Word]:
    """The data has little inflection at the front, so give its verbs some made-up prefixes."""
    random = _random(name)
    initials = [form[0] for form, _, _ in words]
    count = random.integers(1, 5)
    prefixes = [
        "",
        *("".join(random.choice(initials, random.integers(1, 3))) for _ in range(count)),
    ]
    bare = random.choice([0.3, 1, 3])
    odds = {
        letter: random.dirichlet([bare] + [1] * count).cumsum()[:-1]
        for letter in sorted({form[-1] for form, _, _ in words})
    }
    return [
        (prefixes[np.searchsorted(odds[form[-1]], draw)] * verb + form, lemma, verb)
        for (form, lemma, verb), draw in zip(words, random.random(len(words)), strict=True)
    ]


def _random(name: str) -> np.random.Generator:
    return np.random.default_rng(crc32(name.encode()))

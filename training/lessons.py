"""The vocabularies that the networks are fitted on: many sizes, with and without counts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.core.words import is_word, key
from training import data as sets
from training.data import Grouping

from .languages import LANGUAGES
from .made_up.noise import noise

Word = tuple[str, str]  # a form and its lemma

MOST_LISTED = 5000
COUNTED = ("pl", "ru", "fi", "el", "el-unimorph", "de-nouns")  # the sets of `classes/`


class Lesson(NamedTuple):
    name: str
    gold: Grouping
    quota: int  # how many examples it contributes

    @property
    def fold(self) -> str:
        """That of the data set which ends its name."""
        return LANGUAGES[sets.language(Path(self.name).name)].fold


def lessons(data: Path) -> Iterator[Lesson]:
    for name in sets.TREEBANKS:
        yield from _from_treebank(data, name)
    for name in sets.LEXEME_LISTS:
        yield from _from_tables(name, sets.lexeme_members(data, name))
    for name in sets.TABLES:
        words = _unimorph(data, name)
        if words:
            yield _lesson(f"unimorph/{name}", "xx", {form: 0 for form, _ in words}, words, 1500)
    for name in ("ru", "el-unimorph"):
        yield from _from_tables(name, _full_tables(sets.stems(data, name)))
    for name in COUNTED:
        yield frequency_list(data, name)
        yield from _from_classes(data, name)


def _lesson(
    name: str, lang: str, counts: Mapping[str, int], words: Sequence[Word], quota: int
) -> Lesson:
    members = dict.fromkeys((form, lemma) for form, lemma in words if form in counts)
    return Lesson(name, Grouping.of(sets.vocabulary(counts, lang), members), quota)


def words_of(tokens: Sequence[sets.Token], lang: str) -> list[Word]:
    return [
        (form, key(token.lemma, lang))
        for token in tokens
        if token.lemma != "_" and is_word(form := key(token.form, lang))
    ]


def _from_treebank(data: Path, name: str) -> Iterator[Lesson]:
    """Texts of several lengths, with and without their capitals, and a bare list."""
    lang, tokens, random = sets.language(name), sets.treebank_tokens(data, name), seeded(name)
    half, words = len(tokens) // 2, words_of(tokens, lang)
    parts = [
        ("counts", [token._replace(form=token.form.lower()) for token in tokens], 10_000),
        ("text", tokens[:half], 4000),
        ("text", tokens[half:], 4000),
        ("page", tokens[half:][: random.choice([300, 1000, 3000])], 1000),
    ]
    for title, part, quota in parts:
        text = sets.text_vocabulary([token.form for token in part], lang)
        yield Lesson(
            f"{title}/{name}", Grouping.of(text, dict.fromkeys(words_of(part, lang))), quota
        )
    yield _lesson(f"list/{name}", lang, {form: 0 for form, _ in words[:17_000]}, words, 1500)


def _unimorph(data: Path, name: str) -> list[Word]:
    """The one-word forms of a language's model tables, as many tables as make `MOST_LISTED`."""
    rows = (line.split("\t") for line in sets.lines(data / "tables" / f"{name}-medium.tsv.gz"))
    words = [(form, row[0]) for row in rows if len(row) > 1 and is_word(form := key(row[1]))]
    return words[:MOST_LISTED]


def _from_tables(name: str, members: list[tuple[str, str]]) -> Iterator[Lesson]:
    lang, members = sets.language(name), sorted(members)

    def tables(title: str, lemmas: set[str], quota: int) -> Lesson:
        words = [(form, lemma) for form, lemma in members if lemma in lemmas]
        return _lesson(f"{title}/{name}", lang, {form: 0 for form, _ in words}, words, quota)

    # Alphabetical stretches keep a word beside those derived from it; a random sample would not.
    stretch = len(members) // 8
    yield tables("tables", {m[1] for i, m in enumerate(members) if i % stretch < 12_000}, 40_000)
    lemmas, random = sorted({lemma for _, lemma in members}), seeded(name)
    for size in (3, 5, 8, 15, 40):
        yield tables(f"tables-{size}", set(random.choice(lemmas, size).tolist()), 1000)


def _full_tables(stems: Sequence[sets.Stem]) -> list[tuple[str, str]]:
    """Give each stem every suffix that its class shows."""
    suffixes = defaultdict(set)
    for stem in stems:
        suffixes[stem.gold_class].update(form[len(stem.stem) :] for form in stem.counts)
    return [(s.stem + suffix, s.lemma) for s in stems for suffix in suffixes[s.gold_class]]


def counted(stems: Sequence[sets.Stem]) -> tuple[list[Word], Counter[str]]:
    counts: Counter[str] = Counter()
    for stem in stems:
        counts.update(stem.counts)
    return [(form, key(stem.lemma)) for stem in stems for form in stem.counts], counts


def frequency_list(data: Path, name: str) -> Lesson:
    """A list as users bring it: with noise, and the function words that only a treebank has."""
    lang, (words, counts) = sets.language(name), counted(sets.stems(data, name))
    running = words_of(sets.treebank_tokens(data, sets.treebank_of(lang)), lang)
    missing = Counter(word for word in running if word[0] not in counts)
    for (form, _), count in missing.items():
        counts[form] += count * 10**9 // len(running) if count > 2 else 1000
    frequent = dict(counts.most_common(70_000))
    extra = noise(frequent, len(frequent) // 2, seeded(name))
    listed = [*words, *missing, *((form, f"?{form}") for form in extra if form not in counts)]
    return _lesson(f"frequent/{name}", lang, frequent | extra, listed, 30_000)


def _from_classes(data: Path, name: str) -> Iterator[Lesson]:
    lang, stems = sets.language(name), sets.stems(data, name)
    words, counts = counted(stems)

    # Textbook examples: a few stems, each with the same few suffixes.
    random = seeded(name)
    for size in (2, 3, 3, 4, 4, 4, 5, 6, 8, 12, 20) * 2:
        examples = []
        for model in random.choice(2000, random.integers(1, 3)).tolist():
            suffixes = [form[len(stems[model].stem) :] for form in stems[model].counts]
            suffixes = suffixes[: random.integers(2, 5)]
            alike = [stem for stem in stems if stem.gold_class == stems[model].gold_class][:size]
            roots = [stem.stem for stem in alike]
            if random.random() < 0.6:  # such examples often rhyme: walk, talk
                roots[-1] = roots[-1][0] + roots[0][1:]
            examples += [(root + suffix, root) for root in roots for suffix in suffixes]
        examples += [(s.lemma, s.lemma) for s in stems[3000 + size :][: random.integers(4)]]
        most = random.choice([0, 1, 5])
        forms = {form: int(random.integers(min(most, 1), most + 1)) for form, _ in examples}
        yield _lesson(f"textbook/{name}", lang, forms, examples, 400)

    if len(words) > 150_000:
        share = np.array([count for stem in stems for count in stem.counts.values()], float)
        rows = random.choice(len(words), 300_000, p=share / share.sum())
        sample = Counter(words[row][0] for row in rows.tolist())
        # A long text has names, and spells them with capitals.
        names = noise(sample, len(sample) // 8, random)
        text = vocabulary_of({**sample, **{n.title(): count for n, count in names.items()}}, lang)
        members = [(form, lemma) for form, lemma in words if form in sample]
        members += [(n, f"?{n}") for n in names if n not in counts]
        yield Lesson(f"sample/{name}", Grouping.of(text, members), 8000)


def seeded(name: str) -> np.random.Generator:
    return np.random.default_rng(crc32(name.encode()))

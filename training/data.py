"""The evaluation data. The learner may see what a loader calls `vocabulary`; the rest is gold."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_paradigms.core.arrays import NONE, Ints, run_starts
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Given, Lexemes, Vocabulary
from spacy_paradigms.core.tally import Tally, vocabulary_of
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.corpus import conllu
from spacy_paradigms.evaluation import scores

from .languages import data_sets

CLASSES, LEXEME_LISTS, TREEBANKS, TABLES, SHARED_TASK = map(
    data_sets, ("classes", "lexemes", "treebanks", "tables", "sigmorphon")
)
CONTENT_WORDS = ("NOUN", "VERB", "ADJ")


def language(name: str) -> str:
    """The ISO code of a data set's language."""
    return (CLASSES | LEXEME_LISTS | TREEBANKS | TABLES | SHARED_TASK).get(name, name)


def treebank_of(lang: str) -> str:
    return next(name for name in TREEBANKS if language(name) == lang)


def lines(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from (line.rstrip("\n") for line in file)


def _rows(path: Path) -> Iterator[list[str]]:
    """The cells of a table, without its header."""
    rows = (line.split("\t") for line in lines(path))
    next(rows)
    return rows


def vocabulary(counts: Mapping[str, int], lang: str, given: Iterable[Given] = ()) -> Vocabulary:
    """A vocabulary from keys and their counts."""
    forms = sorted(counts)
    column = np.array([counts[form] for form in forms], np.int64)
    return Vocabulary(forms, column, given=sorted(set(given)), lang=lang)


def text_vocabulary(tokens: Sequence[str], lang: str) -> Vocabulary:
    """The words of tokenized text, with their counts and usual spellings."""
    opening = Counter(word for before, word in pairwise(tokens) if before in '.!?:«"')
    tally = Tally(lang)
    for word, count in Counter(tokens).items():
        tally.add(word, count, forced=opening[word])
    return tally.vocabulary()


def first_rows(lexemes: Lexemes, forms: int) -> Ints:
    """The row of each form's first analysis, or NONE."""
    rows = np.full(forms, NONE)
    order = np.argsort(lexemes.form, kind="stable")
    order = order[run_starts(lexemes.form[order])]
    rows[lexemes.form[order]] = order
    return rows


def first_lexemes(lexemes: Lexemes, forms: int) -> Ints:
    """The lexeme of each form's first analysis, or NONE."""
    return np.append(lexemes.lexeme, [NONE])[first_rows(lexemes, forms)]


@dataclass(frozen=True)
class Grouping:
    """Bare forms to learn from, and the gold lexemes of some of them as membership rows.

    Gold forms that the vocabulary lacks are numbered past its end, and are found alone.
    """

    vocabulary: Vocabulary
    gold_form: Ints
    gold_lexeme: Ints

    @classmethod
    def of(cls, words: Vocabulary, members: Iterable[tuple[str, object]]) -> "Grouping":
        """From pairs of a key and its gold lexeme."""
        forms = {form: index for index, form in enumerate(words.forms)}
        lexemes: dict[object, int] = {}
        rows = [
            (forms.setdefault(form, len(forms)), lexemes.setdefault(lexeme, len(lexemes)))
            for form, lexeme in members
        ]
        return cls(words, *np.array(rows, np.int32).T)

    def lexeme_scores(self, found: Lexemes | Ints) -> tuple[float, float, float]:
        """P, R and F of an extractor's answer, or of a label for each form."""
        return scores.lexeme_scores(self.gold_form, self.gold_lexeme, self._labels(found))

    def best_match_f1(self, found: Lexemes | Ints) -> float:
        return scores.best_match_f1(self.gold_form, self.gold_lexeme, self._labels(found))

    def _labels(self, found: Lexemes | Ints) -> Ints:
        if isinstance(found, Lexemes):
            found = first_lexemes(found, len(self.vocabulary.forms))
        return np.pad(found, (0, max(0, self.gold_form.max() + 1 - len(found))), constant_values=-1)


def lexeme_members(data: Path, name: str) -> list[tuple[str, str]]:
    """Each key in `lexemes/<name>`, with its lemma."""
    rows = _rows(data / "lexemes" / f"{name}.tsv.gz")
    return [(key(form, language(name)), lemma) for form, lemma in rows]


def lexeme_list(data: Path, name: str) -> Grouping:
    """The whole of `lexemes/<name>`, as a word list without counts."""
    members = lexeme_members(data, name)
    return Grouping.of(vocabulary({form: 0 for form, _ in members}, language(name)), members)


class Token(NamedTuple):
    form: str  # as spelled
    lemma: str
    pos: str
    features: str = ""


def sentences(data: Path, name: str, part: str) -> list[list[Token]]:
    """The words of a treebank's "train" or "test" part. Compound marks are taken out of lemmas."""
    treebank = conllu.sentences(data / "treebanks" / f"{name}-{part}.conllu.gz")
    return [
        [Token(form, lemma or "_", pos or "_", features) for form, lemma, pos, features in words]
        for words in (map(conllu.token, sentence.words) for sentence in treebank)
    ]


def treebank_tokens(data: Path, name: str) -> list[Token]:
    """The words of both parts of a treebank."""
    parts = (sentences(data, name, part) for part in ("train", "test"))
    return [token for part in parts for sentence in part for token in sentence]


def content_words(tokens: Sequence[Token], lang: str) -> list[tuple[str, str]]:
    """The keys of each noun, verb or adjective and of its lemma."""
    return [
        (form, key(token.lemma, lang))
        for token in dict.fromkeys(tokens)
        if token.pos in CONTENT_WORDS and token.lemma != "_"
        if is_word(form := key(token.form, lang))
    ]


def annotated_text(tokens: Sequence[Token], lang: str) -> Grouping:
    """All words with their counts. The gold groups the content words by lemma."""
    words = text_vocabulary([token.form for token in tokens], lang)
    return Grouping.of(words, content_words(tokens, lang))


def treebank(data: Path, name: str) -> Grouping:
    return annotated_text(treebank_tokens(data, name), language(name))


def bible(data: Path, name: str) -> Vocabulary:
    """The words of a language's Bible. Their counts are 0 where only its types are at hand."""
    text = data / "sigmorphon" / f"{name}.text.txt.gz"
    if not text.exists():
        return vocabulary_of(lines(text.with_name(f"{name}.types.txt.gz")), language(name))
    return text_vocabulary(" . ".join(lines(text)).split(), language(name))


def shared_task_members(data: Path, name: str) -> list[tuple[str, int]]:
    """Each key in a language's gold, with the number of its group."""
    groups = "\n".join(lines(data / "sigmorphon" / f"{name}.gold.gz")).split("\n\n")
    return [
        (key(form.strip(), language(name)), index)
        for index, group in enumerate(groups)
        for form in group.split("\n")
        if form.strip()
    ]


def shared_task(data: Path, name: str) -> Grouping:
    return Grouping.of(bible(data, name), shared_task_members(data, name))


class Stem(NamedTuple):
    """A gold lexeme of `classes/`."""

    stem: str  # a key
    lemma: str
    pos: str
    gold_class: str
    counts: dict[str, int]  # by the key of each attested form


def stems(data: Path, name: str, stop: int | None = None, start: int = 0) -> list[Stem]:
    """Stems `start:stop` of `classes/<name>`, most frequent first."""
    found: dict[tuple[str, str, str], Stem] = {}
    for form, stem, _, lemma, pos, label, count in _rows(data / "classes" / f"{name}.tsv.gz"):
        if (stem, lemma, pos) not in found:
            if len(found) == stop:
                break
            found[stem, lemma, pos] = Stem(key(stem), lemma, pos, label, {})
        counts = found[stem, lemma, pos].counts
        counts[key(form)] = counts.get(key(form), 0) + int(count)
    return list(found.values())[start:]


@dataclass(frozen=True)
class Classes:
    """Forms to learn from, and their gold stems with each stem's class."""

    vocabulary: Vocabulary
    stems: Sequence[Stem]

    @classmethod
    def of(cls, chosen: Sequence[Stem], lang: str, splits: bool = True) -> "Classes":
        """With `splits`, each form's stem is given, and its place in `chosen` as an opaque id."""
        counts: Counter[str] = Counter()
        for stem in chosen:
            counts.update(stem.counts)
        given = (
            Given(form, 0, len(stem.stem), lexeme=str(index), times=count)
            for index, stem in enumerate(chosen)
            for form, count in stem.counts.items()
        )
        return cls(vocabulary(counts, lang, given if splits else ()), chosen)

    @property
    def gold_classes(self) -> list[str]:
        return [stem.gold_class for stem in self.stems]

    def gold_stems(self) -> list[set[str]]:
        """The right stems of each form of the vocabulary."""
        right = defaultdict(set)
        for stem in self.stems:
            for form in stem.counts:
                right[form].add(stem.stem)
        return [right[form] for form in self.vocabulary.forms]

    def found_lexemes(self, lexemes: Lexemes) -> Ints:
        """Each gold stem's lexeme: the one it was given as, or else where most of its forms are."""
        index = {form: place for place, form in enumerate(self.vocabulary.forms)}
        first = first_lexemes(lexemes, len(index)).tolist()
        rows = zip(lexemes.given.tolist(), lexemes.lexeme.tolist(), strict=True)
        given = {self.vocabulary.given[row].lexeme: lexeme for row, lexeme in rows if row != NONE}
        return np.array(
            [
                given[str(place)]
                if str(place) in given
                else Counter(first[index[form]] for form in stem.counts).most_common(1)[0][0]
                for place, stem in enumerate(self.stems)
            ]
        )

    def pair_scores(self, lexicon: Lexicon) -> tuple[float, float]:
        """Jaccard and Rand over the gold stems."""
        found = lexicon.paradigm_of[self.found_lexemes(lexicon.rows)]
        return scores.pair_scores(self.gold_classes, found)


def classes(
    data: Path, name: str, stop: int | None = None, start: int = 0, splits: bool = True
) -> Classes:
    return Classes.of(stems(data, name, stop, start), language(name), splits)

"""The table that users hold."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

from ..core.arrays import NONE, Floats, Ints
from ..core.errors import ParadigmsError
from ..core.lexicon import BaseForms, Lexicon, Tags
from ..core.records import Lexemes, Vocabulary
from ..core.settings import Settings
from ..core.words import key, respell, tidy
from . import schema, storage
from .columns import SOURCES, Columns, probabilities
from .features import cell_of
from .generation import Generator
from .inflection import Inflector
from .lookup import Lookup
from .packing import Case, Packed, unpack
from .readings import Readings, tagged
from .results import Affix, Analysis, Entry, Inflection, Lexeme, Paradigm, Reading

_BATCH = 4096


class Table:
    """A language's paradigms, lexemes and forms, and what is needed to guess unseen words."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._lookup = Lookup(columns)

    def analyze(self, word: str, pos: str = "") -> list[Analysis]:
        """A word's analyses, best first. What is not a word has none.

        With `pos`, those that can be this part of speech come first.
        """
        analyses = unpack(word, self.pack([word])[0])
        if not self.columns.has_tags:
            return analyses
        return tagged(analyses, map(self.readings_of, analyses), cell_of((pos, "")))

    def readings_of(self, analysis: Analysis) -> tuple[Reading, ...]:
        """The cells that an analysis can fill, likeliest first."""
        if not self.columns.has_tags:
            return ()
        return self._readings.of(analysis, self._lookup.form_of("".join(analysis[:3])))

    def pack(self, words: Sequence[str]) -> list[Packed]:
        """Analyse many words at once. `unpack` turns a word's value into its analyses."""
        return self._lookup.pack(words)

    def paradigm_of(self, word: str) -> str:
        """The label of a word's best analysis, or ""."""
        return next((analysis.paradigm for analysis in self.analyze(word)), "")

    def inflect(self, word: str, features: str = "") -> list[Inflection]:
        """The forms of a word's best analysis: the attested ones, then the predicted ones.

        With `features`, the forms that have them, from the best analysis that can take them.
        """
        if features.strip():
            return self._generated(word, features, is_base=False)
        analyses = self.analyze(word)
        if not analyses:
            return []
        lexeme = analyses[0].lexeme
        return self._inflector.guessed(analyses[0]) if lexeme is None else self.lexeme(lexeme).forms

    def generate(self, base_form: str, features: str) -> list[Inflection]:
        """The forms of a base form, seen or not, that have these features. The best is first."""
        return self._generated(base_form, features, is_base=True)

    def _generated(self, word: str, features: str, is_base: bool) -> list[Inflection]:
        asked, analyses = self._generator.cells.asked(features), self.analyze(word)
        if not analyses:
            return []
        if is_base:
            word = tidy(word)
            analyses = [a for a in analyses if key(a.base_form, self.lang) == key(word, self.lang)]
            analyses.sort(key=lambda analysis: analysis.base_form != word)
        analyses.sort(key=lambda a: not self._generator.suits(asked, self.readings_of(a)))
        best = analyses[0] if analyses else Analysis("", word, "", word, None, "", 0)
        lemma, tag = (word, ("", "")) if is_base else (best.base_form, (best.pos, best.features))
        known = [] if best.lexeme is None else self.lexeme(best.lexeme).forms
        return self._generator.generate(
            lemma, asked, cell_of(tag), best.stem, self.readings_of(best), known
        )

    def lexeme(self, id: int) -> Lexeme:
        """The lexeme that an analysis or a paradigm names."""
        if not (isinstance(id, Integral) and 0 <= id < self.lexeme_count):
            raise ParadigmsError(
                f"There is no lexeme {id!r}. Ids run from 0 to {self.lexeme_count - 1}."
            )
        return self._inflector.lexemes(np.array([id]))[0]

    def lexemes(self) -> Iterator[Lexeme]:
        """Every lexeme, most frequent first."""
        for ids in _batches(self.lexeme_count):
            yield from self._inflector.lexemes(ids)

    @cached_property
    def paradigms(self) -> Mapping[str, Paradigm]:
        """The paradigms by label, largest first."""
        cells, labels = self.columns.cells, self.columns.labels
        affixes: list[list[Affix]] = [[] for _ in labels]
        for paradigm, affix, lexemes in np.c_[cells.paradigm, cells.affix, cells.lexemes].tolist():
            prefix, suffix = self.columns.affixes[affix]
            affixes[paradigm].append(Affix(prefix, respell(f" {suffix}")[1:], lexemes))
        members = (tuple(self._inflector.members(i).tolist()) for i in range(len(labels)))
        found = map(Paradigm, labels, map(tuple, affixes), members)
        return MappingProxyType(dict(zip(labels, found, strict=True)))

    def entries(self, words: Sequence[str] | None = None) -> Iterator[Entry]:
        """Every stored analysis, in the order of the forms' keys, and best first within a form.

        With `words`, only theirs.
        """
        stored, wanted = self.columns.rows, np.arange(len(self.columns.rows.form))
        if words is not None:
            wanted = wanted[np.isin(stored.form, self._lookup.forms_of(words))]
        for rows in map(wanted.take, _batches(len(wanted))):
            counts, sources = self.columns.forms.count[stored.form[rows]], stored.source[rows]
            for packed, count, source in zip(
                self._lookup.stored(rows), counts.tolist(), sources.tolist(), strict=True
            ):
                yield Entry(packed[0], unpack(packed[0], packed)[0], count, SOURCES[source])

    def vocabulary(self) -> Vocabulary:
        """All that the table was learned from."""
        spellings = self.columns.forms.spelling.tolist()
        keys = key("\0".join(spellings), self.lang)
        forms = keys.split("\0")
        each = zip(forms, spellings, respell(keys).split("\0"), strict=True)
        unusual = {form: spelling for form, spelling, likeliest in each if spelling != likeliest}
        given = schema.restored_statements(storage.loads(self.columns.statements))
        counts = self.columns.forms.count.copy()
        rows, chooser = self.columns.rows, self.columns.chooser
        is_open = self.columns.lexemes.open_case[rows.lexeme] == Case.UNKNOWN
        caseless = frozenset(map(forms.__getitem__, rows.form[is_open].tolist()))
        words = Vocabulary(forms, counts, unusual, given, self.lang, (), chooser, caseless)
        vars(words)["spelled"] = spellings  # which it would otherwise work out again
        return words

    def lexicon(self) -> Lexicon:
        """The lexicon that compiles to this table. Edit it with `replace`: arrays are shared."""
        vocabulary, rows, lexemes = self.vocabulary(), self.columns.rows, self.columns.lexemes
        start = rows.prefix.astype(np.int32)
        end = vocabulary.letters.lengths[rows.form] - rows.suffix
        score, bases = probabilities(rows.score), lexemes.base_form.tolist()
        return Lexicon(
            vocabulary,
            Lexemes(rows.form, rows.lexeme, start, end, score, rows.irregular, rows.statement),
            lexemes.paradigm,
            tree=self.tree,
            lemmas={lexeme: bases[lexeme] for lexeme in np.flatnonzero(lexemes.inferred).tolist()},
            labels=self.columns.labels,
            named=self.columns.named,
            history=self.columns.history,
            bases=BaseForms(bases, lexemes.base_prefix.astype(np.int32)),
            guesses=self.columns.guesses,
            open_case=lexemes.open_case,
            detached_endings=self.columns.detached_endings,
            optional_letters=self.columns.optional_letters,
            tags=Tags(list(map(tuple, self.columns.tags)), self.columns.readings, rows.tag),
            generator=self.columns.generator,
        )

    @property
    def lang(self) -> str:
        return self.columns.lang

    @property
    def lexeme_count(self) -> int:
        return len(self.columns.lexemes.paradigm)

    @property
    def has_corrections(self) -> bool:
        """Whether a user has corrected a form or named a paradigm."""
        return bool(self.columns.named) or SOURCES.index("corrected") in self.columns.rows.source

    @property
    def settings(self) -> Settings:
        """The settings that the table was learned with."""
        return Settings(**self.columns.settings)

    @property
    def tree(self) -> Floats:
        """How the paradigms are related: a SciPy linkage over `paradigms`, in order."""
        return self.columns.tree.reshape(-1, 4).copy()

    def __len__(self) -> int:
        return len(self.columns.forms.count)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._lookup.form_of(word) != NONE

    def __repr__(self) -> str:
        return (
            f"<Table {self.lang!r}: {len(self):,} forms, {self.lexeme_count:,} "
            f"lexemes, {len(self.columns.labels):,} paradigms>"
        )

    def _repr_html_(self) -> str:
        from .notebook import notebook_html

        return notebook_html(self)

    def to_bytes(self) -> bytes:
        return storage.to_bytes(self.columns)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Table":
        return cls(storage.from_bytes(data, "The table"))

    def to_disk(self, path: str | Path) -> None:
        """Save as one file, whole or not at all."""
        from ..core.atomic import replacing_file

        with replacing_file(path) as draft:
            draft.write_bytes(self.to_bytes())

    @classmethod
    def from_disk(cls, path: str | Path) -> "Table":
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise ParadigmsError(f"Could not read the table {path}: {error.strerror}.") from error
        return cls(storage.from_bytes(data, str(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)

    @cached_property
    def _inflector(self) -> Inflector:
        return Inflector(self.columns, self._readings)

    @cached_property
    def _readings(self) -> Readings:
        return Readings(self.columns)

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self.lexicon())


def _batches(total: int) -> Iterator[Ints]:
    return (np.arange(start, min(start + _BATCH, total)) for start in range(0, total, _BATCH))

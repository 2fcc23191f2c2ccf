"""The spaCy pipe: it learns a table, and labels tokens from that table alone."""

# No `from __future__ import annotations`: spaCy validates `initialize` by its annotations.
import copyreg
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, ORTH
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ..core.errors import ParadigmsError
from ..core.records import Vocabulary
from ..core.settings import TABLE_FILE, Settings
from ..table import Table
from . import attributes
from .cache import Cache
from .casing import has_own_case

_UNTRAINED = "untrained"  # a file saved in place of the table, so that a lost table is an error
_PLACEHOLDER = ["x", "y", "z"]  # the doc that spaCy makes up when it is given no examples


class ParadigmsComponent(Pipe):
    """Labels each token with its paradigm, base form and split.

    What only learning needs is imported where it is used, so that labelling never loads it.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        settings: Settings,
        set_lemma: bool = False,
        attribute_prefix: str = "",
    ) -> None:
        attributes.register(attribute_prefix)
        self.name = name
        self.settings = settings
        self.set_lemma = set_lemma
        self.attribute_prefix = attribute_prefix
        self._nlp = nlp  # for its tokenizer, which its owner may replace at any time
        self._cache: Cache | None = None

    @property
    def table(self) -> Table:
        """What the component has learned."""
        return self._learned().table

    @table.setter
    def table(self, table: Table) -> None:
        self._cache = Cache(table)

    def _learned(self) -> Cache:
        if self._cache is None:
            raise ParadigmsError(
                f"The component {self.name!r} has no table yet. "
                "Call its learn(texts) or nlp.initialize(), or load a trained pipeline."
            )
        return self._cache

    def learn(self, texts: str | Doc | Iterable[str | Doc], *, use_lemmas: bool = False) -> None:
        """Learn a new table from texts or docs. Of the old one, only the corrections are kept."""
        from ..corpus import read_docs

        self._learn(read_docs(texts, self._nlp, use_lemmas))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        inputs: Path | list[Path] | None = None,
        ignore: Sequence[str] = (),
        encoding: str | None = None,
        wordfreq: bool = False,
    ) -> None:
        """Learn from the inputs that the config names, or else from the reference docs."""
        from ..corpus import read, read_docs

        if inputs or wordfreq:
            paths = inputs or []
            self._learn(read(paths, self._nlp, ignore=ignore, encoding=encoding, wordfreq=wordfreq))
            return
        examples = get_examples() if get_examples else ()
        advice = f"Name the files to learn from as `inputs` in [initialize.components.{self.name}]"
        if isinstance(examples, islice) and self._nlp.config["training"]["max_epochs"] == -1:
            raise ParadigmsError(
                f"With max_epochs = -1, spaCy shows {self.name!r} only the first 100 examples. "
                f"{advice}, or set max_epochs to 0 or more."
            )
        docs = (example.reference for example in examples)
        first = list(islice(docs, 2))
        if [[token.text for token in doc] for doc in first] not in ([], [_PLACEHOLDER]):
            self._learn(read_docs(chain(first, docs), self._nlp, "lemma" not in ignore))
        elif self._cache is None:
            raise ParadigmsError(
                f"The component {self.name!r} was given nothing to learn from. "
                f"{advice}, pass examples to nlp.initialize, or call its learn(texts)."
            )

    def correct(
        self,
        word: str,
        *,
        base_form: str = "",
        prefix: str = "",
        stem: str = "",
        suffix: str | None = None,
        paradigm: str = "",
        join: str = "",
        inflects: bool = True,
    ) -> None:
        """Replace a word's analyses with this one. Only its lexeme and its paradigm follow.

        `join` is a word whose lexeme this one's becomes a part of.
        """
        from ..table.corrections import correct, correction

        says = base_form.strip() or prefix or stem or paradigm or join or not inflects
        if not says and suffix is None:
            raise ParadigmsError(
                f"Say what to correct about {word!r}: its base_form, stem, suffix or paradigm."
            )
        split: dict[str, Any] = {"prefix": prefix, "stem": stem, "suffix": suffix}
        said = correction(
            self.table,
            word,
            lemma=base_form,
            paradigm=paradigm,
            join=join,
            inflects=inflects,
            **split,
        )
        self.table = correct(self.table, [said])

    def rename_paradigm(self, paradigm: str, name: str) -> None:
        """Name the paradigm with this label or word. A name that exists merges the two."""
        from ..table.naming import rename

        self.table = rename(self.table, paradigm, name)

    def relearn(self) -> None:
        """Learn the whole table again from what it holds, with all its corrections."""
        from ..learning.relearning import relearn

        self.table = relearn(self.table)

    def _learn(self, vocabulary: Vocabulary) -> None:
        from ..learning.relearning import learn_again

        previous = self._cache.table if self._cache else None
        self.table = learn_again(vocabulary, self.settings, previous)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Label docs in batches, asking the table once for all the new words of each."""
        stream = iter(stream)
        while docs := list(islice(stream, batch_size)):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def _annotate(self, docs: list[Doc]) -> None:
        orths: list[Any] = [doc.to_array([ORTH]) for doc in docs]
        packed = self._learned().covering(orths, docs[0].vocab.strings)
        attributes.store(docs, self.attribute_prefix, orths, packed)
        if self.set_lemma:
            _fill_lemmas(docs, packed)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the table against the reference docs' lemmas, as `evaluate` does."""
        from ..evaluation.examples import score_examples

        scores = score_examples(self.table, examples)
        return {self.attribute_prefix + name: score for name, score in scores.items()}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.table.to_bytes() if self._cache else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ParadigmsComponent":
        self._cache = Cache(Table.from_bytes(data)) if data else None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if self._cache:
            self.table.to_disk(Path(path, TABLE_FILE))
            Path(path, _UNTRAINED).unlink(missing_ok=True)
        else:
            Path(path).mkdir(parents=True, exist_ok=True)
            Path(path, _UNTRAINED).touch()
            Path(path, TABLE_FILE).unlink(missing_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ParadigmsComponent":
        file = Path(path, TABLE_FILE)
        untrained = Path(path, _UNTRAINED).exists() and not file.exists()
        self._cache = None if untrained else Cache(Table.from_disk(file))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), vars(self)  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        attributes.register(self.attribute_prefix)


def _fill_lemmas(docs: list[Doc], packed: Mapping[int, Any]) -> None:
    """Write base forms into the lemmas that are empty."""
    strings = docs[0].vocab.strings
    lemma_of: dict[int, int] = {}  # not kept: a memory zone frees the strings
    for doc in docs:
        lemmas: list[int] = []
        for orth, lemma in doc.to_array([ORTH, LEMMA]).tolist():
            if not lemma and orth not in lemma_of:
                forced, own = attributes.readings_of(orth, packed[orth], strings)
                analyses = own if own is forced or has_own_case(doc[len(lemmas)]) else forced
                lemma = strings.add(analyses[0].base_form) if analyses else orth
                if own is forced:
                    lemma_of[orth] = lemma
            lemmas.append(lemma or lemma_of[orth])
        doc.from_array([LEMMA], np.array(lemmas, np.uint64))  # type: ignore[arg-type]

"""The spaCy pipe: it learns a table, and labels tokens from that table alone."""

# No `from __future__ import annotations`: spaCy validates `initialize` by its annotations.
import copyreg
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.pipeline.morphologizer import morphologizer_score
from spacy.tokens import Doc
from spacy.training import Example

from ..core.collector import collector_paused
from ..core.errors import ParadigmsError
from ..core.records import Vocabulary
from ..core.settings import TABLE_FILE, Settings
from ..table import Table
from ..table.choosing.labeller import Labeller
from . import attributes, fields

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
        set_morph: bool = False,
        attribute_prefix: str = "",
    ) -> None:
        attributes.register(attribute_prefix)
        self.name = name
        self.settings = settings
        self.set_lemma = set_lemma
        self.set_morph = set_morph
        self.attribute_prefix = attribute_prefix
        self._nlp = nlp  # for its tokenizer, which its owner may replace at any time
        self._labeller: Labeller | None = None

    @property
    def table(self) -> Table:
        """What the component has learned."""
        return self._learned().table

    @table.setter
    def table(self, table: Table) -> None:
        self._labeller = Labeller(table)

    def _learned(self) -> Labeller:
        if self._labeller is None:
            raise ParadigmsError(
                f"The component {self.name!r} has no table yet. "
                "Call its learn(texts) or nlp.initialize(), or load a trained pipeline."
            )
        return self._labeller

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
        elif self._labeller is None:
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

        previous = self._labeller.table if self._labeller else None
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

    @collector_paused()
    def _annotate(self, docs: list[Doc]) -> None:
        labeller = self._learned()
        if docs := [doc for doc in docs if len(doc)]:
            batch = fields.Batch(docs, labeller)
            attributes.store(batch, self.attribute_prefix)
            if self.set_lemma:
                batch.fill_lemmas()
            if self.set_morph:
                batch.fill_morphology()

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the table against the reference docs' lemmas, as `evaluate` does.

        The fields of spaCy that the component writes are scored as spaCy's own components do.
        """
        from ..evaluation.examples import score_examples

        examples = list(examples)
        ours = score_examples(self.table, examples)
        scores = {self.attribute_prefix + name: score for name, score in ours.items()}
        if self.set_lemma:
            scores |= lemmatizer_score(examples, **kwargs)
        if self.set_morph:
            scores |= morphologizer_score(examples, **kwargs)
        return scores

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.table.to_bytes() if self._labeller else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ParadigmsComponent":
        self._labeller = Labeller(Table.from_bytes(data)) if data else None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if self._labeller:
            self.table.to_disk(Path(path, TABLE_FILE))
            Path(path, _UNTRAINED).unlink(missing_ok=True)
        else:
            Path(path).mkdir(parents=True, exist_ok=True)
            Path(path, _UNTRAINED).touch()
            Path(path, TABLE_FILE).unlink(missing_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ParadigmsComponent":
        file = Path(path, TABLE_FILE)
        untrained = Path(path, _UNTRAINED).exists() and not file.exists()
        self._labeller = None if untrained else Labeller(Table.from_disk(file))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), vars(self)  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        attributes.register(self.attribute_prefix)

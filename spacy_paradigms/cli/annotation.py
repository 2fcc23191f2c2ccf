"""Labelling a stream of text, and writing it as TSV, JSON Lines or CoNLL-U."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from itertools import count, pairwise
from operator import attrgetter
from typing import Any, NamedTuple
from unicodedata import is_normalized, normalize

from spacy.attrs import ORTH
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..component.pipe import ParadigmsComponent
from ..component.stretches import labels_of
from ..core.collector import collector_paused
from ..core.errors import ParadigmsError
from ..corpus import conllu, jsonl
from ..corpus.files import BLOCK, Part, pieces
from ..corpus.folders import leave_out
from ..corpus.kinds import opened
from ..corpus.tables import tsv_line
from ..corpus.tokens import Tokens, make_doc
from ..table.choosing.label import Label

FIELDS, TAG_FIELDS = ("base_form", "paradigm", "prefix", "stem", "suffix"), ("pos", "features")
MAX_KEPT = 100_000  # token texts that the pipeline's vocabulary, and our cache, may hold

_OURS = ("BaseForm=", "Paradigm=")  # in the MISC column
_FILLED = conllu.LEMMA, conllu.UPOS, conllu.FEATS
_UD_FEATURES = re.compile(r"[^|=]+=[^|=]+(\|[^|=]+=[^|=]+)*")
_json = json.JSONEncoder(ensure_ascii=False).encode
_MISC_ESCAPES = str.maketrans({"\\": "\\\\", "|": "\\p", " ": "\\s", "\t": "\\t", "\n": "\\n"})


class Record(NamedTuple):
    """What is labelled by itself."""

    line: int
    content: str | conllu.Sentence
    goes_on: bool = False  # it is a piece of a very long text, and not the last


class Annotator:
    """Turns parts of files into annotated text in one format.

    With `fill`, CoNLL-U also gets the labels in those of its own columns that are empty.
    """

    def __init__(
        self, nlp: Language, component: ParadigmsComponent, format: str, fill: bool = False
    ) -> None:
        self.nlp, self.component, self.format, self.fill = nlp, component, format, fill
        fields = FIELDS + TAG_FIELDS * (len(component.table.columns.tags) > 1)
        # The first column is not `form`, so that `train` never takes these guesses for truth.
        self.header = tsv_line(["token", *fields]) if format == "tsv" else ""
        self._fields, self._of_analysis = ("text", *fields), attrgetter(*fields)
        describe = {"tsv": self._tsv_row, "jsonl": self._json_fields, "conllu": _misc}[format]
        self._describe = lru_cache(MAX_KEPT)(describe)
        is_alone = nlp.pipe_names == [component.name] and type(nlp.tokenizer) is Tokenizer
        self._tokens = Tokens(nlp) if is_alone else None
        self._begun: list[str] = []  # the pieces so far of a text that JSON Lines has yet to end
        self._forget_words()

    def annotate(
        self, part: Part, progress: Callable[[int], object] | None = None
    ) -> Iterator[str]:
        """The output for a part, a batch at a time."""
        piece = 0  # how many of its text came before a record
        for batch in _batches(part, progress):
            if len(self.nlp.vocab) > MAX_KEPT:
                self._forget_words()
            # Inside a zone new words are forgotten again, but the tokenizer caches none of them.
            full = len(self.nlp.vocab) > MAX_KEPT
            with self.nlp.memory_zone() if full else nullcontext(), collector_paused():
                output = []
                docs = self.nlp.pipe(self._source(record.content) for record in batch)
                for record, doc in zip(batch, docs, strict=True):
                    output.append(self._written(doc, record, part.number, piece))
                    piece = piece + 1 if record.goes_on else 0
            yield "".join(output)

    def _forget_words(self) -> None:
        """A bare vocabulary computes no attributes for new words. Other components need those."""
        if self._tokens:
            self.nlp.tokenizer = tokenizer = self._tokens.bare()
            self.nlp.vocab = tokenizer.vocab

    def _source(self, record: str | conllu.Sentence) -> Doc:
        if isinstance(record, str):
            if self.format == "conllu":
                return make_doc(self.nlp, normalize("NFC", " ".join(record.split())))
            if is_normalized("NFC", record) or not is_normalized("NFD", record):
                return make_doc(self.nlp, record)
            # spaCy's rules are written for composed letters.
            composed = make_doc(self.nlp, normalize("NFC", record))
            words = [normalize("NFD", token.text) for token in composed]
            return Doc(self.nlp.vocab, words, [bool(token.whitespace_) for token in composed])
        words = [word[conllu.FORM] or "_" for word in record.words]
        spaces = ["SpaceAfter=No" not in word[conllu.MISC] for word in record.words]
        tokens = list(map(conllu.token, record.words))
        pos = [token.pos if token.pos in IDS else "" for token in tokens]
        morphs = [
            token.features if _UD_FEATURES.fullmatch(token.features) else "" for token in tokens
        ]
        spaces = [*spaces[:-1], False][: len(words)]
        doc: Any = Doc(self.nlp.vocab, words, spaces, pos=pos)
        for token, morph in zip(doc, morphs, strict=True):
            token.set_morph(morph or None)
        return doc

    def _written(self, doc: Doc, record: Record, file: int, piece: int) -> str:
        found = labels_of(doc, self.component.attribute_prefix, doc.to_array(ORTH).tobytes())
        labels = map(self._describe, found)
        if self.format == "tsv":
            rows = "".join(labels)
            return rows + "\n" if (rows or piece) and not record.goes_on else rows
        if self.format == "jsonl":
            return self._json_line(doc, record, labels)
        if isinstance(sentence := record.content, str):
            sentence = _sentence(doc, f"{file}-{record.line}" + f"-{piece + 1}" * bool(piece))
        for word, label in zip(sentence.words, labels, strict=True):
            kept = [item for item in word[conllu.MISC].split("|") if not item.startswith(_OURS)]
            items = [item for item in (*kept, label) if item not in ("", "_")]
            word[conllu.MISC] = "|".join(items) or "_"
        for word, its in zip(sentence.words, found, strict=True) if self.fill else ():
            for column, value in zip(_FILLED, (its.base_form, its.pos, its.features), strict=True):
                if word[column] == "_" and value:
                    word[column] = value
        return str(sentence) if sentence.rows else ""

    def _json_line(self, doc: Doc, record: Record, labels: Iterable[str]) -> str:
        """A text that comes in pieces is still one object. Its tokens go out as they come."""
        before, text = self._begun, record.content if isinstance(record.content, str) else doc.text
        starts = (doc.to_array("IDX") + sum(map(len, before))).tolist()
        tokens = ", ".join(
            [f'{{"start": {at}, {rest}' for at, rest in zip(starts, labels, strict=True)]
        )
        if not (before or record.goes_on):
            return f'{{"text": {_json(text)}, "tokens": [{tokens}]}}\n'
        tokens = tokens and (", " if before else '{"tokens": [') + tokens
        self._begun = [*before, text] if record.goes_on else []
        return (
            tokens if record.goes_on else f'{tokens}], "text": {_json("".join(before) + text)}}}\n'
        )

    def _values(self, label: Label) -> tuple[str, ...]:
        if not (analyses := label.analyses):
            return (label.text, label.base_form, "", "", label.text, "", *label.tag)[
                : len(self._fields)
            ]
        return (label.text, *self._of_analysis(analyses[0]))

    def _tsv_row(self, label: Label) -> str:
        return "" if label.text.isspace() else tsv_line(self._values(label))

    def _json_fields(self, label: Label) -> str:
        """A JSON object without its opening brace."""
        return _json(dict(zip(self._fields, self._values(label), strict=True)))[1:]


def _batches(part: Part, progress: Callable[[int], object] | None) -> Iterator[list[Record]]:
    """Lines or sentences, as many at a time as have been read."""
    kind, blocks = opened(part, progress)
    if kind == "table" and part.in_folder:
        leave_out([part.name], "it is a table")
        return
    if kind in ("table", "spacy"):
        raise ParadigmsError(
            f"Cannot annotate {part.path}: expected text, JSON Lines or CoNLL-U. "
            "For single words, use `lookup`."
        )
    if kind in ("text", "list"):
        line = part.first_line
        for block in blocks:
            while not block.endswith("\n") and (following := next(blocks, "")):
                yield [Record(line, block, goes_on=True)]
                block = following
            yield list(map(Record, count(line), block.removesuffix("\n").split("\n")))
            line += block.count("\n")
        return
    records = (Record(0, sentence) for sentence in conllu.parse(part, part.lines(blocks)))
    if kind == "jsonl":
        records = (
            Record(line, piece, goes_on=bool(following))
            for line, text in jsonl.texts(part, part.lines(blocks))
            for piece, following in pairwise([*pieces(text, BLOCK), ""])
        )
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += len(its) if isinstance(its := record.content, str) else 5 * len(its.rows)
        if size >= BLOCK or not part.size:  # a stream's reader is waiting
            yield batch
            batch, size = [], 0
    yield batch


def _misc(label: Label) -> str:
    values = (label.base_form, label.paradigm) if label.analyses else ("", "")
    pairs = zip(_OURS, values, strict=True)
    return "|".join(name + value.translate(_MISC_ESCAPES) for name, value in pairs if value)


def _sentence(doc: Doc, sentence_id: str) -> conllu.Sentence:
    """A line of text as a sentence with nothing but its words."""
    last = len(doc) - 1
    rows = [
        [
            str(i + 1),
            token.text,
            *"_" * 7,
            "_" if token.whitespace_ or i == last else "SpaceAfter=No",
        ]
        for i, token in enumerate(doc)
    ]
    return conllu.Sentence([f"# sent_id = {sentence_id}", f"# text = {doc.text}"], rows)

"""Labelling a stream of text, and writing it as TSV, JSON Lines or CoNLL-U."""

import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from operator import attrgetter

from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..component.pipe import ParadigmsComponent
from ..component.stretches import labels_of
from ..core.collector import collector_paused
from ..corpus import conllu
from ..corpus.files import Part, Progress
from ..corpus.spreadsheets import tsv_line
from ..corpus.tokens import Tokens
from ..table.choosing.label import Label
from .records import Record, batches

FIELDS, TAG_FIELDS = ("base_form", "paradigm", "prefix", "stem", "suffix"), ("pos", "features")
MAX_KEPT = 100_000  # token texts that the pipeline's vocabulary, and our cache, may hold

_OURS = ("BaseForm=", "Paradigm=")  # in the MISC column
_FILLED = conllu.LEMMA, conllu.UPOS, conllu.FEATS
_json = json.JSONEncoder(ensure_ascii=False).encode
_MISC_ESCAPES = str.maketrans({"\\": "\\\\", "|": "\\p", " ": "\\s", "\t": "\\t", "\n": "\\n"})


class Annotator:
    """Turns parts of files into annotated text in one format.

    With `fill`, CoNLL-U also gets the labels in those of its own columns that are empty.
    """

    def __init__(
        self, nlp: Language, component: ParadigmsComponent, format: str, fill: bool = False
    ) -> None:
        self.nlp, self.component, self.format, self.fill = nlp, component, format, fill
        fields = FIELDS + TAG_FIELDS * component.table.columns.has_tags
        # The first column is not `form`, so that `train` never takes these guesses for truth.
        self.header = tsv_line(["token", *fields]) if format == "tsv" else ""
        self._fields, self._of_analysis = ("text", *fields), attrgetter(*fields)
        describe = {"tsv": self._tsv_row, "jsonl": self._json_fields, "conllu": _misc}[format]
        self._describe = lru_cache(MAX_KEPT)(describe)
        is_alone = nlp.pipe_names == [component.name] and type(nlp.tokenizer) is Tokenizer
        self._tokens = Tokens(nlp) if is_alone else None
        self._begun: list[str] = []  # the pieces so far of a text that JSON Lines has yet to end
        self._forget_words()

    def annotate(self, part: Part, progress: Progress = None) -> Iterator[str]:
        """The output for a part, a batch at a time."""
        piece = 0  # how many of its text came before a record
        for batch in batches(part, progress):
            if len(self.nlp.vocab) > MAX_KEPT:
                self._forget_words()
            # Inside a zone new words are forgotten again, but the tokenizer caches none of them.
            full = len(self.nlp.vocab) > MAX_KEPT
            with self.nlp.memory_zone() if full else nullcontext(), collector_paused():
                output = []
                docs = self.nlp.pipe(its.doc(self.nlp, self.format == "conllu") for its in batch)
                for record, doc in zip(batch, docs, strict=True):
                    output.append(self._written(doc, record, part.number, piece))
                    piece = piece + 1 if record.goes_on else 0
            yield "".join(output)

    def _forget_words(self) -> None:
        """A bare vocabulary computes no attributes for new words. Other components need those."""
        if self._tokens:
            self.nlp.tokenizer = tokenizer = self._tokens.bare()
            self.nlp.vocab = tokenizer.vocab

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
        if record.goes_on:
            return tokens
        return f'{tokens}], "text": {_json("".join(before) + text)}}}\n'

    def _values(self, label: Label) -> tuple[str, ...]:
        if not (analyses := label.analyses):
            values = label.text, label.base_form, "", "", label.text, "", *label.tag
            return values[: len(self._fields)]
        return (label.text, *self._of_analysis(analyses[0]))

    def _tsv_row(self, label: Label) -> str:
        return "" if label.text.isspace() else tsv_line(self._values(label))

    def _json_fields(self, label: Label) -> str:
        """A JSON object without its opening brace."""
        return _json(dict(zip(self._fields, self._values(label), strict=True)))[1:]


def _misc(label: Label) -> str:
    values = (label.base_form, label.paradigm) if label.analyses else ("", "")
    pairs = zip(_OURS, values, strict=True)
    return "|".join(name + value.translate(_MISC_ESCAPES) for name, value in pairs if value)


def _sentence(doc: Doc, sentence_id: str) -> conllu.Sentence:
    """A line of text as a sentence with nothing but its words."""
    rows = [[str(token.i + 1), token.text, *"_" * 8] for token in doc]
    for row, token in zip(rows[:-1], doc, strict=False):
        row[conllu.MISC] = "_" if token.whitespace_ else "SpaceAfter=No"
    return conllu.Sentence([f"# sent_id = {sentence_id}", f"# text = {doc.text}"], rows)

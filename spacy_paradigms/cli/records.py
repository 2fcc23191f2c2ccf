"""Dividing what `annotate` reads into records, and making a doc of each."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any, NamedTuple
from unicodedata import is_normalized, normalize

from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from ..core.errors import ParadigmsError
from ..corpus import conllu, jsonl
from ..corpus.files import BLOCK, Part, Progress, pieces
from ..corpus.folders import leave_out
from ..corpus.kinds import opened
from ..corpus.tokens import make_doc

_UD_FEATURES = re.compile(r"[^|=]+=[^|=]+(\|[^|=]+=[^|=]+)*")


class Record(NamedTuple):
    """What is labelled by itself."""

    line: int
    content: str | conllu.Sentence
    goes_on: bool = False  # it is a piece of a very long text, and not the last

    def doc(self, nlp: Language, plain: bool) -> Doc:
        """Its tokens. A `plain` text is composed and has single spaces, as CoNLL-U needs."""
        if not isinstance(text := self.content, str):
            return _tagged_doc(nlp, text.words)
        if plain:
            return make_doc(nlp, normalize("NFC", " ".join(text.split())))
        if is_normalized("NFC", text) or not is_normalized("NFD", text):
            return make_doc(nlp, text)
        # spaCy's rules are written for composed letters.
        composed = make_doc(nlp, normalize("NFC", text))
        words = [normalize("NFD", token.text) for token in composed]
        return Doc(nlp.vocab, words, [bool(token.whitespace_) for token in composed])


def batches(part: Part, progress: Progress) -> Iterator[list[Record]]:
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


def _tagged_doc(nlp: Language, rows: list[list[str]]) -> Doc:
    """Words of CoNLL-U, with those of their tags that spaCy can hold."""
    tokens = list(map(conllu.token, rows))
    spaces = [row is not rows[-1] and "SpaceAfter=No" not in row[conllu.MISC] for row in rows]
    pos = [token.pos if token.pos in IDS else "" for token in tokens]
    doc: Any = Doc(nlp.vocab, [token.text or "_" for token in tokens], spaces, pos=pos)
    for token, (*_, features) in zip(doc, tokens, strict=True):
        token.set_morph(features if _UD_FEATURES.fullmatch(features) else None)
    return doc

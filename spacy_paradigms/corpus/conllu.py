"""CoNLL-U, sentence by sentence."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.records import Token
from .files import Part, whole

ID, FORM, LEMMA, UPOS, FEATS, MISC = 0, 1, 2, 3, 5, 9

_ID = re.compile(r"\d+([-.]\d+)?")
_FIRST_ROW = re.compile(r"\s*(#.*\n)*\d+(-\d+)?(\t[^\t\n]*){9}$", re.MULTILINE)


class Sentence(NamedTuple):
    """Comment lines, and rows of ten cells."""

    comments: list[str]
    rows: list[list[str]]

    @property
    def words(self) -> list[list[str]]:
        """The rows that are words, not multiword tokens or empty nodes."""
        return [row for row in self.rows if row[ID].isdigit()]

    @property
    def tokens(self) -> list[Token]:
        """The words, with what is said of them."""
        return [
            Token(row[FORM], *("" if row[i] == "_" else row[i] for i in (LEMMA, UPOS, FEATS)))
            for row in self.words
        ]

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows)]) + "\n\n"


def sentences(path: str | Path, encoding: str | None = None) -> Iterator[Sentence]:
    """The sentences of a file."""
    part = whole(path, encoding)
    return parse(part, part.lines())


def parse(part: Part, lines: Iterable[tuple[int, str]]) -> Iterator[Sentence]:
    """The sentences in a part's numbered lines."""
    sentence = Sentence([], [])
    for number, line in lines:
        if line.startswith("#"):
            sentence.comments.append(line)
        elif line.strip():
            row = [cell.strip(" ") for cell in line.rstrip().split("\t")]
            if len(row) != 10 or not _ID.fullmatch(row[ID]):
                raise part.error(
                    number,
                    "expected CoNLL-U: a word's number and 9 more cells, with tabs between them. "
                    f"Found {len(row)} in all, starting with {row[ID][:20]!r}.",
                )
            sentence.rows.append(row)
        elif sentence.rows:
            yield sentence
            sentence = Sentence([], [])
    if sentence.rows:
        yield sentence


def begins(text: str) -> bool:
    """Whether text starts as CoNLL-U does."""
    return _FIRST_ROW.match(text) is not None

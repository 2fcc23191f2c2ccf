"""CoNLL-U, sentence by sentence."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.records import Token
from .files import Part, whole

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
ID, FORM, LEMMA, UPOS, FEATS, MISC = 0, 1, 2, 3, 5, 9

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"}
_ID = re.compile(r"\d+([-.]\d+)?")
_FIRST_ROW = re.compile(r"\s*(#.*\n)*\d+(-\d+)?(\t[^\t\n]*){9}$", re.MULTILINE)
_PLUS = re.compile(r"\s*#\s*global\.columns\s*=(.*)")
_MARK = re.compile(r"(?<=[^\s\d#+_=|])[#+_=|](?=[^\W\d_])")


class Sentence(NamedTuple):
    """Comment lines, and rows of ten cells or more."""

    comments: list[str]
    rows: list[list[str]]

    @property
    def words(self) -> list[list[str]]:
        """The rows that are words, not multiword tokens or empty nodes."""
        return [row for row in self.rows if row[ID].isdigit()]

    def tokens(self) -> tuple[list[Token], list[Token]]:
        """The tokens of the text, and its words, if some tokens hold several.

        Such a token takes after its content word: `darle`, of `dar` and `le`, has the lemma `dar`.
        """
        tokens, every = [], []
        rows = (row for row in self.rows if "." not in row[ID])
        for row in rows:
            first, _, last = row[ID].partition("-")
            size = min(int(last) - int(first) + 1, len(self.rows)) if last else 0
            words = list(map(token, islice(rows, max(size, 0))))
            tokens.append(_content_word(words)._replace(text=row[FORM]) if words else token(row))
            every += words or tokens[-1:]
        return tokens, [] if every == tokens else every

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows)]) + "\n\n"


def sentences(path: str | Path, encoding: str | None = None) -> Iterator[Sentence]:
    """The sentences of a file."""
    part = whole(path, encoding)
    return parse(part, part.lines())


def parse(part: Part, lines: Iterable[tuple[int, str]]) -> Iterator[Sentence]:
    """The sentences in a part's numbered lines.

    The columns of CoNLL-U Plus are put in the usual order, followed by its own.
    """
    sentence, names, order = Sentence([], []), _COLUMNS, _COLUMNS
    for number, line in lines:
        if line.startswith("#"):
            if plus := _PLUS.match(line):
                names = plus[1].upper().split()
                if "FORM" not in names:
                    raise part.error(number, "global.columns names no FORM column.")
                order = list(dict.fromkeys(_COLUMNS + names))
                line = f"# global.columns = {' '.join(order)}"
            sentence.comments.append(line)
        elif line.strip():
            row = found = [cell.strip(" ") for cell in line.rstrip().split("\t")]
            if names != order:
                cells = {"ID": str(len(sentence.rows) + 1), **dict(zip(names, row, strict=False))}
                row = [cells.get(name, "_") for name in order]
            if len(found) != len(names) or not _ID.fullmatch(row[ID]):
                raise part.error(
                    number,
                    f"expected CoNLL-U: a word's number and {len(names) - 1} more cells, with tabs "
                    f"between them. Found {len(found)} in all, starting with {found[0][:20]!r}.",
                )
            sentence.rows.append(row)
        elif sentence.rows:
            yield sentence
            sentence = Sentence([], [])
    if sentence.rows:
        yield sentence


def begins(text: str) -> bool:
    """Whether text starts as CoNLL-U does."""
    return bool(_FIRST_ROW.match(text) or _PLUS.match(text))


def token(row: list[str]) -> Token:
    """What a row says of its word."""
    pos, features = ("" if row[at] == "_" else row[at] for at in (UPOS, FEATS))
    return Token(row[FORM], plain_lemma(row[FORM], row[LEMMA]), pos, features)


def plain_lemma(form: str, lemma: str) -> str:
    """A treebank's lemma as it is spelled: `yli#opisto` is `yliopisto`, and `_` is none.

    A mark stays if the form has it too, or if it does not stand between letters, as in `C#`.
    """
    mark = None if lemma.isalpha() else _MARK.search(lemma)
    if mark is None or mark[0] in form:
        return "" if lemma == "_" else lemma
    parts, form = _MARK.split(lemma), form.lower()
    initials = "".join(part[0] for part in parts).lower()
    if mark[0] == "_" and (form == initials or not {".", " "}.isdisjoint(form)):
        return " ".join(parts)  # what an abbreviation stands for
    if mark[0] in "#|" and initials == 2 * initials[0] and form.count(initials[0]) < 2:
        return parts[0]  # two stems of one verb, where a compound would show both
    return "".join(part + "-" * (f"{part.lower()}-" in form) for part in parts[:-1]) + parts[-1]


def _content_word(words: list[Token]) -> Token:
    """The first noun, verb or the like, or else the first word. Without tags, the longest."""
    return max(words, key=lambda word: (word.pos in _CONTENT, 0 if word.pos else len(word.text)))

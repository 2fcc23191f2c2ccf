"""Finding sentences that show words in use. No tokenizer is needed: the words are known."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from ..core.errors import ParadigmsError
from ..core.words import MAX_LENGTH, UNSPACED, key, tidy
from ..corpus import conllu, files, folders, jsonl, prose
from ..corpus.columns import TEXT
from ..corpus.kinds import examined
from ..table import Table

_SENTENCES = 3  # kept for each form
_LONGEST = 300  # characters; a longer sentence is taken in pieces

_SENTENCE_END = re.compile(r"""[.!?…։؟۔।॥።\u037e]+["'”’»)\]]*\s+|[。！？]+[」』]*""")
_UNSPACED = re.compile(UNSPACED)

Passage = tuple[int, str]  # a line's number, and text that begins on it


class Example(NamedTuple):
    """A sentence, whose `text[start:end]` is the word."""

    path: Path
    line: int  # on which the sentence begins
    text: str
    start: int
    end: int


Examples = dict[str, list[Example]]  # by the word's key


def find_examples(
    table: Table,
    paths: Iterable[str | Path],
    encoding: str | None = None,
    words: Iterable[str] | None = None,
) -> Examples:
    """The first few sentences with each of `words`, or else with each of the table's forms."""
    known = set(table.vocabulary().forms)
    wanted = set(known) if words is None else {key(word, table.lang) for word in words}
    known |= wanted
    words_in = lru_cache(1 << 17)(lambda chunk: list(_words(chunk, known, table.lang)))
    found: Examples = defaultdict(list)
    for part in folders.find(paths, encoding):
        for line, sentence in _sentences(_passages(part)):
            if not wanted:
                return dict(found)
            chunks = [_mended(chunk, known, table.lang) for chunk in sentence.split()]
            text, at = " ".join(chunks), 0
            for chunk in chunks:
                for word, start, end in words_in(chunk):
                    if word in wanted and all(other.text != text for other in found[word]):
                        found[word].append(Example(part.path, line, text, at + start, at + end))
                        if len(found[word]) == _SENTENCES:
                            wanted.remove(word)
                at += len(chunk) + 1
    return dict(found)


def _passages(part: files.Part) -> Iterator[Passage]:
    kind, layout, blocks = examined(part)
    lines = part.lines(blocks)
    if kind == "jsonl":
        for number, text in jsonl.texts(part, lines):
            yield from ((number, line) for line in text.split("\n"))
    elif kind == "conllu":
        for _, block in groupby(lines, lambda line: not line[1].strip()):
            numbered = list(block)
            for sentence in conllu.parse(part, numbered):
                yield numbered[0][0], _text(sentence)
    elif kind == "text" or list(layout.names) == [TEXT]:
        yield from _unwrapped(lines)
    elif part.in_folder:
        folders.leave_out([part.name], "it has no running text")
    else:
        raise ParadigmsError(
            f"{part.name} has no running text. --examples reads text, JSON Lines and CoNLL-U."
        )


def _text(sentence: conllu.Sentence) -> str:
    texts = (re.match(r"#\s*text\s*=(.*)", comment) for comment in sentence.comments)
    tokens = " ".join(token.text for token in sentence.tokens()[0])
    return next((text[1] for text in texts if text), tokens)


def _unwrapped(lines: Iterable[Passage]) -> Iterator[Passage]:
    """A line that begins with a small letter continues the line before, up to a page of them."""
    first, held = 0, list[str]()
    for number, line in lines:
        if not (held and line.lstrip()[:1].islower() and len(held) < 50):
            yield first, "\n".join(held)
            first, held = number, []
        held.append(line)
    yield first, "\n".join(held)


def _sentences(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A stop ends a sentence unless a small letter follows, as after `e.g.`."""
    for line, text in passages:
        stops = (stop.end() for stop in _SENTENCE_END.finditer(text))
        ends = [end for end in stops if not text[end : end + 1].islower()]
        for start, end in pairwise([0, *ends, len(text)]):
            for piece in files.pieces(text[start:end], _LONGEST):
                if piece.strip():
                    yield line, tidy(prose.plain(piece))
                line += piece.count("\n")


def _mended(chunk: str, known: Collection[str], lang: str) -> str:
    is_cut = prose.BREAK in chunk
    return prose.mended(chunk, lambda word: key(word, lang) in known) if is_cut else chunk


def _words(chunk: str, known: Collection[str], lang: str) -> Iterator[tuple[str, int, int]]:
    """The longest known words in text without spaces: `e-mail` in `(e-mail)`, and not `mail`."""
    inside = [category(c)[0] in "LMNC" and not _UNSPACED.match(c) for c in chunk]
    edges = [0, *(i for i, pair in enumerate(pairwise(inside), 1) if not all(pair)), len(chunk)]
    done = 0
    for place, start in enumerate(edges):
        for end in reversed(edges[place + 1 : place + 1 + MAX_LENGTH] if start >= done else []):
            if (word := key(chunk[start:end], lang)) in known:
                yield word, start, end
                done = end
                break

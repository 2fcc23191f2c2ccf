"""Counting words in running text, and noting where their capitals are only those of position."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ..core.errors import ParadigmsError
from ..core.records import Token, Vocabulary
from ..core.tally import Tally
from ..core.words import UNSPACED
from . import prose
from .files import BLOCK, pieces
from .tokens import Tokens

MAX_PENDING = 1_000_000  # distinct chunks or tokens held before they are turned into words

_BATCH = 50_000  # chunks given to one tokenizer, whose string store only grows
_STOPS = ".!?…:;։\u037e"
_QUOTES = "\"'“”„«»‹›‘‚¿¡—–"
# The first chunk with a letter after a line break or a stop, unless that ends `J.` or `Dr.`.
_OPENING = re.compile(
    rf"[{_STOPS}\n](?:(?<=\n)|(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)[^\w\s]{{0,3}}\s)"
    r"(?:[\W\d]*\s)?(?=(\S*))"
)
_CLAUSE = 15  # a longer chunk in a script without spaces is no single word
_UNSPACED = re.compile(UNSPACED + "{4}")

Chunk = tuple[str, int, int, int]  # text, count, times opening a sentence, times in capital lines


class Counts:
    """A tally, and the text and tokens that are still on their way into it."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.tally = Tally(tokens.lang)
        self._chunks: Counter[str] = Counter()
        self._openings: Counter[str] = Counter()
        self._shouted: Counter[str] = Counter()
        self._words: Counter[tuple[Token, bool]] = Counter()  # and whether its capitals are forced
        self._sentences: list[tuple[Token, ...]] = []
        self._shared: dict[Token, Token] = {}  # equal tokens of those are one object
        self._broken: list[Chunk] = []  # cut by a line's end, and waiting for all other words
        self._unspaced = 0  # characters in unspaced clauses, less all other characters

    def add_text(self, text: str) -> None:
        """Count whole lines of running text."""
        for piece in map(prose.plain, prose.unbroken(pieces(text, 2 * BLOCK))):
            self._chunks.update(self.tokens.chunks(piece))
            self._openings.update(_OPENING.findall("\n" + piece))
            self._shouted.update(" ".join(filter(str.isupper, piece.split("\n"))).split())
            self.make_room()

    def add_sentence(self, sentence: Sequence[Token], words: Sequence[Token] = ()) -> None:
        """Count a sentence's tokens, and its `words` inside them. Keep it if it is annotated."""
        for token in (Counter(words) - Counter(sentence)).elements() if words else ():
            self._words[token, not token.lemma[:1].isupper()] += 1
        if any(any(token[1:]) for token in sentence):
            for its in filter(None, (sentence, words)):  # new text may come either way
                self._sentences.append(tuple(map(self._shared.setdefault, its, its)))
        opening, shouted = True, "".join(token.text for token in sentence).isupper()
        for token in sentence:
            word, lemma = token.text, token.lemma
            if shouted:
                forced = not lemma.isupper()
            else:
                forced = opening and word[1:] == word[1:].lower() and not lemma[:1].isupper()
            self._words[token, forced] += 1
            if any(map(str.isalpha, word)):
                opening = False
            elif word[-1:] in _STOPS or "\n" in word:
                opening = True
        self.make_room()

    def update(self, other: "Counts") -> None:
        """Add all that other counts hold."""
        self.tally.update(other.tally)
        self._chunks.update(other._chunks)
        self._openings.update(other._openings)
        self._shouted.update(other._shouted)
        self._words.update(other._words)
        self._broken += other._broken
        self._sentences += other._sentences
        self._unspaced += other._unspaced

    def make_room(self, run: Callable = map, keep: int | None = None) -> None:
        """Move what is pending into the tally, if there is much. `run` may map in parallel."""
        if len(self._chunks) + len(self._words) <= (MAX_PENDING if keep is None else keep):
            return
        chunks = [
            (text, count, self._openings.get(text, 0), self._shouted.get(text, 0))
            for text, count in self._chunks.items()
        ]
        self._broken += [chunk for chunk in chunks if prose.BREAK in chunk[0]]
        self._add_chunks((chunk for chunk in chunks if prose.BREAK not in chunk[0]), run)
        for ((word, lemma, pos, features), forced), count in self._words.items():
            self.tally.add(
                word, count, forced=count * forced, lemma=lemma, pos=pos, features=features
            )
        for pending in (self._chunks, self._openings, self._shouted, self._words):
            pending.clear()

    def vocabulary(self, run: Callable = map) -> Vocabulary:
        """All that was counted."""
        self.make_room(run, keep=0)
        mended = [(prose.mended(chunk[0], self.tally.knows), *chunk[1:]) for chunk in self._broken]
        self._add_chunks(iter(mended), run)
        self._broken.clear()
        if self._unspaced > 0 and self.tokens.by_rule:
            raise ParadigmsError(
                f"This text is written without spaces, and the tokenizer for {self.tokens.lang!r} "
                "cannot find its words. Choose a language that has a segmenter (ja, th), "
                "or put spaces between the words."
            )
        return replace(self.tally.vocabulary(), sentences=sorted(self._sentences))

    def _add_chunks(self, chunks: Iterator[Chunk], run: Callable) -> None:
        batches = iter(lambda: list(islice(chunks, _BATCH)), [])
        for words, unspaced in run(partial(_words_in, self.tokens), batches):
            self._unspaced += unspaced
            for word, (count, forced) in words.items():
                self.tally.add(word, count, forced=forced)


def _words_in(tokens: Tokens, chunks: list[Chunk]) -> tuple[dict[str, list[int]], int]:
    """Each token's count and forced capitals, and the chunks' balance of unspaced characters."""
    texts = [chunk[0] for chunk in chunks]
    words: dict[str, list[int]] = {}
    unspaced = 0
    for (text, count, opening, shouted), parts in zip(chunks, tokens.of(texts), strict=True):
        is_clause = len(text) > _CLAUSE and _UNSPACED.search(text)
        unspaced += count * len(text) * (1 if is_clause else -1)
        if text[0] in _QUOTES:
            opening = count
        for word in parts:
            entry = words.setdefault(word, [0, 0])
            entry[0] += count
            entry[1] += opening if opening and word[1:] == word[1:].lower() else shouted
            if opening and any(map(str.isalpha, word)):
                opening = 0
    return words, unspaced

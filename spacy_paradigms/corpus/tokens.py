"""spaCy's tokens, without tokenizing all of a text.

spaCy's rules cut text at whitespace and then look at each chunk alone. So chunks can be counted
first, and each distinct chunk tokenized once.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any
from unicodedata import normalize

from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..core.words import without_stop
from .files import pieces
from .patterns import spares_letters

_RULES = "rules", "prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match"
_SEGMENTED = 10_000  # characters that a segmenter is given at once; Japanese's takes few more
# A long run of punctuation holds no word, and takes spaCy quadratic time.
_PUNCTUATION_RUN = re.compile(r"((?:[^\w\s]|_){50})(?:[^\w\s]+|_+)+")
_GLUE = "\ud800"  # stands for a space inside a chunk; no decoded text holds it


class Tokens:
    """A pipeline's way to cut text into tokens, in a form that can be sent to a worker."""

    def __init__(self, nlp: Language) -> None:
        self.lang = nlp.meta["lang"] or "xx"
        self.by_rule = type(nlp.tokenizer) is Tokenizer
        tokenizer: Any = nlp.tokenizer
        # Of a rule-based one, keep only what it is built from, without its vocabulary.
        self._tokenizer: Any = attrgetter(*_RULES)(tokenizer) if self.by_rule else tokenizer
        self._joints = _joints(tokenizer.rules if self.by_rule else ())

    def chunks(self, text: str) -> Iterable[str]:
        """The stretches of text that can be tokenized each by itself."""
        if not self.by_rule:
            return (
                piece for line in text.split("\n") if line for piece in pieces(line, _SEGMENTED)
            )
        return (self._joints.sub(_GLUE, text) if self._joints else text).split()

    def bare(self) -> Tokenizer:
        """A rule-based one, with a vocabulary of its own that computes no attributes of words."""
        special_cases, *cutters, is_token, is_url = self._tokenizer
        if all(map(spares_letters, cutters)):
            is_token = partial(_is_letters_or, is_token) if is_token else str.isalpha
        return Tokenizer(Vocab(), special_cases, *cutters, is_token, is_url)

    def of(self, chunks: Sequence[str]) -> Iterator[list[str]]:
        """The tokens of each chunk."""
        # spaCy's rules are written for composed letters.
        chunks = [normalize("NFC", chunk.replace(_GLUE, " ")) for chunk in chunks]
        if not self.by_rule:
            for chunk in chunks:
                yield [token.text for token in self._tokenizer(chunk)]
            return
        tokenizer = self.bare()
        strings = tokenizer.vocab.strings
        for start in range(0, len(chunks), 1000):
            doc = tokenizer(_PUNCTUATION_RUN.sub(r"\1", "\n".join(chunks[start : start + 1000])))
            tokens = "\t".join([strings[orth] for orth in doc.to_array(ORTH).tolist()])
            for chunk in tokens.split("\t\n\t"):
                yield list(map(without_stop, chunk.split("\t")))


def make_doc(nlp: Language, text: str) -> Doc:
    """As `nlp.make_doc`, in linear time: a long run of punctuation is one token."""
    words: list[str] = []
    spaces: list[bool] = []
    done = 0
    for start, stop in [*(run.span() for run in _PUNCTUATION_RUN.finditer(text)), (len(text), 0)]:
        doc = nlp.make_doc(text[done:start])
        if not (done or stop):
            return doc
        words += [token.text for token in doc]
        spaces += [bool(token.whitespace_) for token in doc]
        if stop:
            words.append(text[start:stop])
            spaces.append(text.startswith(" ", stop))
            done = stop + spaces[-1]
    return Doc(nlp.vocab, words, spaces)


def _is_letters_or(is_token: Callable[[str], object], chunk: str) -> object:
    return chunk.isalpha() or is_token(chunk)


def _joints(special_cases: Iterable[str]) -> re.Pattern[str] | None:
    """Finds the spaces that special cases such as `EE. UU.` span. Finding more is harmless."""
    pairs = {pair for case in special_cases for pair in pairwise(case.split())}
    before = re.escape("".join({left[-1] for left, _ in pairs}))
    after = "|".join({re.escape(right) for _, right in pairs})
    return re.compile(f" (?<=[{before}] )(?={after})") if pairs else None

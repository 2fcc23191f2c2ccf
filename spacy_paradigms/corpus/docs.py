"""spaCy's own documents, in memory or in a `.spacy` file."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ..core.errors import ParadigmsError
from ..core.records import Token, Vocabulary
from ..core.tally import vocabulary_of
from ..core.words import without_stop
from . import conllu
from .conllu import plain_lemma
from .counting import Counts
from .files import Part
from .jsonl import whole_characters
from .tokens import Tokens


def read_docs(
    texts: str | Doc | Iterable[str | Doc], nlp: Language, use_lemmas: bool = False
) -> Vocabulary:
    """The vocabulary of texts or Docs. The Docs' lemmas and tags count only on request."""
    if isinstance(texts, Mapping):  # words with their counts, which a loop would drop
        return vocabulary_of(texts, nlp.meta["lang"] or "xx")
    counts = Counts(Tokens(nlp))
    for text in [texts] if isinstance(texts, str | Doc | Span) else texts:
        if isinstance(text, Doc | Span):
            for sentence in sentences(text):
                counts.add_sentence(believed(sentence, () if use_lemmas else Token._fields[1:]))
        elif not isinstance(text, str):
            raise ParadigmsError(f"Expected strings or Docs, not a {type(text).__name__}.")
        elif text.isalpha() and counts.tokens.by_rule:
            counts.tally.add(text, 1)  # a lone word opens no sentence, so its capital is its own
        else:
            counts.add_text(whole_characters(text))
    return counts.vocabulary()


def sentences(doc: Doc | Span) -> Iterator[list[Token]]:
    """A document's tokens as they are. Without sentence boundaries it is one sentence."""
    divided = isinstance(doc, Doc) and doc.has_annotation("SENT_START")
    for sentence in doc.doc.sents if divided else [doc]:
        yield [
            Token(without_stop(t.text), plain_lemma(t.text, t.lemma_), t.pos_, str(t.morph))
            for t in sentence
        ]


def annotated(
    part: Part, kind: str, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each sentence of a treebank or a `.spacy` file: its tokens, and its words if they differ."""
    if kind == "conllu":
        return (sentence.tokens() for sentence in conllu.parse(part, lines))
    return ((tokens, []) for doc in stored(part) for tokens in sentences(doc))


def believed(sentence: list[Token], ignore: Collection[str]) -> list[Token]:
    """The tokens without the fields to ignore."""
    blank = {name: "" for name in Token._fields if name in ignore}
    return [token._replace(**blank) for token in sentence] if blank else sentence


def stored(part: Part) -> Iterator[Doc]:
    """The documents of a `.spacy` file."""
    with part.open() as read:
        data = b"".join(iter(read, b""))
    try:
        yield from DocBin().from_bytes(data).get_docs(Vocab())
    except Exception as error:  # spaCy passes on whatever zlib, msgpack or NumPy raise
        raise ParadigmsError(
            f"{part.path} is not a readable .spacy file. Save it again with DocBin.to_disk."
        ) from error

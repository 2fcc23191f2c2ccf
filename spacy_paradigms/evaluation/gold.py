"""Reading gold data: a table, a treebank, or groups of forms as in the SIGMORPHON shared task."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.tally import Tally
from ..core.words import tidy
from ..corpus import conllu, docs, files, tables
from ..corpus.files import Part
from ..corpus.kinds import opened

_LONGEST_PHRASE = 4  # words; a form such as "will have been" is left out, and more is running text

Lines = Iterator[tuple[int, str]]


class Gold(NamedTuple):
    """The right answers, as statements about forms."""

    statements: Sequence[Given]
    running_text: bool  # each statement stands for `times` tokens, whose case is as written


def read_gold(
    path: str | Path, lang: str, encoding: str | None = None, pos: Collection[str] = ()
) -> Gold:
    """The answers in a file. Of a treebank, `pos` keeps only those parts of speech."""
    part = files.whole(path, encoding)
    kind, blocks = opened(part)
    lines = part.lines(blocks)
    if kind in ("conllu", "spacy"):
        tokens = _conllu_tokens(part, lines) if kind == "conllu" else _spacy_tokens(part)
        gold = of_tokens(((w, lemma) for w, lemma, tag in tokens if not pos or tag in pos), lang)
        wanted = f"words with lemmas{' that are tagged ' + ' or '.join(pos) if pos else ''}"
    elif pos:
        raise ParadigmsError(f"{path} is not a treebank, so --pos does not apply to it.")
    elif kind == "table":
        gold = _table(part, lines, Tally(lang))
        wanted = "words with a stem, suffix, lemma, lexeme, class or paradigm beside the form"
    else:
        gold = _groups(part, lines, Tally(lang))
        wanted = "a word a line, with an empty line after the forms of each lexeme"
    if not gold.statements:
        raise ParadigmsError(f"Found nothing to score in {path}. Expected {wanted}.")
    return gold


def of_tokens(tokens: Iterable[tuple[str, str]], lang: str) -> Gold:
    """From the words of a text with their lemmas. A lemma that is empty or `_` says nothing."""
    tally = Tally(lang)
    for (word, lemma), times in Counter(tokens).items():
        if lemma not in ("", "_"):
            tally.add(word, times, lemma=lemma)
    return Gold(_statements(tally), running_text=True)


def _conllu_tokens(part: Part, lines: Lines) -> Iterator[tuple[str, str, str]]:
    for sentence in conllu.parse(part, lines):
        yield from ((w[conllu.FORM], w[conllu.LEMMA], w[conllu.UPOS]) for w in sentence.words)


def _spacy_tokens(part: Part) -> Iterator[tuple[str, str, str]]:
    return ((token.text, token.lemma_, token.pos_) for doc in docs.stored(part) for token in doc)


def _table(part: Part, lines: Lines, tally: Tally) -> Gold:
    for number, row in tables.parse(part, lines):
        row.pop("source", None)  # in a checked export, the rows that we learned are answers too
        label = tidy(row.get("class", row.get("paradigm", "")))
        try:
            tables.add_row(
                tally, row, ("pos", "features"), paradigm="" if label in tables.MISSING else label
            )
        except ParadigmsError as error:
            raise part.error(number, error) from None
    return Gold(_statements(tally), running_text=False)


def _groups(part: Part, lines: Lines, tally: Tally) -> Gold:
    first = 0  # the line that the current group began on
    for number, line in lines:
        word = line.strip()
        if "\t" in word or len(word.split()) > _LONGEST_PHRASE:
            raise part.error(
                number,
                "expected one form. Gold is CoNLL-U, a .tsv or .csv table with a `form` column, "
                "or a word a line with empty lines between lexemes.",
            )
        first = (first or number) if word else 0
        tally.add(word, lexeme=str(first))
    statements = _statements(tally)
    # A plain word list would pass for one lexeme, and a double-spaced one for many.
    is_grouped = 1 < len({said.lexeme for said in statements}) < len(statements)
    return Gold(statements if is_grouped else (), running_text=False)


def _statements(tally: Tally) -> Sequence[Given]:
    return tally.vocabulary().given if len(tally) else ()

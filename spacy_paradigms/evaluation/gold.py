"""Reading gold data: a table, a treebank, or groups of forms as in the SIGMORPHON shared task."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.tally import Tally
from ..core.words import key, tidy
from ..corpus import conllu, docs, files, layouts, tables
from ..corpus.cells import MISSING, count_of
from ..corpus.columns import checked
from ..corpus.files import Part
from ..corpus.kinds import examined

_LONGEST_PHRASE = 4  # words; a form such as "will have been" is left out, and more is running text

Lines = Iterator[tuple[int, str]]


class Gold(NamedTuple):
    """The right answers, as statements about forms."""

    statements: Sequence[Given]
    running_text: bool  # each statement stands for `times` tokens, whose case is as written


def read_gold(
    path: str | Path,
    lang: str,
    encoding: str | None = None,
    pos: Collection[str] = (),
    columns: str | Sequence[str] = (),
) -> Gold:
    """The answers in a file. Of a treebank, `pos` keeps only those parts of speech."""
    part = replace(files.whole(path, encoding), columns=checked(columns))
    kind, layout, blocks = examined(part)
    lines = part.lines(blocks)
    if kind in ("conllu", "spacy"):
        tokens = (token for found, _ in docs.annotated(part, kind, lines) for token in found)
        gold = of_tokens(
            ((t.text, t.lemma, t.pos) for t in tokens if not pos or t.pos in pos), lang
        )
        wanted = f"words with lemmas{' that are tagged ' + ' or '.join(pos) if pos else ''}"
    elif pos:
        raise ParadigmsError(f"{path} is not a treebank, so --pos does not apply to it.")
    elif kind == "table" or layout.doubt or len(layout.names) > 1:
        gold = _table(part, layout, lines, Tally(lang))
        wanted = "words with a stem, suffix, lemma, lexeme, class or paradigm beside the form"
    else:
        gold = _groups(part, lines, Tally(lang))
        wanted = "a word a line, with an empty line after the forms of each lexeme"
    if not gold.statements:
        raise ParadigmsError(f"Found nothing to score in {path}. Expected {wanted}.")
    return gold


def of_tokens(tokens: Iterable[tuple[str, str, str]], lang: str) -> Gold:
    """From the words of a text with their lemmas and tags. A lemma `_` says nothing."""
    tally = Tally(lang)
    for (word, lemma, pos), times in Counter(tokens).items():
        if lemma := conllu.plain_lemma(word, lemma):
            tally.add(word, times, lemma=lemma, pos=pos)
    return Gold(_statements(tally), running_text=True)


def gold_lexeme(said: Given, lang: str) -> Hashable:
    """What names a statement's lexeme: its id and lemma, or else its stem, or else nothing."""
    if said.lexeme or said.lemma:
        return said.lexeme, key(said.lemma, lang)
    return said.form[said.start : said.end]


def _table(part: Part, layout: layouts.Layout, lines: Lines, tally: Tally) -> Gold:
    for number, row in tables.parse(part, layout, lines):
        row.pop("source", None)  # in a checked export, the rows that we learned are answers too
        label = tidy(row.get("class", row.get("paradigm", "")))
        try:
            count = count_of(row.get("count", ""))
            tables.add_row(
                tally, row, count, ("pos", "features"), paradigm="" if label in MISSING else label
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

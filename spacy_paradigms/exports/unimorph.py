"""The table as UniMorph rows: a lemma, a form and its features."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TextIO

from ..core.records import Given
from ..core.words import key, lower, respell
from ..corpus.spreadsheets import inert
from ..table import Lexeme, Table
from ..table.features import unimorph

Row = tuple[str, str, str]


def write_unimorph(table: Table, file: TextIO, predicted: bool = False) -> None:
    """Write each row once, by lexeme. Unknown features are left empty."""
    stated = _stated(table)
    rows = (row for its in table.lexemes() for row in _rows(its, stated, table.lang, predicted))
    for row in dict.fromkeys(rows):
        file.write("\t".join(inert(" ".join(cell.split())) for cell in row) + "\n")


def _stated(table: Table) -> dict[str, list[Given]]:
    """By form: the statements with tags that no correction has replaced."""
    given = table.vocabulary().given
    corrected = {said.form for said in given if said.corrected}
    found = defaultdict(list)
    for said in given:
        if (said.pos or said.features) and (said.corrected or said.form not in corrected):
            found[said.form].append(said)
    return found


def _rows(
    lexeme: Lexeme, stated: dict[str, list[Given]], lang: str, predicted: bool
) -> Iterator[Row]:
    """What the input said of a form comes back in its own spelling, and in place of our guesses."""
    base = lexeme.base_form
    for form in lexeme.forms:
        statements = [
            said
            for said in stated.get(key(form.form, lang), ())
            if form.attested and key(said.lemma or base, lang) == key(base, lang)
        ]
        given = [unimorph(said.pos, said.features) for said in statements]
        for said, features in zip(statements, given, strict=True):
            lemma, spelling = said.lemma or base, said.spelling or respell(said.form)
            # A treebank's token, which has a part of speech, may owe its capital to its sentence.
            owes_capital = said.pos and lemma.islower()
            yield lemma, lower(spelling, lang) if owes_capital else spelling, features
        if predicted or (form.attested and not given):
            inferred = [unimorph(pos, features) for pos, features, _ in form.readings]
            for features in inferred or given or [""]:
                if features not in given:
                    yield base, form.form, features

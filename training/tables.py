"""UniMorph's tables, and how their tags compare with a treebank's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from os.path import commonprefix
from pathlib import Path
from unicodedata import normalize

from spacy_paradigms.core.tally import Tally
from spacy_paradigms.table.features import POS, Tag, features_of, unimorph

from .data import TABLES, TREEBANKS, Token, lines

Row = tuple[str, str, str]  # a lemma, a form and its features

COMPARED = (POS, "Case", "Number", "Person", "Tense", "Mood")


def rows(data: Path, folder: str, name: str, part: str) -> list[Row]:
    """The rows of a UniMorph file whose lemma and form are single words."""
    found = (normalize("NFC", line) for line in lines(data / folder / f"{name}-{part}.tsv.gz"))
    cells = (line.split("\t") for line in found if line and " " not in line)
    return [(lemma, form, features) for lemma, form, features in cells]


def tally_of(known: Sequence[Row], text: Sequence[Token] = ()) -> Tally:
    tally = Tally()
    for lemma, form, features in known:
        tally.add(form, lemma=lemma, features=features)
    for form, count in Counter(token.form for token in text).items():
        tally.add(form, count)
    return tally


def with_tables(data: Path) -> dict[str, list[Row]]:
    """By code: the 200 tables of each language that has a treebank too."""
    return {
        lang: rows(data, "tables", name, "high")
        for name, lang in TABLES.items()
        if lang in TREEBANKS.values() and (data / "tables" / f"{name}-high.tsv.gz").exists()
    }


def model_tables(known: Sequence[Row], most: int = 10) -> list[Row]:
    """As a grammar would: a table of each of the commonest classes of each part of speech."""
    tables, classes = defaultdict(list), defaultdict(list)
    for row in known:
        tables[row[0], row[2][0]].append(row)
    for (_, pos), table in tables.items():
        stem = len(commonprefix([form for _, form, _ in table]))
        classes[pos, frozenset(form[stem:] for _, form, _ in table)].append(table)
    taken: Counter[str] = Counter()
    ranked = []
    for (pos, _), members in sorted(classes.items(), key=lambda its: -len(its[1])):
        taken[pos] += 1
        ranked.append((taken[pos], members[0]))
    return [row for _, table in sorted(ranked, key=lambda its: its[0])[:most] for row in table]


@cache
def agree(ours: Tag, gold: Tag) -> bool:
    """Whether two tags share a value in each compared category that both have."""
    a, b = (features_of(unimorph(*tag)) for tag in (ours, gold))
    both = {f.category for f in a}.intersection((f.category for f in b), COMPARED)
    return bool(both) and both <= {f.category for f in a if f.tag in {g.tag for g in b}}

"""How well `inflect` gives the forms that a frequency list lacks."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.core.words import key
from spacy_paradigms.evaluation.completion import LEAST_FORMS
from spacy_paradigms.evaluation.scores import completion_scores
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from training.data import lexeme_members
from training.languages import held_out

from ..markdown import print_table
from ._raw import ALIKE, listed_counts

LISTS = {"el": "Greek", "pl": "Polish", "fi": "Finnish", "de": "German"}
LEXEMES, EVERY = 3000, 3


def questions(data: Path, words: Vocabulary) -> dict[str, set[str]]:
    """The commonest unambiguous form of some frequent lexemes, with the keys of all their forms."""
    count = dict(zip(words.forms, words.counts.tolist(), strict=True))
    spelled = {form.translate(ALIKE): form for form in sorted(count, key=count.__getitem__)}
    tables = defaultdict(set)
    for form, lemma in lexeme_members(data, words.lang):
        tables[lemma].add(form)
    plain = [{form.translate(ALIKE) for form in forms} for forms in tables.values()]
    tables_of = Counter(form for forms in plain for form in forms)
    found = []
    for forms, its in zip(tables.values(), plain, strict=True):
        sure = [(count[spelled[f]], spelled[f]) for f in its if f in spelled and tables_of[f] == 1]
        if len(sure) >= LEAST_FORMS:
            found.append((sum(times for times, _ in sure), max(sure)[1], forms))
    return {asked: forms for _, asked, forms in sorted(found, reverse=True)[:LEXEMES:EVERY]}


def scores(table: Table, gold: dict[str, set[str]]) -> list[float]:
    """P, R and F without stress accents, then F with them."""
    predicted = [{key(form.form, table.lang) for form in table.inflect(word)} for word in gold]
    found = []
    for alike in ALIKE, {}:
        seen = {form.translate(alike) for form in table.vocabulary().forms}
        sides = (
            [{form.translate(alike) for form in forms} - seen for forms in side]
            for side in (gold.values(), predicted)
        )
        found.append([100 * score for score in completion_scores(*sides)])
    return [*found[0], found[1][2]]


def run(data: Path) -> None:
    found = {}
    for lang, name in LISTS.items():
        words = vocabulary_of(listed_counts(lang), lang)
        table = learn_table(words, Settings(), weights=held_out(lang))
        found[name] = scores(table, questions(data, words))
    found["Mean"] = [*map(mean, zip(*found.values(), strict=True))]
    print_table(
        ("List", "P", "R", "F", "F, with stress accents"),
        ((name, *its) for name, its in found.items()),
    )

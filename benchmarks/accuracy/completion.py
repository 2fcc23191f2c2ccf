"""How well `inflect` gives the forms that a frequency list lacks."""

from collections import defaultdict
from pathlib import Path
from statistics import mean

from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.evaluation.completion import completions, sure_forms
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
    found = []
    for forms, sure in zip(tables.values(), sure_forms(plain, spelled), strict=True):
        if listed := [(count[spelled[form]], spelled[form]) for form in sure]:
            found.append((sum(times for times, _ in listed), max(listed)[1], forms))
    return {asked: forms for _, asked, forms in sorted(found, reverse=True)[:LEXEMES:EVERY]}


def scores(table: Table, gold: dict[str, set[str]]) -> list[float]:
    """P, R and F without stress accents, then F with them."""
    found, seen = [], table.vocabulary().forms
    for alike in ALIKE, {}:
        _, missing, predicted = zip(*completions(table, gold, seen, alike), strict=True)
        found.append([100 * score for score in completion_scores(missing, predicted)])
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

"""How often `generate` gives the right form for a base form and features."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path
from random import Random
from statistics import mean
from unicodedata import category

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from training.data import lines
from training.tables import Row, rows, tally_of

from ..markdown import print_table

MOST_QUESTIONS = 300  # for each language, drawn at random
# The method was designed on these, and saw the others in whole runs only.
DESIGNED_ON = """albanian arabic bengali bulgarian czech danish dutch estonian faroese finnish
    german hebrew hungarian irish karelian kashubian khaling latin lower-sorbian macedonian
    murrinhpatha northern-sami persian polish quechua romanian russian scottish-gaelic slovak
    sorani swahili swedish tibetan uzbek""".split()  # noqa: SIM905


def languages(data: Path, folder: str) -> list[str]:
    """Of `tables/`, those with test rows; of `inflection/`, those whose tests are 99% letters."""
    found = []
    for path in sorted((data / folder).glob("*-medium.tsv.gz")):
        name = path.name.removesuffix("-medium.tsv.gz")
        tests = [line.split("\t") for line in lines(data / folder / f"{name}-test.tsv.gz") if line]
        letters = mean(all(category(c)[0] in "LM" for c in form) for _, form, _ in tests)
        if letters >= 0.99 or (folder == "tables" and rows(data, folder, name, "test")):
            found.append(name)
    return found


def questions(data: Path, folder: str, name: str) -> list[Row]:
    tests = rows(data, folder, name, "test")
    return Random(0).sample(tests, min(len(tests), MOST_QUESTIONS))


def accuracy(table: Table, tests: Sequence[Row]) -> float:
    """A feature that the table does not know is left out of the question."""
    known = {feature for _, features in table.columns.tags for feature in features.split(";")}
    right = 0
    for lemma, form, features in tests:
        asked = ";".join(feature for feature in features.split(";") if feature in known)
        right += bool(asked) and [its.form for its in table.generate(lemma, asked)[:1]] == [form]
    return 100 * right / len(tests)


def rule_accuracy(known: Sequence[Row], tests: Sequence[Row]) -> float:
    """Of doing as the known lemmas with the longest shared ending do, in the same cell."""
    changes = defaultdict(list)
    for lemma, form, features in known:
        same = len(commonprefix([lemma, form]))
        changes[features].append((lemma[::-1], lemma[same:], form[same:]))
    right = 0
    for lemma, form, features in tests:
        votes = Counter(
            (len(commonprefix([ending, lemma[::-1]])), lemma.removesuffix(old) + new)
            for ending, old, new in changes[features]
            if lemma.endswith(old)
        )
        right += max(votes, key=lambda it: (it[0], votes[it]), default=(0, lemma))[1] == form
    return 100 * right / len(tests)


def summary(data: Path, folder: str, part: str) -> tuple:
    ours, rule = {}, {}
    for name in languages(data, folder):
        known, tests = rows(data, folder, name, part), questions(data, folder, name)
        ours[name] = accuracy(learn_table(tally_of(known).vocabulary(), Settings()), tests)
        rule[name] = rule_accuracy(known, tests)
    rest = [name for name in ours if name not in DESIGNED_ON]
    worst = sorted(ours, key=ours.__getitem__)[:5]
    return (
        len(ours),
        mean(ours.values()),
        mean(rule.values()),
        f"{mean(map(ours.get, rest)):.1f} / {mean(map(rule.get, rest)):.1f} ({len(rest)})",
        ", ".join(f"{name.title()} {ours[name]:.0f}" for name in worst),
    )


def run(data: Path) -> None:
    inputs = {
        "10 full tables": ("tables", "low"),
        "50 full tables": ("tables", "medium"),
        "1,000 single cells": ("inflection", "medium"),
    }
    print_table(
        ("Learned from", "Languages", "Right (%)", "The rule", "Both, not designed on", "Worst"),
        ((name, *summary(data, *files)) for name, files in inputs.items()),
    )

"""Settling the lemma of a word that no input gave one: the chooser's, or the table's base form.

The table knows the raw text, and the chooser the sentence. The more words were annotated, the more
the chooser counts. The letters and the capital are voted on apart.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Floats
from ...core.spelling import capitalized
from ...core.words import lower
from ..columns import FormColumns

QUESTIONS = "letters", "capital"  # are the table's letters right, and has the lemma a capital?
FLOOR = 0.02  # added to a chance before its logarithm is taken
FEW_WORDS = 400  # annotated ones: about those of a page
LEAST_AMOUNT = -1  # with fewer words, the chooser's view of a capital would count against it


class Ballot(NamedTuple):
    word: str
    lemmas: dict[str, float]  # the chooser's, with their chances
    base_form: str  # the table's
    score: float
    is_new_form: bool  # of a lexeme that the table has


Says = Mapping[str, Mapping[str, float]]  # by question: the weight of each piece of `evidence`
Vote = Callable[[Sequence[Ballot], Says, int, FormColumns, str], list[str]]


def vote(
    ballots: Sequence[Ballot], says: Says, words: int, forms: FormColumns, lang: str
) -> list[str]:
    """Each ballot's lemma. `words` is how many distinct ones the chooser learned from."""
    if not ballots:
        return []
    rivals, columns = evidence(ballots, words, forms, lang)
    letters, capitals = (
        sum((says[question][name] * its for name, its in columns[question].items()), np.zeros(1))
        + says[question]["bias"]
        for question in QUESTIONS
    )
    lemmas = []
    for ballot, rival, table_wins, capital in zip(
        ballots, rivals, (letters > 0).tolist(), (capitals > 0).tolist(), strict=True
    ):
        lemma, other = (ballot.base_form, rival) if table_wins else (rival, ballot.base_form)
        if capital != lemma[0].isupper():
            recased = capitalized(lemma, lang) if capital else lower(lemma, lang)
            lemma = other if other[0] == recased[0] and other.lower() == lemma.lower() else recased
        lemmas.append(lemma)
    return lemmas


def evidence(
    ballots: Sequence[Ballot], words: int, forms: FormColumns, lang: str
) -> tuple[list[str], dict[str, dict[str, Floats]]]:
    """The chooser's best lemmas, and by question, the columns that speak for a yes."""
    rivals, rows = [], []
    for _, lemmas, base_form, score, is_new_form in ballots:
        alike: dict[str, float] = {}
        for lemma, chance in lemmas.items():
            alike[lemma.lower()] = alike.get(lemma.lower(), 0) + chance
        rivals.append(max(lemmas, key=lambda lemma: (alike[lemma.lower()], lemmas[lemma])))
        capital = sum([chance for lemma, chance in lemmas.items() if lemma[0].isupper()])
        rows.append((max(alike.values()), capital, score, is_new_form, base_form[0].isupper()))
    chances, capitals, scores, are_new, has_capital = np.array(rows).T
    form = forms.find([*rivals, *(ballot.base_form for ballot in ballots)], lang).reshape(2, -1)
    ours, theirs = np.log1p(forms.count[form] * (form != NONE))
    amount = np.full(len(rows), np.log(words / FEW_WORDS))
    odds = np.log((capitals + FLOOR) / (1 - capitals + FLOOR))
    return rivals, {
        "letters": {
            "amount": amount,
            "rival's chance": np.log(chances + FLOOR),
            "rival's frequency": ours - theirs,
            "new form": are_new,
            "score": scores,
        },
        "capital": {
            "odds": odds,
            "odds by amount": amount.clip(LEAST_AMOUNT) * odds,
            "base form's": has_capital,
        },
    }

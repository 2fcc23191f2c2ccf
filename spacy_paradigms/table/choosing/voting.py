"""Settling the lemma of a word that no input gave one: the chooser's, or the table's base form.

The table knows the raw text, and the chooser the sentence. The fewer words were annotated, and the
more raw ones were read, the more the table counts. The letters and the capital are voted on apart.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Floats
from ...core.spelling import capitalized
from ...core.words import lower
from ..columns import Columns

QUESTIONS = "letters", "capital"  # are the table's letters right, and has the lemma a capital?
FLOOR = 0.02  # added to a chance before its logarithm is taken
FEW_WORDS = 400  # annotated ones: about those of a page
LEAST_AMOUNT = -1  # with fewer words, the chooser's view of a capital would count against it
MOST_RAW = 150  # forms for each annotated word; more help the table no further


class Ballot(NamedTuple):
    word: str
    own_case: bool
    lemmas: dict[str, float]  # the chooser's, with their chances
    base_form: str  # the table's
    score: float
    is_stored: bool
    has_lexeme: bool


Says = Mapping[str, Mapping[str, float]]  # by question: the weight of each piece of `evidence`
Vote = Callable[[Sequence[Ballot], Says, int, Columns], list[str]]


def vote(ballots: Sequence[Ballot], says: Says, words: int, table: Columns) -> list[str]:
    """Each ballot's lemma. `words` is how many distinct ones the chooser learned from."""
    if not ballots:
        return []
    rivals, columns = evidence(ballots, words, table)
    letters, capitals = (
        sum((says[its].get(name, 0) * column for name, column in columns[its].items()), np.zeros(1))
        + says[its]["bias"]
        for its in QUESTIONS
    )
    lemmas = []
    for ballot, rival, table_wins, capital in zip(
        ballots, rivals, (letters > 0).tolist(), (capitals > 0).tolist(), strict=True
    ):
        lemma, other = (ballot.base_form, rival) if table_wins else (rival, ballot.base_form)
        capital = capital if ballot.word[0].isupper() else ballot.base_form[0].isupper()
        if capital != lemma[0].isupper():
            recased = (capitalized if capital else lower)(lemma, table.lang)
            lemma = other if other[0] == recased[0] and other.lower() == lemma.lower() else recased
        lemmas.append(lemma)
    return lemmas


def evidence(
    ballots: Sequence[Ballot], words: int, table: Columns
) -> tuple[list[str], dict[str, dict[str, Floats]]]:
    """The chooser's best lemmas, and by question, the columns that speak for a yes."""
    rivals, rows = [], []
    for _, own, lemmas, base_form, *known in ballots:
        alike: dict[str, float] = {}
        capital = 0.0
        for lemma, chance in lemmas.items():
            small = lemma.lower()
            alike[small] = alike.get(small, 0) + chance
            capital += chance * lemma[0].isupper()
        rivals.append(max([(alike[its.lower()], p, its) for its, p in lemmas.items()])[2])
        agreed = alike.get(base_form.lower(), 0)
        rows.append((max(alike.values()), agreed, capital, own, base_form[0].isupper(), *known))
    chances, agreement, capitals, own, has_capital, scores, stored, placed = np.array(rows).T
    forms = table.forms
    form = forms.find([*rivals, *(its.base_form for its in ballots)], table.lang).reshape(2, -1)
    ours, theirs = np.log1p(forms.count[form] * (form != NONE))
    bases = table.lexemes.base_form.take(table.rows.lexeme[forms.rows[form[0].clip(0)]])
    are_bases = [base.lower() == its.lower() for base, its in zip(bases, rivals, strict=True)]
    amount = np.full(len(rows), np.log(words / FEW_WORDS))
    raw = np.full(len(rows), np.log(np.clip(len(forms.count) / words, 1, MOST_RAW)))
    odds = np.log((capitals + FLOOR) / (1 - capitals + FLOOR))
    return rivals, {
        "letters": {
            "amount": amount,
            "raw": raw,
            "rival's chance": np.log(chances + FLOOR),
            "rival's frequency": ours - theirs,
            "rival is a base form": np.array(are_bases),
            "base form's chance": np.log(agreement + FLOOR),
            "stored": stored,
            "new form": placed > stored,
            "score": scores,
        },
        "capital": {
            "odds": odds,
            "odds by amount": amount.clip(LEAST_AMOUNT) * odds,
            "base form's": has_capital,
            "own": own,
            "own by raw": own * raw,  # a list in small letters hides which words are names
        },
    }

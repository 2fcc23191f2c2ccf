"""Learning from given lemmas which word a dictionary would list for each other lexeme."""

from pathlib import Path

import numpy as np

from ..arrays import group_best, place_in_run
from ..letters import Letters
from ..network import load
from ..records import NONE, Bools, Floats, Ints, Lexemes, Paradigms, Vocabulary
from ..table.building.base_forms import base_forms, given_lemmas, typical_cells
from ..table.building.draft import Draft
from ..table.building.lone_forms import rare_lone_rows
from ..table.spelling import edited
from ..words import key
from .candidates import Candidates, candidates
from .likeness import lemma_likeness
from .regrouping import regroup
from .votes import Votes

WEIGHTS = Path(__file__).with_name("weights.npz")
TEACHERS, VOTERS = 30, 6  # the most forms of one lexeme that teach, and that vote
ENOUGH_LEMMAS = 20  # fewer teach only their own paradigms, and by rule of thumb
MOST_TEACHERS = 20_000
RARER = 50  # times, than its lexeme's most frequent form, that a lemma may be at no cost
BACKING, OWN_BACKING = 0.99, 0.7  # the share of its forms that must then vote for a lexeme's lemma


def infer_lemmas(
    vocabulary: Vocabulary, lexemes: Lexemes, paradigms: Paradigms
) -> tuple[Lexemes, dict[int, str]]:
    """The lexemes, regrouped if enough lemmas are given, and the lemmas inferred for them."""
    if not any(said.lemma for said in vocabulary.given):
        return lexemes, {}
    draft = Draft.of(vocabulary, lexemes, paradigms)
    given = given_lemmas(draft)
    if not (found := nominate(draft, given)):
        return lexemes, {}
    if len(given) >= ENOUGH_LEMMAS:
        lexemes, chosen = regroup(
            draft, found, _chances(draft, found), list(given), _prints(draft, given)
        )
    else:
        least = np.where(found.features["own"], OWN_BACKING, BACKING)
        merit = found.merit * (found.features["backing"] >= least)
        chosen = group_best(lexemes.lexeme[found.row], merit, len(draft.paradigm_of))
        chosen[merit[chosen] == 0] = NONE
    named = np.flatnonzero(chosen != NONE)
    return lexemes, dict(zip(named.tolist(), _spelled(draft, found, chosen[named]), strict=True))


def nominate(draft: Draft, given: dict[int, str]) -> Candidates | None:
    """The candidates of the lexemes without a given lemma, if any."""
    is_taught, silent = np.isin(draft.rows.lexeme, list(given)), rare_lone_rows(draft)
    if len(given) < ENOUGH_LEMMAS:
        silent = silent | ~np.isin(draft.paradigm, draft.paradigm[is_taught]) | draft.alone
    voters = _most_frequent(draft, ~is_taught & ~silent, VOTERS)
    teachers = _most_frequent(draft, is_taught, TEACHERS)[:MOST_TEACHERS]
    if not len(voters) or not len(teachers):
        return None
    prints = _prints(draft, given)
    forms = draft.by_key.find(prints)
    taught = np.union1d(draft.rows.form[teachers], forms[forms != NONE])
    likeness = lemma_likeness(draft, taught, np.isin(taught, forms))
    bases = base_forms(draft, typical_cells(draft), given)
    return candidates(draft, Votes.taught_by(draft, teachers, bases), voters, prints, likeness)


def _chances(draft: Draft, found: Candidates) -> Floats:
    # In a very long list nearly any string is a word, but a lemma is seldom far rarer.
    excess = np.maximum(-found.features["frequency"] - np.log(RARER), 0) * (found.form != NONE)
    # A form that a correction has set apart must not draw the others after it again.
    corrected = np.array([said.corrected for said in draft.vocabulary.given] + [False])
    apart = np.isin(found.form, draft.rows.form[corrected[draft.rows.given] & draft.alone])
    return load(WEIGHTS)["lemma"](found.features) * np.exp(-excess / 2) * ~apart


def _prints(draft: Draft, lemmas: dict[int, str]) -> Ints:
    lang = draft.vocabulary.lang
    keys = Letters.of([key(lemma, lang).replace("\0", "") for lemma in lemmas.values()])
    return keys.piece(np.arange(len(lemmas)), 0, keys.lengths)


def _spelled(draft: Draft, found: Candidates, chosen: Ints) -> list[str]:
    columns = draft.rows.form[found.row[chosen]], found.edit[chosen], found.form[chosen]
    return [
        edited(draft.spellings[source], found.edits[edit])
        if form == NONE
        else draft.spellings[form]
        for source, edit, form in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _most_frequent(draft: Draft, wanted: Bools, most: int) -> Ints:
    """Each lexeme's most frequent wanted rows that have a stem."""
    rows = draft.by_frequency[(wanted & ~draft.rows.irregular)[draft.by_frequency]]
    return rows[place_in_run(draft.rows.lexeme[rows]) < most]

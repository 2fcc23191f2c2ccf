"""Learning from given lemmas which word a dictionary would list for each other lexeme."""

from pathlib import Path

import numpy as np

from ...arrays import group_best, place_in_run
from ...letters import Letters
from ...network import load
from ...records import NONE, Bools, Ints
from ...words import key
from ..spelling import edited
from .base_forms import BaseForms
from .candidates import Candidates, candidates
from .draft import Draft
from .likeness import lemma_likeness
from .votes import Votes

WEIGHTS = Path(__file__).with_name("weights.npz")
TEACHERS, VOTERS = 30, 6  # the most forms of one lexeme that teach, and that vote
ENOUGH_LEMMAS = 20  # fewer teach only their own paradigms, and by rule of thumb
MOST_TEACHERS = 20_000
RARER = 50  # times, than its lexeme's most frequent form, that a lemma may be at no cost
BACKING, OWN_BACKING = 0.99, 0.7  # the share of its forms that must then vote for a lexeme's lemma


def given_lemmas(draft: Draft) -> dict[int, str]:
    """The lemma of each lexeme that has one."""
    rows, given = draft.rows.take(draft.rows.given != NONE), draft.vocabulary.given
    pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
    return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}


def with_lemmas(draft: Draft, typical: BaseForms, lemmas: dict[int, str]) -> BaseForms:
    """The given lemmas in place of their lexemes' typical forms."""
    bases = BaseForms(typical.spelling.copy(), typical.prefix.copy())
    for lexeme, stem in zip(lemmas, draft.stems(draft.main_row[list(lemmas)]), strict=True):
        bases.spelling[lexeme] = lemma = lemmas[lexeme]
        bases.prefix[lexeme] = max(lemma.lower().find(stem.lower()), 0)
    return bases


def nominate(
    draft: Draft, bases: BaseForms, lemmas: dict[int, str], silent: Bools
) -> Candidates | None:
    """The candidates of the lexemes without a lemma, if any. `silent` rows have no vote."""
    is_taught = np.isin(draft.rows.lexeme, list(lemmas))
    if len(lemmas) < ENOUGH_LEMMAS:
        silent = silent | ~np.isin(draft.paradigm, draft.paradigm[is_taught]) | draft.alone
    voters = _most_frequent(draft, ~is_taught & ~silent, VOTERS)
    teachers = _most_frequent(draft, is_taught, TEACHERS)[:MOST_TEACHERS]
    if not len(voters) or not len(teachers):
        return None
    lang = draft.vocabulary.lang
    keys = Letters.of([key(lemma, lang).replace("\0", "") for lemma in lemmas.values()])
    prints = keys.piece(np.arange(len(lemmas)), 0, keys.lengths)
    forms = draft.by_key.find(prints)
    taught = np.union1d(draft.rows.form[teachers], forms[forms != NONE])
    likeness = lemma_likeness(draft, taught, np.isin(taught, forms))
    return candidates(draft, Votes.taught_by(draft, teachers, bases), voters, prints, likeness)


def dictionary_forms(
    draft: Draft, typical: BaseForms, lemmas: dict[int, str], silent: Bools
) -> BaseForms:
    """The given lemmas, and the likeliest one for each other lexeme."""
    bases = with_lemmas(draft, typical, lemmas)
    if not (found := nominate(draft, bases, lemmas, silent)):
        return bases
    if len(lemmas) >= ENOUGH_LEMMAS:
        # In a very long list nearly any string is a word, but a lemma is seldom far rarer.
        excess = np.maximum(-found.features["frequency"] - np.log(RARER), 0) * (found.form != NONE)
        merit = load(WEIGHTS)["lemma"](found.features) * np.exp(-excess / 2)
    else:
        least = np.where(found.features["own"], OWN_BACKING, BACKING)
        merit = found.merit * (found.features["backing"] >= least)
    best = group_best(draft.rows.lexeme[found.row], merit, len(draft.paradigm_of))
    best = best[(best != NONE) & (merit[best] > 0)]
    rows = draft.rows.take(found.row[best])
    columns = rows.lexeme, rows.form, rows.start, found.edit[best], found.form[best]
    for lexeme, source, start, number, form in zip(*(c.tolist() for c in columns), strict=True):
        edit = found.edits[number]
        bases.spelling[lexeme] = (
            edited(draft.spellings[source], edit) if form == NONE else draft.spellings[form]
        )
        bases.prefix[lexeme] = start + len(edit.new_front) - len(edit.front)
    return bases


def _most_frequent(draft: Draft, wanted: Bools, most: int) -> Ints:
    """Each lexeme's most frequent wanted rows that have a stem."""
    rows = draft.by_frequency[(wanted & ~draft.rows.irregular)[draft.by_frequency]]
    return rows[place_in_run(draft.rows.lexeme[rows]) < most]

"""Learning from given lemmas which word a dictionary would list for each other lexeme."""

from dataclasses import replace

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, group_best, place_in_run
from ...core.letters import Letters
from ...core.lexicon import Lexicon
from ...core.spelling import edited
from ...core.words import key
from ..base_forms import choose_base_forms
from ..guesser.lone_forms import rare_lone_rows
from ..network import Judge
from .candidates import Candidates, candidates
from .likeness import lemma_likeness
from .regrouping import regroup
from .votes import Votes

TEACHERS, VOTERS = 30, 6  # the most forms of one lexeme that teach, and that vote
ENOUGH_LEMMAS = 20  # fewer teach only their own paradigms, and by rule of thumb
MOST_TEACHERS = 20_000
RARER = 50  # times, than its lexeme's most frequent form, that a lemma may be at no cost
BACKING, OWN_BACKING = 0.99, 0.7  # the share of its forms that must then vote for a lexeme's lemma


def infer_lemmas(lexicon: Lexicon, judge: Judge) -> Lexicon:
    """Infer lemmas from the given ones. Enough of those regroup the lexemes, without paradigms."""
    given = lexicon.given_lemmas
    if not (given and (found := nominate(lexicon, given))):
        return lexicon
    if len(given) >= ENOUGH_LEMMAS:
        chances = _chances(lexicon, found, judge)
        rows, chosen = regroup(lexicon, found, chances, list(given), _prints(lexicon, given))
        return Lexicon.of(lexicon.vocabulary, rows, lemmas=_spelled(lexicon, found, chosen))
    least = np.where(found.features["own"], OWN_BACKING, BACKING)
    merit = found.merit * (found.features["backing"] >= least)
    chosen = group_best(lexicon.rows.lexeme[found.row], merit, len(lexicon.paradigm_of))
    chosen[merit[chosen] == 0] = NONE
    return replace(lexicon, lemmas=_spelled(lexicon, found, chosen))


def nominate(lexicon: Lexicon, given: dict[int, str]) -> Candidates | None:
    """The candidates of the lexemes without a given lemma, if any."""
    is_taught, silent = np.isin(lexicon.rows.lexeme, list(given)), rare_lone_rows(lexicon)
    if len(given) < ENOUGH_LEMMAS:
        silent = silent | ~np.isin(lexicon.paradigm, lexicon.paradigm[is_taught]) | lexicon.alone
    voters = _most_frequent(lexicon, ~is_taught & ~silent, VOTERS)
    teachers = _most_frequent(lexicon, is_taught, TEACHERS)[:MOST_TEACHERS]
    if not len(voters) or not len(teachers):
        return None
    prints = _prints(lexicon, given)
    forms = lexicon.vocabulary.by_key.find(prints)
    taught = np.union1d(lexicon.rows.form[teachers], forms[forms != NONE])
    likeness = lemma_likeness(lexicon, taught, np.isin(taught, forms))
    bases = choose_base_forms(lexicon).bases
    assert bases is not None
    return candidates(lexicon, Votes.taught_by(lexicon, teachers, bases), voters, prints, likeness)


def _chances(lexicon: Lexicon, found: Candidates, judge: Judge) -> Floats:
    # In a very long list nearly any string is a word, but a lemma is seldom far rarer.
    excess = np.maximum(-found.features["frequency"] - np.log(RARER), 0) * (found.form != NONE)
    # A form that a correction has set apart must not draw the others after it again.
    corrected = np.array([said.corrected for said in lexicon.vocabulary.given] + [False])
    apart = np.isin(found.form, lexicon.rows.form[corrected[lexicon.rows.given] & lexicon.alone])
    return judge(found.features) * np.exp(-excess / 2) * ~apart


def _prints(lexicon: Lexicon, lemmas: dict[int, str]) -> Ints:
    lang = lexicon.vocabulary.lang
    keys = Letters.of([key(lemma, lang).replace("\0", "") for lemma in lemmas.values()])
    return keys.piece(np.arange(len(lemmas)), 0, keys.lengths)


def _spelled(lexicon: Lexicon, found: Candidates, chosen: Ints) -> dict[int, str]:
    named, chosen = np.flatnonzero(chosen != NONE), chosen[chosen != NONE]
    columns = lexicon.rows.form[found.row[chosen]], found.edit[chosen], found.form[chosen]
    lemmas = [
        edited(lexicon.vocabulary.spelled[source], found.edits[edit])
        if form == NONE
        else lexicon.vocabulary.spelled[form]
        for source, edit, form in zip(*(column.tolist() for column in columns), strict=True)
    ]
    return dict(zip(named.tolist(), lemmas, strict=True))


def _most_frequent(lexicon: Lexicon, wanted: Bools, most: int) -> Ints:
    """Each lexeme's most frequent wanted rows that have a stem."""
    rows = lexicon.by_frequency[(wanted & ~lexicon.rows.irregular)[lexicon.by_frequency]]
    return rows[place_in_run(lexicon.rows.lexeme[rows]) < most]

"""Whose capital a word has, its own or its sentence's, where the input does not show it."""

from dataclasses import replace

import numpy as np

from ...core.arrays import Bools, Floats, Ints, number
from ...core.letters import Letters
from ...core.lexicon import Lexicon
from ...core.records import Vocabulary
from ...table.packing import Case

FORMS_PER_CAPITAL = 100  # real text has a capitalised form among far fewer
EVEN_RANK = 100_000  # before any lemma is seen, a lexeme this rare is as likely a name as not
PSEUDOCOUNT = 4  # lemmas that agree with what was expected, added to each feature's value
LEAST_FACTOR = 0.3  # on the odds of a name: a page without any does not show that there are none
OPENINGS = 10  # words for each one that opens a sentence, until the input shows how many
IN_MID_SENTENCE = 0.5  # how often an ordinary word has a capital there, against at an opening
NOUNS_HAVE_CAPITALS = 0.3  # where this share of the lexemes has one, as in German


def hides_capitals(vocabulary: Vocabulary) -> bool:
    """Whether most forms come from a list in small letters, as those of `wordfreq` do."""
    stated = {said.form for said in vocabulary.given}
    spellings = vocabulary.spellings.items()
    shown = sum(form not in stated and usual[0].isupper() for form, usual in spellings)
    return len(vocabulary.forms) - len(stated) > max(FORMS_PER_CAPITAL * shown, len(stated))


def choose_cases(lexicon: Lexicon) -> Lexicon:
    """Say for each lexeme when its base form follows the case of the word asked about."""
    assert lexicon.bases is not None
    vocabulary, lemmas = lexicon.vocabulary, lexicon.given_lemmas
    if not hides_capitals(vocabulary):
        is_shown = np.array([form not in vocabulary.caseless for form in vocabulary.forms])
        is_fixed = np.bincount(lexicon.rows.lexeme, is_shown[lexicon.rows.form]) > 0
        is_fixed[list(lemmas)] = True
        return replace(lexicon, open_case=np.where(is_fixed, Case.FIXED, Case.UNKNOWN))
    if not lemmas:
        return replace(lexicon, open_case=np.full(len(lexicon.paradigm_of), Case.UNKNOWN))
    spellings = {(said.spelling or said.form, said.lemma) for said in vocabulary.given}
    opening = [spelling[0].isupper() for spelling, lemma in spellings if lemma[:1].islower()]
    # A name always has a capital, and another word mostly when it opens a sentence.
    odds = _odds_of_name(lexicon) * (len(opening) + OPENINGS) / (sum(opening) + 1)
    case = np.select([odds > 1, odds > IN_MID_SENTENCE], [Case.NAME, Case.UNKNOWN], Case.FIXED)

    # The lemma `Köztársaság`, given for a name, says nothing of the list's `köztársaság`.
    names = {lemma for lemma in lemmas.values() if lemma[0].isupper()}
    if len(names) >= NOUNS_HAVE_CAPITALS * len(lemmas):
        names.clear()
    names -= {said.lemma for said in vocabulary.given if said.corrected}
    names -= {lemma for spelling, lemma in spellings if spelling.islower()}
    case[list(lemmas)] = [Case.UNKNOWN if it in names else Case.FIXED for it in lemmas.values()]
    return replace(lexicon, open_case=case)


def _odds_of_name(lexicon: Lexicon) -> Floats:
    """By lexeme: the odds that a dictionary would give it a capital.

    The rarer a word, the likelier a name. Each feature in turn then corrects the odds by how the
    given lemmas with its value differ from what was expected: in German, `-ng` raises them.
    """
    taught = list(lexicon.given_lemmas)
    capital: Bools = np.array([lemma[0].isupper() for lemma in lexicon.given_lemmas.values()])
    prior = np.sqrt(np.arange(1, len(lexicon.paradigm_of) + 1) / EVEN_RANK)
    odds = prior.copy()
    for feature in _features(lexicon):
        expected = odds[taught] / (1 + odds[taught])
        names, expected_names, others, expected_others = (
            np.bincount(feature[taught], weight, feature.max() + 1) + PSEUDOCOUNT
            for weight in (capital, expected, ~capital, 1 - expected)
        )
        odds *= (names / expected_names * expected_others / others)[feature]
    return np.maximum(odds, LEAST_FACTOR * prior)


def _features(lexicon: Lexicon) -> list[Ints]:
    """What capitals may go with. Each gives every lexeme a small number."""
    assert lexicon.bases is not None
    tails = Letters.of([base[-2:].replace("\0", "") for base in lexicon.bases.spelling])
    language = np.zeros(len(lexicon.paradigm_of), int)
    paradigm = lexicon.paradigm_of + 1
    size = np.log2(np.bincount(lexicon.rows.lexeme)).astype(int)
    last_letters = number(tails.prints())[0]
    frequency = np.log10(lexicon.weight[lexicon.main_row] + 1).astype(int)
    return [language, paradigm, size, last_letters, frequency]

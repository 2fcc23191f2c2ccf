"""Choosing the words whose lemmas, if a user gave them, would mend the most running text.

A network says how likely each form's base form is wrong. An answer mends its form, mostly its
lexeme, and a part of its paradigm: the less, the more answers that paradigm has had.
"""

import numpy as np

from ..core.arrays import NONE, Bools, Floats, Ints, group_best, place_in_run, run_starts
from ..core.lexicon import Lexicon
from ..table.columns import CERTAIN
from ..table.guessing import guess
from .lemmas.candidates import word_prints
from .network import Features, Weights, load_weights, log

OF_LEXEME = 0.5  # the share of a lexeme's errors that an answer about its main form mends
OF_STRAY = 0.5  # another form's own errors count less, since that answer may mend them too
OF_PARADIGM = 0.3  # the share of a paradigm's errors that its first answer mends
AS_BASE = 3  # the base form is asked about unless another is this many times as frequent
TYPICAL_FORMS = 3  # a lexeme with fewer shows too little of its paradigm


def questions(lexicon: Lexicon, count: int, weights: Weights | None = None) -> Ints:
    """The rows to ask about, most useful first. A form with a stated lemma is not asked again."""
    rows, lexemes = lexicon.rows, len(lexicon.paradigm_of)
    has_lemma = np.array([bool(said.lemma) for said in lexicon.vocabulary.given] + [False])
    is_open = run_starts(rows.form) & ~has_lemma[rows.given]
    uses = np.maximum(lexicon.vocabulary.counts[rows.form], 1) * is_open
    errors = uses * (weights or load_weights())["doubt"](inputs(lexicon))
    is_answered = np.isin(np.arange(lexemes), list(lexicon.given_lemmas))
    is_base = _base_form(lexicon)[rows.lexeme] == rows.form
    asked = group_best(rows.lexeme, uses * np.where(is_base, AS_BASE, 1), lexemes)

    of_lexeme = np.bincount(rows.lexeme, errors) * ~is_answered
    gain = errors * np.where(is_answered[rows.lexeme], 1, OF_STRAY)
    whole = OF_LEXEME * of_lexeme + (1 - OF_LEXEME) * errors[asked]
    gain[asked[~is_answered]] = (whole + _teaching(lexicon, of_lexeme, is_answered))[~is_answered]
    best = np.argsort(-gain, kind="stable")
    return best[is_open[best]][:count]


def inputs(lexicon: Lexicon) -> Features:
    """What the network is shown of each row."""
    rows, guesses, letters = lexicon.rows, lexicon.guesses, lexicon.letters
    assert guesses is not None
    counts, base = lexicon.vocabulary.counts, _base_form(lexicon)[rows.lexeme]
    rank = log(np.searchsorted(np.sort(-counts), -counts, "right"))
    size = np.bincount(lexicon.paradigm_of + 1)[lexicon.paradigm + 1] * (lexicon.paradigm != NONE)
    guessed = guess(guesses, letters, rows.form, guesses.alphabet.tails(letters, rows.form))
    changes = guesses.edit[guessed] != 0
    is_answered = np.isin(np.arange(len(lexicon.paradigm_of)), list(lexicon.given_lemmas))
    models = np.bincount(lexicon.paradigm_of + 1, is_answered)[lexicon.paradigm + 1]
    weight = lexicon.weight
    return {
        "rank": rank[rows.form],
        "letters": np.minimum(letters.lengths[rows.form], 12),
        "suffix": np.minimum(lexicon.suffix, 5),  # its length
        "capital": lexicon.vocabulary.has_capital[rows.form],
        "score": rows.score,
        "is base": base == rows.form,
        "base seen": base != NONE,
        "base's rank": rank[base] * (base != NONE),
        "share": weight / np.bincount(rows.lexeme, weight)[rows.lexeme],  # of its lexeme's uses
        "forms": log(np.bincount(rows.lexeme))[rows.lexeme],
        "paradigm": log(size + 1),  # its size
        "cell": np.append(lexicon.cells.lexemes, [0])[lexicon.cell] / (size + 1),
        "ending changes": changes * guesses.score[guessed] / CERTAIN,  # by the guess for it
        "ending stays": ~changes * guesses.score[guessed] / CERTAIN,
        "answered": is_answered[rows.lexeme],
        "models": log(models + 1),  # the answers in its paradigm
        "answers": np.broadcast_to(log(min(is_answered.sum(), 300) + 1), len(weight)),
        # The more forms a language's words have, the fewer of them are lemmas.
        "inflected": np.broadcast_to(np.average(base != rows.form), len(weight)),
    }


def _base_form(lexicon: Lexicon) -> Ints:
    """By lexeme: its base form's place in the vocabulary, or NONE."""
    assert lexicon.bases is not None
    return lexicon.vocabulary.by_key.find(word_prints(lexicon, lexicon.bases.spelling))


def _teaching(lexicon: Lexicon, errors: np.ndarray, is_answered: Bools) -> Floats:
    """By lexeme: the errors of its paradigm that its answer would mend, after the better ones'."""
    paradigm = lexicon.paradigm_of + 1
    teaches = (paradigm > 0) & (np.bincount(lexicon.rows.lexeme) >= TYPICAL_FORMS)
    order = np.lexsort((-errors * teaches, ~is_answered, paradigm))
    turn = np.empty(len(order))
    turn[order] = place_in_run(paradigm[order]) + 1
    return OF_PARADIGM * teaches * np.bincount(paradigm, errors)[paradigm] / turn**1.5

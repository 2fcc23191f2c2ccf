"""Learning from given lemmas which word a dictionary would list for each other form.

Forms propose candidates, two networks judge them in turn, and the forms with one lemma become one
lexeme. The method is the same for one given lemma as for a whole treebank's.
"""

from dataclasses import replace

import numpy as np

from ...core.arrays import (
    NONE,
    Bools,
    Floats,
    Ints,
    group_best,
    group_mean,
    number,
    place_in_run,
    tally,
)
from ...core.index import Index
from ...core.lexicon import Lexicon
from ...core.spelling import edited
from ..base_forms import choose_base_forms
from ..evidence import regrouped
from ..network import Weights
from .candidates import Candidates, Words, candidates, word_prints
from .inputs import Inputs

TEACHERS, MOST_TEACHERS = 30, 20_000  # the most frequent forms that teach: of a lexeme, and in all
# Given lemmas. With fewer, the chance of a doubtful made-up word shrinks fast. A frequent word
# would have shown its lemma, so it takes as many again for each further digit of its count.
WARY = 15


def infer_lemmas(lexicon: Lexicon, judges: Weights, may_regroup: bool = True) -> Lexicon:
    """Regroup the forms by their likeliest lemmas. The new lexemes have no paradigms yet.

    Without `may_regroup`, each lexeme only gets its likeliest lemma.
    """
    if not lexicon.given_lemmas or not (inputs := nominate(lexicon)):
        return lexicon
    found, chance = inputs.found, judges["lemma"](inputs.after(judges["draft"](inputs.first())))
    merit, words = _merit(lexicon, found, chance), found.words
    pooled = np.bincount(found.word, merit, len(words.form))
    of_lexeme = group_best(words.lexeme, pooled, len(lexicon.paradigm_of))
    if not may_regroup:
        named = np.setdiff1d(np.flatnonzero(of_lexeme != NONE), list(lexicon.given_lemmas))
        lemmas = zip(named.tolist(), _spelled(lexicon, words, of_lexeme[named]), strict=True)
        return replace(lexicon, lemmas=dict(lemmas))
    rows, is_bound = lexicon.rows, _is_bound(lexicon)
    best = group_best(found.row, merit, len(rows.form))
    choice = np.where(is_bound, of_lexeme[rows.lexeme], np.append(found.word, [NONE])[best])
    sureness = chance[best] * rows.score / tally(rows.form, rows.score + 1e-6)
    score = np.where(is_bound | (best == NONE), rows.score, sureness).astype(np.float32)
    return _regroup(replace(lexicon, rows=replace(rows, score=score)), words, choice)


def nominate(lexicon: Lexicon) -> Inputs | None:
    """The candidates of the forms whose lemma is open, if there are any."""
    rows = lexicon.rows
    is_taught = np.isin(rows.lexeme, list(lexicon.given_lemmas))
    asked = np.flatnonzero(~(is_taught & ((rows.given != NONE) | _is_bound(lexicon))))
    if not len(asked):
        return None
    teachers = lexicon.by_frequency[(is_taught & ~rows.irregular)[lexicon.by_frequency]]
    teachers = teachers[place_in_run(rows.lexeme[teachers]) < TEACHERS][:MOST_TEACHERS]
    bases = choose_base_forms(lexicon).bases
    assert bases is not None
    return Inputs(lexicon, candidates(lexicon, asked, teachers, bases), teachers)


def _is_bound(lexicon: Lexicon) -> Bools:
    """By row: whether its lexeme stays whole, since a statement says more of it than a lemma."""
    rows, given = lexicon.rows, lexicon.vocabulary.given
    binds = [bool(said.lexeme) or not said.lemma for said in given]
    return (np.bincount(rows.lexeme, np.array([*binds, False])[rows.given]) > 0)[rows.lexeme]


def _merit(lexicon: Lexicon, found: Candidates, chance: Floats) -> Floats:
    """Each candidate's chance, less what the networks cannot know."""
    rows, words = lexicon.rows, found.words
    # `falo` and `falamos` together speak for `falar`. `queijo` alone does not for `queijar`.
    backers = np.bincount(found.word, found.vote > 0, len(words.form))
    doubt = np.where(backers > 1, 1 - group_mean(found.word, found.vote > 0, len(backers)), 1)
    # A vocabulary that holds the given lemmas would hold the others too.
    lemmas = word_prints(lexicon, [*lexicon.given_lemmas.values()])
    doubt = np.maximum(doubt, np.mean(lexicon.vocabulary.by_key.find(lemmas) != NONE))
    doubt *= (words.form == NONE) & ~words.is_base
    needed = WARY * (1 + np.log10(lexicon.vocabulary.counts.clip(1)))[found.form]
    power = 1 + doubt[found.word] * (needed / len(lemmas)) ** 2
    # A form that a correction has set apart must not draw the others after it again.
    corrected = np.array([said.corrected for said in lexicon.vocabulary.given] + [False])
    apart = np.isin(words.form, rows.form[corrected[rows.given] & lexicon.alone])
    return chance**power * ~apart[found.word]


def _regroup(lexicon: Lexicon, words: Words, choice: Ints) -> Lexicon:
    """Rows that chose a given lemma join its lexeme, and the others form new ones."""
    given, lexeme = lexicon.given_lemmas, lexicon.rows.lexeme.copy()
    moving = np.flatnonzero((choice != NONE) & ~_is_bound(lexicon))
    prints = words.print[choice[moving]]
    taught = Index.of(word_prints(lexicon, [*given.values()]), np.array([*given])).find(prints)
    lexeme[moving] = np.where(taught == NONE, len(lexicon.paradigm_of) + number(prints)[0], taught)
    is_named = (choice != NONE) & ~np.isin(lexeme, list(given))
    lexeme, example = number(lexeme)
    named = np.flatnonzero(is_named[example])
    lemmas = zip(named.tolist(), _spelled(lexicon, words, choice[example[named]]), strict=True)
    rows = regrouped(lexicon.vocabulary, lexicon.rows, lexeme)
    return Lexicon.of(lexicon.vocabulary, rows, lemmas=dict(lemmas))


def _spelled(lexicon: Lexicon, words: Words, chosen: Ints) -> list[str]:
    spelled = lexicon.vocabulary.spelled
    columns = (column[chosen].tolist() for column in (words.form, words.source, words.edit))
    return [
        edited(spelled[source], words.edits[edit]) if form == NONE else spelled[form]
        for form, source, edit in zip(*columns, strict=True)
    ]

"""Learning from given lemmas which word a dictionary would list for each other form.

Forms propose candidates, a network judges each, and the forms with one lemma become one lexeme.
The method is the same for one given lemma as for a whole treebank's.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, group_best, group_mean, number, place_in_run
from ...core.index import Index
from ...core.lexicon import Lexicon
from ...core.spelling import edited
from ..base_forms import choose_base_forms
from ..evidence import regrouped
from ..network import Features, Judge
from .candidates import Candidates, Words, candidates, word_prints
from .inputs import ENOUGH_LEMMAS, Taught, inputs
from .likeness import lemma_likeness

TEACHERS, MOST_TEACHERS = 30, 20_000  # the most frequent forms that teach: of a lexeme, and in all
SURE = 0.4  # the chance above which a form teaches the lemma that it chose
NAME_BACKING = 0.5  # of a lone form with a capital: `Índia` only looks like a form of `Índer`
WARY_BELOW = 20  # lemmas: fewer say little about the forms that they do not cover


def infer_lemmas(lexicon: Lexicon, judge: Judge, may_regroup: bool = True) -> Lexicon:
    """Regroup the forms by their likeliest lemmas. The new lexemes have no paradigms yet.

    Without `may_regroup`, each lexeme only gets its likeliest lemma.
    """
    if not lexicon.given_lemmas or not (nominated := nominate(lexicon)):
        return lexicon
    found, features = nominated
    if len(lexicon.given_lemmas) < ENOUGH_LEMMAS:
        found, features = nominate_again(lexicon, found, judge(features))
    of_lexeme, of_row = _choices(lexicon, found, judge(features))
    if may_regroup:
        choice = np.where(_is_bound(lexicon), of_lexeme[lexicon.rows.lexeme], of_row)
        return _regroup(lexicon, found.words, choice)
    named = np.setdiff1d(np.flatnonzero(of_lexeme != NONE), list(lexicon.given_lemmas))
    lemmas = zip(named.tolist(), _spelled(lexicon, found.words, of_lexeme[named]), strict=True)
    return replace(lexicon, lemmas=dict(lemmas))


def nominate(lexicon: Lexicon) -> tuple[Candidates, Features] | None:
    """The candidates of the forms whose lemma is open, if any, and the network's inputs."""
    rows = lexicon.rows
    is_taught = np.isin(rows.lexeme, list(lexicon.given_lemmas))
    asked = np.flatnonzero(~(is_taught & ((rows.given != NONE) | _is_bound(lexicon))))
    return _nominate(lexicon, asked, asked[:0]) if len(asked) else None


def nominate_again(
    lexicon: Lexicon, found: Candidates, chance: Floats
) -> tuple[Candidates, Features]:
    """The same, once the forms that are fairly sure of their lexeme's choice teach as well.

    Fifty answers show few of a language's endings, and their lexemes' likes show the others.
    """
    words, lexeme = found.words, lexicon.rows.lexeme[found.row]
    of_lexeme, _ = _choices(lexicon, found, chance)
    sure = (found.word == of_lexeme[lexeme]) & (chance > SURE)
    sure &= ~np.isin(lexeme, list(lexicon.given_lemmas))
    sure = np.flatnonzero(sure)[np.argsort(lexeme[sure], kind="stable")][:MOST_TEACHERS]
    named = np.unique(lexeme[sure])
    lemmas = dict(zip(named.tolist(), _spelled(lexicon, words, of_lexeme[named]), strict=True))
    return _nominate(lexicon, np.unique(found.row), found.row[sure], lemmas)


def _nominate(
    lexicon: Lexicon, asked: Ints, helpers: Ints, their_lemmas: Mapping[int, str] = {}
) -> tuple[Candidates, Features]:
    rows, given = lexicon.rows, lexicon.given_lemmas
    teaches = np.isin(rows.lexeme, list(given)) & ~rows.irregular
    teachers = lexicon.by_frequency[teaches[lexicon.by_frequency]]
    teachers = teachers[place_in_run(rows.lexeme[teachers]) < TEACHERS][:MOST_TEACHERS]
    bases = choose_base_forms(replace(lexicon, lemmas=their_lemmas)).bases
    assert bases is not None
    found = candidates(lexicon, asked, np.append(teachers, helpers), bases)

    lemmas = word_prints(lexicon, list(given.values()))
    forms = lexicon.vocabulary.by_key.find(lemmas)
    known = np.union1d(rows.form[teachers], forms[forms != NONE])
    unseen = (np.sum(forms == NONE) + 1) / (len(forms) + 2)
    taught = Taught(lemmas, unseen, lemma_likeness(lexicon, known, np.isin(known, forms)))
    return found, inputs(lexicon, found, taught)


def _is_bound(lexicon: Lexicon) -> Bools:
    """By row: whether its lexeme stays whole, since a statement says more of it than a lemma."""
    rows, given = lexicon.rows, lexicon.vocabulary.given
    binds = [bool(said.lexeme) or not said.lemma for said in given]
    return (np.bincount(rows.lexeme, np.array([*binds, False])[rows.given]) > 0)[rows.lexeme]


def _choices(lexicon: Lexicon, found: Candidates, chance: Floats) -> tuple[Ints, Ints]:
    """The likeliest word, or NONE: of each lexeme as a whole, and of each row."""
    rows, words = lexicon.rows, found.words
    # A form that a correction has set apart must not draw the others after it again.
    corrected = np.array([said.corrected for said in lexicon.vocabulary.given] + [False])
    apart = np.isin(words.form, rows.form[corrected[rows.given] & lexicon.alone])
    chance = chance * ~apart[found.word]
    # The fewer lemmas are given, the more of a lexeme's forms must back one that is made up.
    backing = group_mean(found.word, found.vote > 0, len(words.form))
    has_capital = np.array([text[0].isupper() for text in lexicon.vocabulary.spelled])
    is_name = np.bincount(rows.lexeme, lexicon.alone & has_capital[rows.form]) > 0
    backing *= np.where(is_name[words.lexeme], NAME_BACKING, 1)
    backing = np.where((words.form == NONE) & ~words.is_base, backing, 1)
    chance *= (backing ** (WARY_BELOW / len(lexicon.given_lemmas)))[found.word]
    pooled = np.bincount(found.word, chance, len(words.form))
    of_lexeme = group_best(words.lexeme, pooled, len(lexicon.paradigm_of))
    of_row = np.append(found.word, [NONE])[group_best(found.row, chance, len(rows.form))]
    return of_lexeme, of_row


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

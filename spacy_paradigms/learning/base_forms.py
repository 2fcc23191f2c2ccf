"""Choosing the form that names each lexeme."""

from dataclasses import replace

import numpy as np

from ..core.arrays import NONE, Bools, group_best, group_mean, joint, number, tally
from ..core.lexicon import BaseForms, Lexicon
from ..core.words import respell
from .clustering.vectors import number_affixes

PER_LETTER = 0.8  # an affix counts as this much less typical for each of its letters
FEW_LEXEMES = 10  # in a paradigm not much larger, the bare stem is favoured
FREQUENT = 30  # times the lowest count: so frequent a word would have shown its bare stem
USE_FLOOR = 0.2  # added to an affix's share of use, so that being shown counts for something
RARER = 10  # a typical form this much rarer than another is likelier a stray word
UNSURE, SURE = 0.55, 0.85  # scores; the less sure a join, the more a form's own count decides
SHORTEST_UNSEEN = 4  # letters of a stem that is a base form without having been seen
TELLING_LETTERS = 2  # at the end of a stem, by which it is compared with others


def choose_base_forms(lexicon: Lexicon) -> Lexicon:
    """Give each lexeme its lemma, or else its form with its paradigm's typical affix."""
    bases, lemmas = _typical_forms(lexicon), {**lexicon.lemmas, **lexicon.given_lemmas}
    for lexeme, stem in zip(lemmas, lexicon.stems(lexicon.main_row[list(lemmas)]), strict=True):
        bases.spelling[lexeme] = lemma = lemmas[lexeme]
        bases.prefix[lexeme] = max(lemma.lower().find(stem.lower()), 0)
    return replace(lexicon, bases=bases)


def _typical_forms(lexicon: Lexicon) -> BaseForms:
    """Each lexeme's form with the typical affix, or else its most frequent one.

    Only a bare stem is made up, since that takes no guess at how the stem is spelled there.
    A frequent word would have shown it.
    """
    rows, (is_typical, is_bare) = lexicon.rows, _typical_affixes(lexicon)
    score = np.minimum(rows.score, rows.score[lexicon.main_row][rows.lexeme])
    sureness = ((score - UNSURE) / (SURE - UNSURE)).clip(0, 1)
    merit = np.log(lexicon.weight) + np.log(RARER) * is_typical * sureness
    row = lexicon.best_rows(merit - 50 * rows.irregular)
    spelled = [lexicon.vocabulary.spelled[form] for form in rows.form[row].tolist()]
    bases = BaseForms(spelled, rows.start[row])

    lacks = is_bare[lexicon.paradigm_of] & (np.bincount(rows.lexeme, is_typical) == 0)
    lacks &= ~rows.irregular[row] & ((rows.end - rows.start)[row] >= SHORTEST_UNSEEN)
    counts = lexicon.vocabulary.counts.clip(1)
    lacks &= counts[rows.form[row]] < FREQUENT * counts.min()
    lacking = np.flatnonzero(lacks & _stem_could_be_word(lexicon, is_typical)[row])
    for lexeme, stem in zip(lacking.tolist(), lexicon.stems(row[lacking]), strict=True):
        bases.spelling[lexeme], bases.prefix[lexeme] = respell(stem), 0
    return bases


def _stem_could_be_word(lexicon: Lexicon, is_typical: Bools) -> Bools:
    """By row: whether forms that end as it does mostly have their bare stem as their typical form.

    `overlook-ed` ends like `look-ed`, but `allocat-ed` like `creat-ed`, which is `creat-e`.
    """
    rows, letters = lexicon.rows, lexicon.letters
    lengths = letters.lengths[rows.form]
    typical = lexicon.best_rows(np.log(lexicon.weight) + 50 * is_typical)[rows.lexeme]
    is_stem = letters.piece(rows.form[typical], 0, lengths[typical]) == lexicon.stem
    ending = letters.piece(rows.form, (rows.end - TELLING_LETTERS).clip(0), lengths)
    return tally(ending, is_typical[typical] * np.where(is_stem, 1, -1)) >= 0


def _typical_affixes(lexicon: Lexicon) -> tuple[Bools, Bools]:
    """A paradigm's typical affix is the short one that its lexemes show most, and use most.

    Gives, by row, whether it has that affix; and by paradigm, whether the affix is empty, with a
    last False for the lexemes in none. For `walk walks walked`, `jump jumped` it is the empty one.
    """
    regular, sizes = lexicon.regular, np.bincount(lexicon.paradigm_of + 1)[1:]
    rows, paradigm = lexicon.rows.take(regular), lexicon.paradigm[regular]
    cell, example = number(joint(paradigm, number_affixes(lexicon.vocabulary, rows, True)[0]))
    weight, paradigm = lexicon.weight[regular], paradigm[example]
    use = group_mean(cell, weight / np.bincount(rows.lexeme, weight)[rows.lexeme])
    length = (rows.start + lexicon.suffix[regular])[example]
    brevity = np.where(length, PER_LETTER**length, 1 + FEW_LEXEMES / sizes[paradigm])
    typical = group_best(paradigm, np.bincount(cell) * (USE_FLOOR + use) * brevity, len(sizes) + 1)
    is_typical = np.zeros(len(lexicon.rows.form), bool)
    is_typical[regular] = cell == typical[paradigm][cell]
    return is_typical, np.append(length, [NONE])[typical] == 0

"""The words that could be each form's lemma.

`miasta` ends like `lata`, whose given lemma is `lato`, so it proposes `miasto`. Every form also
proposes itself. A form's candidates are its own proposals, and its lexeme's best ones.
"""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import (
    NONE,
    Bools,
    Floats,
    Ints,
    group_best,
    joint,
    number,
    offsets,
    place_in_run,
    ranges,
)
from ...core.edits import Edit
from ...core.index import Index
from ...core.letters import Letters, joined
from ...core.lexicon import BaseForms, Lexicon
from ...core.words import key
from ..guesser.examples import examples_of
from .votes import votes

AS_VOTER, AS_LEMMA = 0.4, 0.6  # the powers of a form's frequency that weigh it
LEAST_UNSEEN = 0.05  # the least vote for a word that the vocabulary lacks
UNVOTED = 0.01  # added to a vote, since a few lemmas cannot show every way that forms change
SHORTLIST = 3  # of a lexeme's proposals, which all its forms consider


@dataclass(frozen=True)
class Words:
    """One entry for each lexeme and word that one of its forms proposes."""

    lexeme: Ints
    print: Ints  # see `word_prints`
    form: Ints  # NONE for a word that the vocabulary lacks
    source: Ints  # a form, and the edit that makes the word of it
    edit: Ints
    edits: list[Edit]
    vote: Floats  # the mean over the lexeme's forms
    frequency: Floats  # against the lexeme's most frequent form
    is_base: Bools  # the lexeme's given lemma, or else the form in its paradigm's typical cell


@dataclass(frozen=True)
class Candidates:
    """One entry for each row and word that it could have as its lemma, ordered by row."""

    row: Ints
    form: Ints
    word: Ints  # into `words`
    itself: Bools  # whether the word is the form
    vote: Floats  # the chance of the edit between them, at the row's ending
    words: Words
    stays: Floats  # by form: the chance, at its ending, that it is its own lemma


def candidates(lexicon: Lexicon, asked: Ints, teachers: Ints, bases: BaseForms) -> Candidates:
    """The candidates of the `asked` rows. The `teachers` are rows whose base form is given."""
    rows, counts = lexicon.rows, np.maximum(lexicon.vocabulary.counts, 1)
    main = lexicon.main_row[np.unique(rows.lexeme[asked])]
    examples = examples_of(lexicon, np.append(teachers, main), bases)
    chances, ending = votes(lexicon, examples.edits_of(len(teachers)), rows.given[teachers] != NONE)
    voted = chances[ending[rows.form[asked]]].tocoo()
    row = np.concatenate([asked[voted.row], asked, main])
    edit = np.concatenate([voted.col, 0 * asked, examples.edit[len(teachers) :]])
    vote = np.pad(voted.data, (0, len(asked) + len(main)))
    is_base = np.arange(len(row)) >= len(row) - len(main)

    cut = np.array([len(its.front + its.back) for its in examples.edits])[edit]
    may_be_unseen = is_base | (vote >= LEAST_UNSEEN) & (
        cut < lexicon.letters.lengths[rows.form[row]]
    )
    found, form, prints = _look_up(lexicon, rows.form[row], edit, examples.edits, may_be_unseen)
    row, edit, vote, is_base = row[found], edit[found], vote[found], is_base[found]
    lexeme, top = rows.lexeme[row], lexicon.weight[lexicon.main_row]
    voice = lexicon.weight**AS_VOTER
    voice = voice[row] / np.bincount(rows.lexeme[asked], voice[asked])[lexeme]
    word, first = number(prints + lexeme)
    best = group_best(word, vote * voice, len(first))
    count = np.where(form[best] == NONE, counts.min() / 2, counts[form[best]])
    words = Words(
        lexeme=lexeme[best],
        print=prints[best],
        form=form[best],
        source=rows.form[row[best]],
        edit=edit[best],
        edits=examples.edits,
        vote=np.bincount(word, vote * voice).astype(np.float32),
        frequency=count / top[lexeme[best]],
        is_base=np.bincount(word, is_base) > 0,
    )

    shortlist = _shortlist(words)
    bounds = offsets(np.bincount(words.lexeme[shortlist]))
    which, place = ranges(bounds[rows.lexeme[asked]], np.diff(bounds)[rows.lexeme[asked]])
    own = np.isin(row, asked)
    row, word = np.append(row[own], asked[which]), np.append(word[own], shortlist[place])
    pair, first = number(joint(row, word))
    vote = np.bincount(pair[: own.sum()], vote[own], len(first)).astype(np.float32)
    stays = chances[:, [0]].toarray()[ending, 0]
    row, word = row[first], word[first]
    form = rows.form[row]
    return Candidates(row, form, word, words.form[word] == form, vote, words, stays)


def word_prints(lexicon: Lexicon, words: list[str]) -> Ints:
    """Fingerprints of the words' keys. One that the vocabulary lacks is known without its marks."""
    keys = Letters.of([key(word, lexicon.vocabulary.lang).replace("\0", "") for word in words])
    exact, bare = keys.prints(), keys.unmarked().prints()
    return np.where(lexicon.vocabulary.by_key.find(exact) == NONE, bare, exact)


def _shortlist(words: Words) -> Ints:
    """Each lexeme's base form and its best words by votes and frequency, ordered by lexeme."""
    merit = (words.vote + UNVOTED) * np.minimum(words.frequency, 1) ** AS_LEMMA
    order = np.argsort(4.0 * words.lexeme - np.minimum(merit, 1) - 2 * words.is_base, kind="stable")
    return order[place_in_run(words.lexeme[order]) <= SHORTLIST]


def _look_up(
    lexicon: Lexicon, source: Ints, edit: Ints, edits: list[Edit], may_be_unseen: Bools
) -> tuple[Ints, Ints, Ints]:
    """The words that edits make of forms: for each, its place in `source`, form and fingerprint.

    An edit also leads to the most frequent word that differs from its own only by marks.
    """
    letters, unmarked = lexicon.letters, lexicon.unmarked
    forms = np.argsort(-lexicon.vocabulary.counts, kind="stable")
    by_outline = Index.of(unmarked.piece(forms, 0, letters.lengths[forms]), forms)
    ends = Letters.of([end for its in edits for end in its[:4]])
    outline = _edited(unmarked, source, ends.unmarked(), edit)
    loose = by_outline.find(outline)
    place = np.flatnonzero((loose != NONE) | may_be_unseen)
    exact = lexicon.vocabulary.by_key.find(_edited(letters, source[place], ends, edit[place]))
    other = (exact != NONE) & (exact != loose[place])
    place, form = np.append(place, place[other]), np.append(loose[place], exact[other])
    prints = np.where(form == NONE, outline[place], letters.piece(form, 0, letters.lengths[form]))
    return place, form, prints


def _edited(letters: Letters, form: Ints, ends: Letters, edit: Ints) -> Ints:
    """The fingerprints of these forms with their ends replaced. Each edit has four `ends`."""
    prints = ends.prints().reshape(-1, 4).T
    front, new_front, back, _ = ends.lengths.reshape(-1, 4).T
    start = np.minimum(front[edit], letters.lengths[form])
    end = np.maximum(letters.lengths[form] - back[edit], start)
    rest = joined(letters.piece(form, start, end), end - start, prints[3][edit])
    return joined(prints[1][edit], new_front[edit], rest)

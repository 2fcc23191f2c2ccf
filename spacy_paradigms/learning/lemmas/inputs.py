"""What the lemma network is shown of each form and candidate."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, group_max, number, run_starts
from ...core.lexicon import Lexicon
from ..network import Features, expit, log
from .candidates import AS_LEMMA, AS_VOTER, UNVOTED, Candidates

FLOOR = 1e-3  # added to a share before its logarithm is taken
UNLIKE = -3  # the likeness of a word that the vocabulary lacks
IF_GIVEN = 3  # how much likelier a word is for being a given lemma
EVEN_LEMMAS = 200  # with this many given, being the typical form still doubles a word's odds
ENOUGH_LEMMAS = 3000  # the network has seen no more
EQUAL_RANKS = 100  # frequent lexemes know their lemmas best, and the first so many about alike


@dataclass(frozen=True)
class Taught:
    """What the given lemmas show."""

    lemmas: Ints  # their fingerprints
    unseen: float  # the share of them that the vocabulary lacks
    likeness: Floats  # by form: the log odds that it is a lemma


def inputs(lexicon: Lexicon, found: Candidates, taught: Taught) -> Features:
    """A column for each input, with an entry for each candidate."""
    words, word, form = found.words, found.word, lexicon.rows.form[found.row]
    seen, is_given = words.form != NONE, np.isin(words.print, taught.lemmas)
    itself = words.form[word] == form
    likeness = np.where(seen, taught.likeness[words.form], UNLIKE)
    attested = np.where(seen, 1, taught.unseen)
    kept, alternation = _alternations(lexicon, found, itself)

    # A rule of thumb makes a first choice. Each form then hears what the others have chosen.
    merit = np.sqrt(words.vote + UNVOTED) * np.minimum(words.frequency, 1) ** AS_LEMMA * attested
    merit *= (expit(likeness) + UNVOTED) * np.where(is_given, IF_GIVEN, 1)
    merit *= 1 + words.is_base * EVEN_LEMMAS / (len(taught.lemmas) + 1)
    share = _shares(found.row, merit[word] * (found.vote + UNVOTED))
    say = ((words.lexeme + EQUAL_RANKS) ** -0.5)[word]
    habit = (np.bincount(alternation, share * say) / np.bincount(alternation, say))[alternation]
    share = _shares(found.row, share * (habit + UNVOTED))
    voice = lexicon.weight**AS_VOTER
    pooled = np.bincount(word, share * voice[found.row], len(seen)).astype(np.float32)
    pooled /= np.bincount(lexicon.rows.lexeme, voice)[words.lexeme]
    stays = np.full(len(lexicon.vocabulary.forms), 0.5)
    stays[form[itself]] = share[itself]
    same, _ = number(words.print)
    support = np.bincount(same[word], np.sqrt(found.vote) * ~itself, len(same))[same]

    counts = lexicon.vocabulary.counts
    rank = log(np.searchsorted(np.sort(-counts), -counts, "right") / len(counts))
    home = lexicon.rows.lexeme[run_starts(lexicon.rows.form)]

    def lead(values: Floats) -> Floats:
        """Against the best word of the lexeme."""
        return (
            values
            - group_max(words.lexeme, values, len(lexicon.paradigm_of), -np.inf)[words.lexeme]
        )

    of_word = {
        "likeness": likeness,  # how much its ending and its relatives are those of a lemma
        "likeness lead": lead(likeness),
        "lemma ending": log(found.stays[words.form] * seen + UNVOTED),  # lemmas end so
        "stays": log(stays[words.form] * seen + FLOOR),  # it chooses itself as its lemma
        "vote lead": lead(log(words.vote + FLOOR)),  # the lexeme's forms propose it
        "support lead": lead(log(support + 0.1)),  # the forms of any lexeme propose it
        "frequency lead": lead(log(words.frequency)),  # it is frequent
        "lexeme's share": log(pooled + FLOOR),  # the lexeme's forms choose it
        "attested": log(attested),  # the vocabulary has it, or lacks many given lemmas too
        "given": is_given,  # it is a given lemma
        "support": log(support + 0.1),  # how many forms propose it
        "word's rank": rank[words.form] * seen,  # by frequency
        "in lexeme": seen & (home[words.form] == words.lexeme),
        "forms": log(np.bincount(lexicon.rows.lexeme))[words.lexeme],  # that the lexeme has
    }
    return {name: column.astype(np.float16)[word] for name, column in of_word.items()} | {
        "share": log(share + FLOOR),  # this form chooses it
        "habit": log(habit + FLOOR),  # forms choose a word that differs from them in this way
        "vote": log(found.vote + FLOOR),  # forms that end like this one propose it
        "form's ending": log(found.stays[form] + UNVOTED),  # lemmas end as the form does
        "form's likeness": taught.likeness[form],
        "form's rank": rank[form],  # the most frequent words often do not inflect
        "score": lexicon.rows.score[found.row],  # the form belongs in its lexeme
        "itself": itself,  # it is the form
        "kept": log(kept + 1),  # how many first letters the two share
        "cut": np.minimum(lexicon.letters.lengths[form] - kept, 8),  # the form's other letters
        # how many lemmas were given
        "lemmas": np.broadcast_to(log(min(len(taught.lemmas), ENOUGH_LEMMAS) + 1), len(form)),
    }


def _shares(row: Ints, merit: Floats) -> Floats:
    return merit / np.bincount(row, merit)[row]


def _alternations(lexicon: Lexicon, found: Candidates, itself: Bools) -> tuple[Ints, Ints]:
    """By candidate: the first letters that form and word share, and a number for how they differ.

    `miasta`, `miasto` and `lata`, `lato` get one number. A form that keeps itself is known by its
    last three letters, and a word that the vocabulary lacks by its edit.
    """
    letters, words, form = lexicon.unmarked, found.words, lexicon.rows.form[found.row]
    seen = words.form != NONE
    cut = np.array([len(edit.back) for edit in words.edits])[words.edit] * ~seen
    spelled_by = np.where(seen, words.form, words.source)
    end = np.maximum(letters.lengths[spelled_by] - cut, 0)[found.word]
    other, length = spelled_by[found.word], letters.lengths[form]
    kept = np.minimum(letters.common_prefix(form, other), end)
    old = letters.piece(form, np.where(itself, np.maximum(length - 3, 0), kept), length)
    new = letters.piece(other, kept, end) + (words.edit * ~seen)[found.word] - itself
    return kept, number(31 * old + new)[0]

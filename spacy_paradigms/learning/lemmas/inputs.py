"""What the lemma networks are shown of each form and candidate."""

import numpy as np

from ...core.arrays import NONE, Floats, Ints, group_max, group_mean, number, run_starts
from ...core.lexicon import Lexicon
from ..network import Features, expit, log, logit
from .alternations import alternations, precedents
from .candidates import AS_LEMMA, AS_VOTER, UNVOTED, Candidates, word_prints
from .likeness import lemma_likeness

FLOOR = 1e-3  # added to a share before its logarithm is taken
UNLIKE = -3  # the likeness of a word that the vocabulary lacks
IF_GIVEN = 3  # how much likelier a word is for being a given lemma
EVEN_LEMMAS = 200  # with this many given, being the typical form still doubles a word's odds
ENOUGH_LEMMAS = 3000  # the networks have seen no more
EQUAL_RANKS = 100  # frequent lexemes know their lemmas best, and the first so many about alike
FEW = 0.03  # added to the say of a group of forms, so that the mean of a small one stays near 0


class Inputs:
    """A column for each input, with an entry for each candidate.

    Every form hears what the others have chosen: by a rule of thumb at `first`, and `after` that by
    the first network.
    """

    def __init__(self, lexicon: Lexicon, found: Candidates, teachers: Ints) -> None:
        self._lexicon, self.found = lexicon, found
        rows, words, word, form = lexicon.rows, found.words, found.word, found.form
        counts = np.maximum(lexicon.vocabulary.counts, 1)
        self._main = np.flatnonzero(run_starts(rows.form))  # by form: its first row
        self._say = (rows.lexeme + EQUAL_RANKS) ** -0.5
        self._same = number(words.print)[0][word]
        changes = alternations(lexicon, found)
        self._alternation = changes.number

        lemmas = word_prints(lexicon, [*lexicon.given_lemmas.values()])
        listed = lexicon.vocabulary.by_key.find(lemmas)
        self._is_lemma = np.isin(np.arange(len(counts)), listed)
        taught = np.union1d(rows.form[teachers], listed[listed != NONE])
        like = lemma_likeness(lexicon, taught, self._is_lemma[taught])
        seen, is_given = words.form != NONE, np.isin(words.print, lemmas)
        likeness = np.where(seen, like[words.form], UNLIKE)
        attested = np.where(seen, 1, (np.sum(listed == NONE) + 1) / (len(listed) + 2))

        merit = np.sqrt(words.vote + UNVOTED) * np.minimum(words.frequency, 1) ** AS_LEMMA
        merit *= attested * (expit(likeness) + UNVOTED) * np.where(is_given, IF_GIVEN, 1)
        merit *= 1 + words.is_base * EVEN_LEMMAS / (len(lemmas) + 1)
        share = self._shares(merit[word] * (found.vote + UNVOTED))
        self._rule_of_thumb = share * (self._usual(share) + UNVOTED)

        support = np.zeros(len(seen))
        support[word] = np.bincount(self._same, np.sqrt(found.vote) * ~found.itself)[self._same]
        rank = log(np.searchsorted(np.sort(-counts), -counts, "right") / len(counts))
        ratio = log(counts[form] / np.where(seen, counts[words.form], counts.min() / 2)[word])
        home, sizes = rows.lexeme[self._main][words.form], log(np.bincount(rows.lexeme))

        def lead(values: Floats) -> Floats:
            """Against the best word of the lexeme."""
            return values - group_max(words.lexeme, values, len(sizes), -np.inf)[words.lexeme]

        of_word = {
            "likeness": likeness,  # how much its ending and its relatives are those of a lemma
            "likeness lead": lead(likeness),
            "lemma ending": log(found.stays[words.form] * seen + UNVOTED),  # lemmas end so
            "vote lead": lead(log(words.vote + FLOOR)),  # the lexeme's forms propose it
            "backing": group_mean(word, found.vote > 0, len(seen)),  # all of them do
            "support": log(support + 0.1),  # the forms of any lexeme propose it
            "support lead": lead(log(support + 0.1)),
            "frequency lead": lead(log(words.frequency)),
            "seen": seen,
            "attested": log(attested),  # the vocabulary has it, or lacks many given lemmas too
            "given": is_given,  # it is a given lemma
            "base": words.is_base,  # it would be the base form if no lemma were given
            "word's rank": rank[words.form] * seen,  # by frequency
            "word's score": rows.score[self._main][words.form] * seen,
            "in lexeme": seen & (home == words.lexeme),
            "forms": sizes[words.lexeme],  # that the lexeme has
            "word's forms": sizes[home] * seen,
        }
        of_candidate = {
            "vote": log(found.vote + FLOOR),  # forms that end like this one propose it
            "form's ending": log(found.stays[form] + UNVOTED),  # lemmas end as the form does
            "form's likeness": like[form],
            "form's rank": rank[form],  # the most frequent words often do not inflect
            "capital": lexicon.vocabulary.has_capital[form],  # nor do many names
            "score": rows.score[found.row],  # the form belongs in its lexeme
            "itself": found.itself,  # the word is the form
            "ratio": ratio.clip(-6, 6),  # of the two's frequencies
            "surprise": (ratio - self._usual(ratio)).clip(-6, 6),  # for forms that differ so
            "kept": log(changes.kept + 1),  # how many first letters the two share
            "cut": np.minimum(lexicon.letters.lengths[form] - changes.kept, 8),  # the others
            "added": (lexicon.letters.lengths[words.form][word] - changes.kept).clip(0, 6)
            * seen[word],
            "lemmas": np.broadcast_to(log(min(len(lemmas), ENOUGH_LEMMAS) + 1), len(form)),
            **precedents(lexicon, found, changes, teachers[rows.given[teachers] != NONE]),
        }
        self._fixed = {name: column.astype(np.float16)[word] for name, column in of_word.items()}
        self._fixed |= {name: column.astype(np.float16) for name, column in of_candidate.items()}

    def first(self) -> Features:
        return self._fixed | self._heard(self._rule_of_thumb)

    def after(self, chance: Floats) -> Features:
        return self._fixed | self._heard(chance + FLOOR / 10) | {"chance": logit(chance)}

    def _heard(self, merit: Floats) -> dict[str, Floats]:
        lexicon, found, share = self._lexicon, self.found, self._shares(merit)
        rows, words, word = lexicon.rows, found.words, found.word
        seen, voice, cell = words.form != NONE, lexicon.weight**AS_VOTER, lexicon.cell + 1
        voice = voice / np.bincount(rows.lexeme, voice)[rows.lexeme]
        pooled = np.bincount(word, share * voice[found.row], len(seen))
        stays = self._is_lemma.astype(np.float32)
        stays[found.form[found.itself]] = share[found.itself]
        in_cell = _means(cell, stays[rows.form], self._say)[self._main]
        claim = share * ~found.itself
        return {
            "share": log(share + FLOOR),  # this form chooses it
            "lexeme's share": log(pooled + FLOOR)[word],  # the lexeme's forms do
            "claims": log(np.bincount(self._same, claim)[self._same] - claim + 0.1),  # others do
            "stays": log(stays[words.form] * seen + FLOOR)[word],  # it chooses itself
            "cell": log(in_cell[words.form] * seen + UNVOTED)[word],  # so do those in its cell
            "form's cell": log(in_cell + UNVOTED)[found.form],
            "habit": log(self._usual(share) + FLOOR),  # forms choose a word that differs so
        }

    def _shares(self, merit: Floats) -> Floats:
        return merit / np.bincount(self.found.row, merit)[self.found.row]

    def _usual(self, values: Floats) -> Floats:
        """The mean over the candidates with the same alternation."""
        return _means(self._alternation, values, self._say[self.found.row])


def _means(group: Ints, values: Floats, say: Floats) -> Floats:
    means = np.bincount(group, values * say) / (np.bincount(group, say) + FEW)
    return means.astype(np.float32)[group]

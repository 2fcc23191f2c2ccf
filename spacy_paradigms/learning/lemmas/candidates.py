"""The words that could be each lexeme's lemma, and what speaks for each of them."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import NONE, Floats, Ints, group_best, group_max, number, run_starts
from ...core.edits import Edit
from ...core.index import Index
from ...core.letters import Letters, joined
from ...core.lexicon import Lexicon
from ..network import Features, log
from .votes import Votes

AS_VOTER, AS_CANDIDATE = 0.4, 0.6  # the powers of a form's frequency that weigh it
LEAST_UNSEEN = 0.05  # the least vote for a word that the vocabulary lacks
FLOOR = 1e-3  # added to a share before its logarithm is taken


@dataclass(frozen=True)
class Candidates:
    """One entry for each lexeme and word that it could have as its lemma."""

    row: Ints  # of the lexeme; the edit makes the word of it
    edit: Ints
    edits: list[Edit]
    form: Ints  # NONE for a word that the vocabulary lacks
    word: Ints  # its fingerprint
    ballots: tuple[Ints, Ints, Floats]  # for each vote: the row, its candidate and the chance
    merit: Floats  # by rule of thumb: its votes and its frequency
    features: Features


def candidates(
    lexicon: Lexicon, votes: Votes, voters: Ints, lemmas: Ints, likeness: Floats
) -> Candidates:
    """Those that the voters propose, and the voters themselves. `lemmas` are fingerprints."""
    rows, counts = lexicon.rows, np.maximum(lexicon.vocabulary.counts, 1)
    row, edit, chance, form, exact, word = _proposals(lexicon, votes, voters)
    lexeme, top = rows.lexeme[row], lexicon.weight[lexicon.main_row]
    voice = (lexicon.weight / top[rows.lexeme]) ** AS_VOTER
    voice = voice[row] / np.bincount(rows.lexeme[voters], voice[voters])[lexeme]
    which, first = number(word + lexeme)
    vote, backing, accord = (
        np.bincount(which, voice * said) for said in (chance, chance > 0, log(chance / FLOOR + 1))
    )
    # A lemma is what many other forms point to, whichever lexemes they were put in.
    pointing = np.sqrt(chance) * (edit != 0)
    inside, support = np.bincount(which, pointing), np.bincount(form + 1, pointing)
    exact = np.bincount(which, exact) > 0
    ballots = row, which, chance
    strongest = group_best(which, chance * voice, len(first))
    row, edit, chance, form, word, lexeme = (
        column[strongest] for column in (row, edit, chance, form, word, lexeme)
    )

    seen, main = form != NONE, lexicon.main_row[lexeme]
    its_row = np.flatnonzero(run_starts(rows.form))[form]
    home = np.where(seen, rows.lexeme[its_row], lexeme)
    frequency = np.where(seen, counts[form], counts.min() / 2) / top[lexeme]
    unseen = ((lexicon.vocabulary.by_key.find(lemmas) == NONE).sum() + 1) / (len(lemmas) + 1)
    # One form is too little to make up a lemma from: it may be a word that does not inflect.
    made_up = unseen**2 * ~lexicon.alone[row]
    merit = vote * np.where(seen, np.minimum(frequency, 1) ** AS_CANDIDATE, made_up)
    support = np.where(seen, support[form + 1], inside)
    is_lemma, is_taught = np.isin(word, lemmas), np.bincount(rows.lexeme, rows.given != NONE) > 0
    sizes = [(len(e.front + e.back), len(e.new_front + e.new_back)) for e in votes.edits]
    cut, added = np.array(sizes, np.int16)[edit].T
    itself, length = votes.for_itself(), lexicon.letters.lengths[rows.form]

    features = {
        "vote": log(vote + FLOOR),
        "support": log(support + 0.1),
        "ending": log(itself[its_row] * seen + 0.01),
        "likeness": np.where(seen, likeness[form], -3).astype(np.float32),
    }
    for name, values in list(features.items()):
        features[f"{name} lead"] = values - group_max(lexeme, values, len(top), -99)[lexeme]
    # Lexemes that inflect alike have their lemma in the same place. Frequent ones know best.
    own, say = seen & (home == lexeme), 1 / np.sqrt(lexeme + 100)
    for name, column in ("cell", lexicon.cell), ("affix", lexicon.affix):
        place = (column[its_row] + 1) * own
        for lead in "vote lead", "likeness lead":
            pooled = (
                np.bincount(place, say * features[lead])[place] / np.bincount(place, say)[place]
            )
            features[f"{name} {lead}"] = pooled * (place > 0)
    return Candidates(
        row,
        edit,
        votes.edits,
        form,
        word,
        ballots,
        merit,
        features
        | {
            "best vote": log(chance + FLOOR),
            "backing": backing,
            "accord": accord,
            "share": log(merit / (np.bincount(lexeme, merit)[lexeme] + 1e-9) + FLOOR),
            "seen": seen,
            "own": own,
            "main": form == rows.form[main],
            "exact": exact,
            "frequency": log(frequency),
            "outside support": log(np.maximum(support - inside, 0) + 0.1),
            "main ending": log(itself[main] + 0.01),
            "main likeness": likeness[rows.form[main]],
            "given": is_lemma,
            "given otherwise": is_taught[home] & ~is_lemma,
            "rank": log(lexeme + 10),
            "room": log(top[lexeme] / counts.min()),
            "size": log(np.bincount(rows.lexeme)[lexeme]),
            "kept": log(np.maximum(length[row] - cut, 1)),
            "cut": cut,
            "added": added,
            "growth": (length[row] - cut + added - length[main]).clip(-5, 5),
            "unseen": np.full(len(row), log(unseen)),
        },
    )


def _proposals(lexicon: Lexicon, votes: Votes, voters: Ints) -> tuple[np.ndarray, ...]:
    """Votes: row, edit, chance, form or NONE, whether its marks are as proposed, fingerprint.

    A vote also goes to the most frequent word that differs from its own only by marks.
    """
    row, edit, chance = votes.of(voters)
    mute = voters[votes.for_itself()[voters] == 0]
    row, edit, chance = np.append(row, mute), np.append(edit, 0 * mute), np.append(chance, 0 * mute)
    source, forms = lexicon.rows.form[row], np.argsort(-lexicon.vocabulary.counts, kind="stable")
    ends = Letters.of([end for its in votes.edits for end in its[:4]])
    prints = _edited(lexicon.letters, source, ends, edit)
    exact = lexicon.vocabulary.by_key.find(prints)
    by_outline = Index.of(lexicon.unmarked.piece(forms, 0, lexicon.letters.lengths[forms]), forms)
    outline = _edited(lexicon.unmarked, source, ends.unmarked(), edit)
    loose = by_outline.find(outline)
    plain = np.flatnonzero((exact != NONE) | ((loose == NONE) & (chance >= LEAST_UNSEEN)))
    other = np.flatnonzero(loose != exact)
    vote, form = np.append(plain, other), np.append(exact[plain], loose[other])
    word = np.where(
        form == NONE, outline[vote], lexicon.letters.piece(form, 0, lexicon.letters.lengths[form])
    )
    return row[vote], edit[vote], chance[vote], form, np.arange(len(vote)) < len(plain), word


def _edited(letters: Letters, form: Ints, ends: Letters, edit: Ints) -> Ints:
    """The fingerprints of these forms with their ends replaced. Each edit has four `ends`."""
    prints = ends.piece(np.arange(len(ends.lengths)), 0, ends.lengths).reshape(-1, 4).T
    front, new_front, back, _ = ends.lengths.reshape(-1, 4).T
    start = front[edit]
    end = np.maximum(letters.lengths[form] - back[edit], start)
    rest = joined(letters.piece(form, start, end), end - start, prints[3][edit])
    return joined(prints[1][edit], new_front[edit], rest)

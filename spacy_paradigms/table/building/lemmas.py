"""Learning from given lemmas which form of each lexeme a dictionary would list.

Each frequent form of a lexeme votes for the lemmas that forms ending like it have. A candidate
gains by being a frequent word of the vocabulary.
"""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from ...arrays import group_best, number, run_starts
from ...letters import Letters
from ...records import NONE, Bools, Floats, Ints
from ...words import key
from ..edits import Edit
from ..spelling import edited
from .base_forms import SHORTEST_STEM, BaseForms
from .draft import Draft
from .examples import examples_of

TEACHERS, VOTERS = 30, 6  # the most forms of one lexeme that teach, and that vote
ENOUGH_LEMMAS = 20  # fewer teach only their own paradigms
MOST_TEACHERS = 20_000
UNSTATED = 0.3  # the weight of a teacher that was only grouped with a stated form
LONGEST_ENDING = 6
DOUBT = 2  # how many teachers the shorter ending counts as
LEAST_VOTE = 0.03
AS_VOTER, AS_CANDIDATE = 0.4, 0.6  # the powers of a form's frequency that weigh it


def given_lemmas(draft: Draft) -> dict[int, str]:
    """The lemma of each lexeme that has one."""
    rows, given = draft.rows.take(draft.rows.given != NONE), draft.vocabulary.given
    pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
    return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}


def dictionary_forms(
    draft: Draft, typical: BaseForms, lemmas: dict[int, str], silent: Bools
) -> BaseForms:
    """The given lemmas, and the likeliest one for each other lexeme. `silent` rows have no vote."""
    bases = BaseForms(typical.spelling.copy(), typical.prefix.copy())
    taught = np.array(list(lemmas))
    for lexeme, stem in zip(lemmas, draft.stems(draft.main_row[taught]), strict=True):
        bases.spelling[lexeme] = lemma = lemmas[lexeme]
        bases.prefix[lexeme] = max(lemma.lower().find(stem.lower()), 0)
    is_taught = np.isin(draft.rows.lexeme, taught)
    if len(lemmas) < ENOUGH_LEMMAS:
        silent = silent | ~np.isin(draft.paradigm, draft.paradigm[is_taught]) | draft.alone
    voters = _most_frequent(draft, ~is_taught & ~silent, VOTERS)
    if not len(voters):
        return bases
    teachers = _most_frequent(draft, is_taught, TEACHERS)[:MOST_TEACHERS]
    row, edits, votes = _Teachers(draft, teachers, bases).votes(voters)
    _, found = _look_up(
        draft, [key(lemma, draft.vocabulary.lang).replace("\0", "") for lemma in lemmas.values()]
    )
    chosen, form = _elect(draft, row, edits, votes, ((found == NONE).sum() + 1) / (len(found) + 1))
    for vote, its_row, attested in zip(
        chosen.tolist(), row[chosen].tolist(), form.tolist(), strict=True
    ):
        lexeme, edit = draft.rows.lexeme[its_row], edits[vote]
        source = draft.spellings[draft.rows.form[its_row]]
        bases.spelling[lexeme] = (
            edited(source, edit) if attested == NONE else draft.spellings[attested]
        )
        bases.prefix[lexeme] = draft.rows.start[its_row] + len(edit.new_front) - len(edit.front)
    return bases


def _most_frequent(draft: Draft, wanted: Bools, most: int) -> Ints:
    """Each lexeme's most frequent wanted rows that have a stem."""
    rows = draft.by_frequency[(wanted & ~draft.rows.irregular)[draft.by_frequency]]
    place = np.arange(len(rows))
    return rows[place - np.maximum.accumulate(place * run_starts(draft.rows.lexeme[rows])) < most]


class _Teachers:
    """What the forms with a known lemma say about each ending."""

    def __init__(self, draft: Draft, rows: Ints, bases: BaseForms) -> None:
        self._draft = draft
        self._seen: dict[tuple[str, str], dict[Edit, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        examples = examples_of(draft, rows, bases)
        for row, number_of_edit in zip(rows, examples.edit, strict=True):
            form, edit = (
                draft.vocabulary.forms[draft.rows.form[row]],
                examples.edits[number_of_edit],
            )
            is_stated = draft.rows.given[row] != NONE
            if is_stated or len(form) - len(edit.back) >= SHORTEST_STEM >= len(edit.new_back):
                for length in range(len(edit.back), min(len(form), LONGEST_ENDING) + 1):
                    ending = form[: draft.rows.start[row]], form[len(form) - length :]
                    self._seen[ending][edit] += 1 if is_stated else UNSTATED

    def votes(self, rows: Ints) -> tuple[Ints, list[Edit], Floats]:
        """For each vote of these rows: the row, the edit that makes the lemma, and its chance."""

        @cache
        def chances(prefix: str, ending: str) -> list[tuple[Edit, float]]:
            shorter = chances(prefix, ending[1:]) if ending else []
            if not (seen := self._seen.get((prefix, ending))):
                return shorter
            weights = Counter({edit: DOUBT * chance for edit, chance in shorter})
            weights.update(seen)
            total = sum(seen.values()) + DOUBT
            return [
                (e, weight / total) for e, weight in weights.items() if weight >= LEAST_VOTE * total
            ]

        forms, voters = self._draft.vocabulary.forms, self._draft.rows.take(rows)
        words = zip(
            map(forms.__getitem__, voters.form.tolist()), voters.start.tolist(), strict=True
        )
        found = [
            chances(word[:start], word[start + 2 :][-LONGEST_ENDING:]) for word, start in words
        ]
        edits = [edit for its in found for edit, _ in its]
        votes = np.array([chance for its in found for _, chance in its])
        return rows.repeat([*map(len, found)]), edits, votes


def _look_up(draft: Draft, keys: list[str]) -> tuple[Ints, Ints]:
    """Each key's fingerprint, and its form or NONE."""
    letters = Letters.of(keys)
    prints = letters.piece(np.arange(len(keys)), 0, letters.lengths[: len(keys)])
    return prints, draft.by_key.find(prints)


def _elect(
    draft: Draft, row: Ints, edits: list[Edit], votes: Floats, unseen: float
) -> tuple[Ints, Ints]:
    """For each lexeme with votes: a vote for its winner, and the form that spells it, or NONE.

    `unseen` is the share of the given lemmas that the vocabulary lacks.
    """
    words = map(draft.vocabulary.forms.__getitem__, draft.rows.form[row].tolist())
    prints, form = _look_up(draft, list(map(Edit.apply, edits, words)))
    lexeme = draft.rows.lexeme[row]
    top = draft.weight[draft.main_row][lexeme]
    frequency = np.minimum(np.maximum(draft.vocabulary.counts[form], 1) / top, 1)
    # One form is too little to make up a lemma from: it may be a word that does not inflect.
    merit = np.where(form != NONE, frequency**AS_CANDIDATE, unseen**2 * ~draft.alone[row])
    candidate, _ = number(prints + lexeme)
    merit *= np.bincount(candidate, votes * (draft.weight[row] / top) ** AS_VOTER)[candidate]
    best = group_best(lexeme, merit, len(draft.paradigm_of))
    best = best[best != NONE]
    best = best[merit[best] > 0]
    return best, form[best]

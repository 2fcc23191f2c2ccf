"""Learning what each ending says about a word, from the forms that are already analysed."""

from collections.abc import Iterator

import numpy as np

from ...core.arrays import NONE, Floats, Ints, group_best, joint, number, run_starts
from ...core.letters import Letters
from ...core.lexicon import GuessColumns
from ...core.tails import BITS, RARE, Alphabet, Endings
from ...table.columns import thousandths
from ...table.guessing import beginning_of
from .examples import Examples

SHORTEST_STEM = 3  # unless most stems are shorter
DISCOUNT = 0.5  # taken off the count of each edit at an ending, and left to the shorter ending
DOUBT = 1.5  # left to the shorter ending besides
UNKNOWN = 0.5  # the probability that a word with no known ending is a base form
CAUTION = 1.4  # a power on scores: unseen words are less regular than known ones
STEP = 0.04  # scores are rounded to this, so that many endings share a guess


def learn_endings(letters: Letters, examples: Examples, beginnings: list[str]) -> GuessColumns:
    """Find the likeliest analysis for each ending, trusting an ending as far as it has examples."""
    alphabet, form, edit = Alphabet.of(letters), examples.form, examples.edit
    fronts, backs = np.array([(len(e.front), len(e.back)) for e in examples.edits]).T
    front, back = (
        np.maximum(examples.prefix, fronts[edit]),
        np.maximum(examples.suffix, backs[edit]),
    )
    affixes = examples.prefix + examples.suffix
    stems = (letters.lengths[form] - affixes)[examples.paradigm != NONE]
    shortest_stem = min(SHORTEST_STEM, int(np.median(stems))) if len(stems) else SHORTEST_STEM

    # An example teaches only if its tail holds all the letters that its analysis names.
    beginning, digits = beginning_of(beginnings, letters, form), alphabet.digits(letters, form)
    legible = np.logical_and.accumulate(digits > RARE).sum(axis=0)
    tails = alphabet.spans[1:] @ digits | beginning << BITS
    rows = np.flatnonzero(
        (front <= np.array([*map(len, beginnings)])[beginning]) & (back <= legible)
    )
    rows = rows[np.argsort(tails[rows], kind="stable")]
    reading, _ = number(joint(examples.paradigm + 1, examples.prefix << 8 | examples.suffix))
    answer, example = number(joint(edit, reading))

    levels = _levels(alphabet, tails[rows], legible[rows], back[rows], answer[rows], edit[example])
    endings, lengths, chosen, steps = map(np.concatenate, zip(*levels, strict=True))
    values, first = number(joint(chosen, steps))
    row = example[chosen[first]]
    used, edit = np.unique(np.append(edit[row], 0), return_inverse=True)

    def column(of_example: Ints, last: int = 0, dtype: type = np.int8) -> Ints:
        return np.append(of_example[row], last).astype(dtype)

    return GuessColumns(
        alphabet=alphabet,
        beginnings=beginnings,
        by_ending=Endings.of(alphabet, endings, lengths, values),
        shortest_stem=shortest_stem,
        edits=[list(examples.edits[i]) for i in used.tolist()],
        prefix=column(examples.prefix),
        suffix=column(examples.suffix),
        shortest=column(np.maximum(affixes + shortest_stem, front + back + 1)),
        edit=edit.astype(np.int32),
        paradigm=column(examples.paradigm, NONE, np.int32),
        score=thousandths(np.append(((steps[first] + 0.5) * STEP) ** CAUTION, UNKNOWN)),
    )


def _levels(
    alphabet: Alphabet, tails: Ints, legible: Ints, back: Ints, answer: Ints, edit_of: Ints
) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """By length, the endings that say something new: tail, length, answer, and score in steps.

    An answer is an edit with a split and a paradigm. Edits compete first, since many paradigms
    make their base form alike. The examples come sorted by tail.
    """
    belief: Floats = np.where(edit_of[answer] == 0, UNKNOWN, 0.0)  # in each example's own edit
    leader, lead = np.full(len(tails), NONE), np.full(len(tails), 0.0)  # at its ending so far
    for length in range(alphabet.depth + 1):
        endings = alphabet.ending(tails, length)
        starts = run_starts(endings)
        ending, first = np.cumsum(starts) - 1, np.flatnonzero(starts)
        # Words that share the letter before as well often share a root, so each counts for less.
        kin = np.cumsum(run_starts(alphabet.ending(tails, min(length + 1, alphabet.depth)))) - 1
        voting = (back <= length) / np.sqrt(np.bincount(kin))[kin]

        pair, of_pair = number(joint(ending, answer))
        pair_ending, pair_answer = ending[of_pair], answer[of_pair]
        pair_votes = np.bincount(pair, voting)
        opens = run_starts(joint(pair_ending, edit_of[pair_answer]))
        choice = np.cumsum(opens) - 1
        votes = np.bincount(choice, pair_votes)
        voters = np.bincount(pair_ending, pair_votes) + DOUBT
        left = (DOUBT + np.bincount(pair_ending[opens], np.minimum(votes, DISCOUNT))) / voters
        own = np.maximum(votes - DISCOUNT, 0)[choice] / voters[pair_ending]
        pair_belief = own + left[pair_ending] * belief[of_pair]

        best = group_best(
            pair_ending, (pair_belief + 1e-12 * pair_votes) * (pair_votes > 0), len(first)
        )
        inherited = left * lead[first]
        wins = (pair_votes[best] > 0) & (pair_belief[best] >= inherited) & (endings[first] != 0)
        new_leader = np.where(wins, pair_answer[best], leader[first])
        new_lead = np.where(wins, pair_belief[best], inherited)
        steps, old_steps = (np.minimum(p, 1 - STEP / 2) // STEP for p in (new_lead, lead[first]))
        new = (new_leader != NONE) & ((new_leader != leader[first]) | (steps != old_steps))
        yield (
            endings[first[new]],
            np.full(new.sum(), length),
            new_leader[new],
            steps[new].astype(int),
        )

        # A lone example that agrees with its ending has no more to teach.
        settled = (
            (np.bincount(ending) == 1) & (edit_of[new_leader] == edit_of[answer[first]]) & wins
        )
        on = np.flatnonzero(~settled[ending] & (legible > length))
        belief, leader, lead = pair_belief[pair[on]], new_leader[ending[on]], new_lead[ending[on]]
        tails, legible, back, answer = tails[on], legible[on], back[on], answer[on]

"""Keeping, for each ending, the likeliest analysis of the words that end so."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...core.arrays import NONE, Ints, group_best, joint, number
from ...core.letters import Letters
from ...core.lexicon import GuessColumns
from ...core.tails import Alphabet, Endings
from ...table.columns import thousandths
from .backoff import UNKNOWN, Level, levels
from .examples import Examples

SHORTEST_STEM = 3  # unless most stems are shorter
CAUTION = 1.4  # a power on scores: unseen words are less regular than known ones
STEP = 0.04  # chances are rounded to this, so that many endings share a guess


def learn_endings(letters: Letters, examples: Examples, beginnings: list[str]) -> GuessColumns:
    """The guesses. Each copies an example: `-ies` may say "split, edit and class as `cities`"."""
    alphabet, affixes = Alphabet.of(letters), examples.prefix + examples.suffix
    stems = (letters.lengths[examples.form] - affixes)[examples.paradigm != NONE]
    shortest_stem = min(SHORTEST_STEM, int(np.median(stems))) if len(stems) else SHORTEST_STEM

    found = _best_examples(
        levels(letters, examples, alphabet, beginnings, np.ones(len(affixes))), examples
    )
    tails, lengths, example, steps = map(np.concatenate, zip(*found, strict=True))
    guess, first = number(joint(example, steps))
    example, chance = example[first], (steps[first] + 0.5) * STEP

    def column(of_example: Ints, last: int = 0, dtype: type = np.int8) -> Ints:
        return np.append(of_example[example], [last]).astype(dtype)

    used, edit = np.unique(column(examples.edit, 0, np.int32), return_inverse=True)
    return GuessColumns(
        alphabet=alphabet,
        beginnings=beginnings,
        by_ending=Endings.of(alphabet, tails, lengths, guess),
        shortest_stem=shortest_stem,
        edits=[list(examples.edits[i]) for i in used.tolist()],
        prefix=column(examples.prefix),
        suffix=column(examples.suffix),
        shortest=column(np.maximum(affixes + shortest_stem, examples.front + examples.back + 1)),
        edit=edit.astype(np.int32),
        paradigm=column(examples.paradigm, NONE, np.int32),
        score=thousandths(np.append(chance**CAUTION, [UNKNOWN])),
    )


def _best_examples(by_length: Iterable[Level], examples: Examples) -> Iterator[tuple[Ints, ...]]:
    """The endings that say something new: tail, length, example, and its chance in steps.

    Edits compete first, since many paradigms make their base form alike. The likeliest edit then
    takes its commonest split and paradigm at this ending, or else at the shorter one.
    """
    reading, _ = number(joint(examples.paradigm + 1, examples.prefix << 8 | examples.suffix))
    analysis, example_of = number(joint(examples.edit, reading))
    best, steps = np.array([NONE]), np.array([0])
    for level in by_length:
        endings, chances = len(level.tail), level.chances.tocoo()
        likeliest = group_best(chances.row, chances.data, endings)
        edit, chance = (np.append(of, [0])[likeliest] for of in (chances.col, chances.data))
        votes = level.vote * (examples.edit[level.example] == edit[level.ending])
        pair, _ = number(joint(level.ending, analysis[level.example]))
        votes = np.bincount(pair, votes)[pair]
        commonest = group_best(level.ending, votes, endings)

        inherited, old_steps = best[level.shorter], steps[level.shorter]
        has_own = (votes[commonest] > 0) & (level.tail != 0)
        best = np.where(has_own, example_of[analysis[level.example[commonest]]], inherited)
        steps = (np.minimum(chance, 1 - STEP / 2) // STEP).astype(int)
        new = (best != NONE) & ((best != inherited) | (steps != old_steps))
        yield level.tail[new], np.full(new.sum(), level.length), best[new], steps[new]

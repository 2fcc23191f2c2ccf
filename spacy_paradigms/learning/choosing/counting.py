"""Counting which rules go with each clue, and the facts that `candidates` asks about."""

import numpy as np

from ...core.arrays import NONE, Bools, Ints, joint, number, offsets, place_in_run, ranges
from ...core.index import Index
from ...table.choosing.counts import (
    EXACT_LEMMA,
    LOST_ENDING,
    Counts,
    ending_facts,
    lemma_facts,
    word_facts,
)
from ...table.choosing.relatives import LONGEST, SHORTEST
from ...table.choosing.rules import Casing
from ...table.choosing.spellings import BY_BEGINNING, BY_ENDING, marked
from .text import Text

RULES_KEPT = 1000, 1000, 32, 12, 12  # by chain: the commonest rules of a clue
NOVELTY = 3  # each distinct rule of a clue leaves this many counts to less telling clues


def counted(text: Text, tokens: Bools) -> Counts:
    """The counts of these tokens. A word's own clues count tokens, and its ends count words."""
    words, rules = text.all_spellings, text.rules
    pair, first = number(joint(text.word[tokens], text.rule[tokens]))
    word, rule, times = text.word[tokens][first], text.rule[tokens][first], np.bincount(pair)
    front, _, back, _ = rules.lengths[:, rule]

    stems = _stems(text, word, rule, text.lemma[tokens][first])

    entries = []
    for chain, (clues, most) in enumerate(zip(words.chains, RULES_KEPT, strict=True)):
        which, place = np.nonzero(clues[word])
        # A rule goes with a clue only if the clue holds the end that the rule changes.
        held = front[which] <= place + 1 if chain == BY_BEGINNING else back[which] <= place
        shown = held | (chain < BY_ENDING)
        weight = times[which] if chain < BY_ENDING else np.ones(len(which))
        entries.append((clues[word[which], place], rule[which], weight, shown, 0 * which + most))
    prints, its_rule, weight, shown, room = map(np.concatenate, zip(*entries, strict=True))
    clue, example = number(prints)
    entry, first = number(joint(clue, its_rule))
    clue, count = clue[first], np.bincount(entry, weight)
    left = NOVELTY * np.bincount(clue)
    total = np.bincount(clue, count) + left
    share = count / total[clue]
    order = np.flatnonzero(shown[first])
    order = order[np.argsort(clue[order] - share[order], kind="stable")]
    order = order[place_in_run(clue[order]) < room[first[order]]]

    unmarked = words.unmarked
    facts = word_facts(words, rules, word, rule)
    weights = [times] * len(facts)
    has_lemma = rules.casing[rule] != Casing.NO_LEMMA
    word, rule = word[has_lemma], rule[has_lemma]
    of_lemma = lemma_facts(unmarked, rules, word, rule)
    once = number(of_lemma[2])[1]
    exact = marked(rules.lemmas(rule, words.letters, word, marks=True), EXACT_LEMMA)
    length = words.letters.lengths[word]
    lost = marked(
        words.letters.piece(word, (length - back[has_lemma]).clip(0), length), LOST_ENDING
    )
    others = [*of_lemma, exact, lost, *ending_facts(unmarked, rules, word[once], rule[once])]
    every = np.concatenate(facts + others)
    fact, one = number(every)
    amount = np.concatenate([*weights, np.ones(sum(map(len, others)))])
    return Counts(
        Index.of(prints[example]),
        offsets(np.bincount(clue[order], minlength=len(total))),
        np.append(left / total, [1]).astype(np.float16),
        its_rule[first[order]].astype(np.int32),
        share[order].astype(np.float32),
        Index.of(every[one], np.bincount(fact, amount)),
        stems,
    )


def _stems(text: Text, word: Ints, rule: Ints, lemma: Ints) -> Index:
    """The beginnings of each lemma and of its forms, from a little before they part.

    Of the lemmas with one beginning, that with the fewest further letters wins, then the commonest.
    """
    front, new_front, back, _ = text.rules.lengths[:, rule]
    plain = (lemma != NONE) & (front + new_front == 0)
    word, lemma, back = word[plain], lemma[plain], back[plain]
    words, lemmas, found = text.all_spellings.unmarked, text.lemmas.unmarked, []
    for letters, form, cut in (words, word, back + 1), (lemmas, lemma, 2):
        length = letters.lengths[form]
        shortest = np.maximum(length - cut, SHORTEST)
        which, size = ranges(shortest, (np.minimum(length, LONGEST) + 1 - shortest).clip(0))
        found.append((letters.piece(form[which], 0, size), lemma[which], size))
    prints, its, size = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-np.bincount(lemma)[its], (lemmas.lengths[its] - size).clip(0)))
    return Index.of(prints[order], its[order])

"""What is counted in annotated sentences. A fact is known by a fingerprint."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.index import Index
from ...core.letters import Letters
from .rules import Casing, Rules
from .spellings import Spellings, marked

LEMMA_ENDINGS = 1, 2, 3, 4, 6  # letters

# What a fact is about. Those that `*_facts` list are numbered on from the first three.
WORD, LEMMA, LEMMA_ENDING, EXACT_LEMMA, LOST_ENDING = 0, 10, 20, 30, 31


@dataclass(frozen=True)
class Counts:
    """For each clue, a run of the rules that go with it. And how often each fact was seen."""

    clues: Index  # gives the run
    bounds: Ints
    rest: Floats  # by run: the share that is left to the next less telling clue
    rule: Ints
    share: Floats
    facts: Index
    stems: Index  # by a beginning without its marks: the known lemma that it suggests most

    def of(self, facts: Ints) -> Ints:
        return np.maximum(self.facts.find(facts), 0)

    def about(self, kind: int, prints: Ints) -> Ints:
        """The plain count of each word, lemma or ending."""
        return self.of(marked(prints, kind))


def word_facts(words: Spellings, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each token: its word, and that with its rule, edit or tag."""
    whole, tag = words.whole[word], rules.tag[rule]
    details: tuple = 0, rule, rules.change[rule], tag, rules.pos[tag]
    return [marked(whole, kind, detail) for kind, detail in enumerate(details, WORD)]


def lemma_facts(unmarked: Letters, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each distinct word and rule: its lemma, and that with its tag or case."""
    lemma, tag = rules.lemmas(rule, unmarked, word), rules.tag[rule]
    details: tuple = 0, rules.pos[tag], rules.kind[tag], tag, rules.casing[rule] == Casing.SMALL
    return [marked(lemma, kind, detail) for kind, detail in enumerate(details, LEMMA)]


def ending_facts(unmarked: Letters, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each distinct lemma: its kind, and that with its last letters."""
    kind = rules.kind[rules.tag[rule]]
    endings = [rules.lemmas(rule, unmarked, word, last=last) for last in LEMMA_ENDINGS]
    return [
        marked(ending, n, kind) for n, ending in enumerate([0 * endings[0], *endings], LEMMA_ENDING)
    ]

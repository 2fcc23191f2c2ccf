"""The rules that may hold for a word, and what the annotated sentences' counts say of each.

An unseen `ponies` gets the rules of the words that end in `-onies`, `-nies`, `-ies` and so on.
Of those, `-ies` to `-y` gains if `pony` is a known lemma, the more so if it is a known noun.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Floats, Ints, group_max, joint, number, place_in_run, ranges
from ...core.index import Index
from ...core.letters import Letters
from .rules import Casing, Rules
from .spellings import Shape, Spellings, marked

MOST, MOST_LEMMAS = 12, 8  # a word keeps its best candidates, and the best for its best lemmas
FAMILIAR = 8  # a word that was annotated this often gets no further candidates
IF_KNOWN = 30  # how much likelier a rule is to be kept if it gives a known lemma
OTHER_CHAINS = 0.2  # the say in that of its shape and its beginning, against its ending
FLOOR = 1e-4  # added to a chance before its logarithm is taken
LEMMA_ENDINGS = 1, 2, 3, 4, 6  # letters


@dataclass(frozen=True)
class Counts:
    """For each clue, a run of the rules that go with it. And how often each fact was seen."""

    clues: Index  # gives the run
    bounds: Ints
    rest: Floats  # by run: the share that is left to the next less telling clue
    rule: Ints
    share: Floats
    facts: Index

    def of(self, facts: Ints) -> Ints:
        return np.maximum(self.facts.find(facts), 0)

    def arrays(self) -> dict[str, np.ndarray]:
        indexes = {
            f"{name}.{part}": its
            for name in ("clues", "facts")
            for part, its in (
                ("prints", vars(self)[name].prints),
                ("values", vars(self)[name].values),
            )
        }
        return indexes | {name: vars(self)[name] for name in ("bounds", "rest", "rule", "share")}

    @classmethod
    def of_arrays(cls, arrays: dict[str, np.ndarray]) -> "Counts":
        clues, facts = (
            Index(arrays[f"{n}.prints"], arrays[f"{n}.values"]) for n in ("clues", "facts")
        )
        return cls(clues, arrays["bounds"], arrays["rest"], arrays["rule"], arrays["share"], facts)


class Candidates(NamedTuple):
    """Ordered by word. Every word has one at least."""

    word: Ints
    rule: Ints
    stated: Ints  # how often the word was annotated so
    inputs: Floats  # (candidates, inputs) for the network


def word_facts(words: Spellings, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each token: its word, and that with its rule, edit or tag."""
    whole, tag = words.whole[word], rules.tag[rule]
    details: tuple = 0, rule, rules.change[rule], tag, rules.pos[tag]
    return [marked(whole, kind, detail) for kind, detail in enumerate(details)]


def lemma_facts(unmarked: Letters, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each distinct word and rule: its lemma, and that with its tag or case."""
    lemma, tag = rules.lemmas(rule, unmarked, word), rules.tag[rule]
    details: tuple = 0, rules.pos[tag], rules.kind[tag], tag, rules.casing[rule] == Casing.SMALL
    return [marked(lemma, kind, detail) for kind, detail in enumerate(details, 10)]


def ending_facts(unmarked: Letters, rules: Rules, word: Ints, rule: Ints) -> list[Ints]:
    """What is counted for each distinct lemma: its kind, and that with its last letters."""
    kind = rules.kind[rules.tag[rule]]
    endings = [rules.lemmas(rule, unmarked, word, last=last) for last in LEMMA_ENDINGS]
    return [marked(ending, n, kind) for n, ending in enumerate([0 * endings[0], *endings], 20)]


def raw_frequency(forms: Index, frequency: Ints, annotated: Counts, prints: Ints) -> Floats:
    """The logarithm of how often these words occur outside the annotated sentences."""
    form = forms.find(prints)
    more = frequency[form] - annotated.of(marked(prints, 0, 0))
    return np.log1p(more.clip(0) * (form != NONE))


def candidates(
    words: Spellings, rules: Rules, counts: Counts, raw: Callable[[Ints], Floats]
) -> Candidates:
    """`raw` is `raw_frequency`, for the whole input."""
    unmarked, seen = words.letters.unmarked(), counts.of(marked(words.whole, 0, 0))
    word, rule, chances, depth, known_depth = _proposals(words, counts, seen)
    stated = chances[0] > 0
    fits = np.flatnonzero(rules.fit(rule, words.letters, word) | stated)
    lemma = rules.lemmas(rule[fits], unmarked, word[fits])
    merit = chances[2, fits] + OTHER_CHAINS * (chances[3, fits] + chances[4, fits])
    merit *= np.where(counts.of(marked(lemma, 10, 0)) > 0, IF_KNOWN, 1)
    order = np.argsort(100.0 * word[fits] - np.log(merit + 1e-9) - 30 * stated[fits], kind="stable")
    order, lemma = fits[order], lemma[order]
    keep = (place_in_run(word[order]) < MOST) | stated[order]
    best = np.sort(number(marked(lemma, word[order], rules.casing[rule[order]]))[1])
    keep[best[place_in_run(word[order[best]]) < MOST_LEMMAS]] = True
    kept = order[keep]
    # The first rule keeps a word as it is, and stands in where no other fits.
    bare = np.flatnonzero(np.bincount(word[kept], minlength=len(seen)) == 0)
    at = word[kept].searchsorted(bare)
    word, rule = np.insert(word[kept], at, bare), np.insert(rule[kept], at, 0)
    chances, depth = np.insert(chances[:, kept], at, 0, axis=1), np.insert(depth[kept], at, 0)

    def pooled(by: Ints) -> Floats:
        """The chance, by the word's ending, of all of its candidates that are alike in this."""
        same = number(joint(word, by))[0]
        return np.bincount(same, chances[2]).astype(np.float32)[same]

    of_word, of_lemma, of_ending = (
        np.log1p(counts.of(np.array(facts)), dtype=np.float32)
        for facts in (
            word_facts(words, rules, word, rule),
            lemma_facts(unmarked, rules, word, rule),
            ending_facts(unmarked, rules, word, rule),
        )
    )
    lemma, tag = rules.lemmas(rule, words.letters, word, marks=True), rules.tag[rule]
    front, _, back, new_back = rules.lengths[:, rule]
    is_new, shape, casing = seen[word] == 0, words.shape[word], rules.casing[rule]
    frequency = raw(lemma)
    inputs = [
        *np.log1p(np.array([*chances, pooled(rules.change[rule]), pooled(tag)]) / FLOOR) / 4,
        *of_word,
        *of_lemma,
        *(of_lemma[:3] > 0),
        *(of_ending / 2),
        is_new,
        np.log1p(counts.of(marked(lemma, 0, 0))) / 2,  # the lemma is an annotated word
        counts.of(marked(lemma, 30, 0)) > 0,  # it is a known lemma, marks and all
        frequency > 0,
        (frequency - raw(words.whole)[word]).clip(-4, 4) * (frequency > 0) / 4,
        depth / 4,
        (known_depth[word] - depth) / 4,
        np.minimum(words.letters.lengths[word] - front - back, 8) / 4,
        np.minimum(back, 8) / 4,
        front > 0,
        back + new_back == 0,
        casing == Casing.SMALL,
        casing == Casing.NO_LEMMA,
        *(rules.pos[tag] == np.arange(rules.pos.max() + 1)[:, None]),
        *(shape == its for its in list(Shape)[1:]),
    ]
    return Candidates(word, rule, chances[0] > 0, np.array(inputs, np.float32).T)


def _proposals(words: Spellings, counts: Counts, seen: Ints) -> tuple[np.ndarray, ...]:
    """Each word and rule that some clue links, and its chance by each chain: (chains, pairs).

    Then the longest ending that links them, and each word's longest known ending.
    """
    runs, weights = [], []
    for chain, clues in enumerate(words.chains):
        run = counts.clues.find(clues)
        if chain > 1:
            run[seen >= FAMILIAR] = NONE
        rest = np.where(run == NONE, 1, counts.rest[run])
        left = np.cumprod(rest[:, :0:-1], axis=1)[:, ::-1]  # by the more telling clues
        runs.append(run)
        weights.append(np.hstack([left, np.ones((len(run), 1))]))
    chain_of = np.repeat(np.arange(len(runs)), [run.shape[1] for run in runs])
    length_of = np.cumsum(chain_of == 2) * (chain_of == 2)
    run, weight = np.hstack(runs), np.hstack(weights)
    word, clue = np.nonzero(run != NONE)
    run, weight = run[word, clue], weight[word, clue]
    which, entry = ranges(counts.bounds[run], counts.bounds[run + 1] - counts.bounds[run])
    pair, first = number(word[which] << 24 | counts.rule[entry])
    places = (chain_of[clue] * len(first))[which] + pair
    chances = np.bincount(places, weight[which] * counts.share[entry], len(runs) * len(first))
    return (
        word[which[first]],
        counts.rule[entry[first]],
        chances.reshape(len(runs), -1),
        group_max(pair, length_of[clue][which], len(first)),
        group_max(word, length_of[clue], len(seen)),
    )

"""The rules that may hold for a word, and what the annotated sentences' counts say of each.

An unseen `ponies` gets the rules of the words that end in `-onies`, `-nies`, `-ies` and so on.
Of those, `-ies` to `-y` gains if `pony` is a known lemma, the more so if it is a known noun.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, group_max, joint, number, place_in_run, ranges
from ...core.index import Index
from .counts import EXACT_LEMMA, LEMMA, WORD, Counts, ending_facts, lemma_facts, word_facts
from .relatives import Lemmas, relative_inputs, relatives
from .rules import Casing, Rules
from .spellings import BY_BEGINNING, BY_ENDING, BY_SHAPED_ENDING, BY_WORD, Shape, Spellings, marked

MOST, MOST_LEMMAS = 12, 8  # a word keeps its best candidates, and the best for its best lemmas
FAMILIAR = 8  # a word that was annotated this often gets no further candidates
IF_KNOWN = 30  # how much likelier a rule is to be kept if it gives a known lemma
OTHER_CHAINS = 0.2  # the say in that of its shape and its beginning, against its ending
FLOOR = 1e-4  # added to a chance before its logarithm is taken


class Proposals(NamedTuple):
    """One entry for each word and rule, ordered by word."""

    word: Ints
    rule: Ints
    chances: Floats  # (entries, chains)
    depth: Ints  # of the longest ending that links the two
    deeper: Ints  # how much longer the word's longest known ending is


class Candidates(NamedTuple):
    """Ordered by word. Every word has one at least."""

    word: Ints
    rule: Ints  # past the last rule: a place among the known lemmas, which gives no tag
    lemma: Ints  # a fingerprint
    stated: Bools  # whether the word was annotated so
    inputs: Floats  # (candidates, inputs) for the network


def raw_frequency(forms: Index, frequency: Ints, annotated: Counts, prints: Ints) -> Floats:
    """The logarithm of how often these words occur outside the annotated sentences."""
    form = forms.find(prints)
    more = frequency[form] - annotated.about(WORD, prints)
    return np.log1p(more.clip(0) * (form != NONE))


def candidates(
    words: Spellings, rules: Rules, lemmas: Lemmas, counts: Counts, raw: Callable[[Ints], Floats]
) -> Candidates:
    """`raw` is `raw_frequency`, for the whole input."""
    seen = counts.about(WORD, words.whole)
    found = _best(_proposals(words, counts, seen), words, rules, counts)
    word, rule, chances, *_ = found
    lemma = rules.lemmas(rule, words.letters, word, marks=True)
    inputs = _inputs(found, lemma, words, rules, counts, raw)

    # A known lemma that a rule gives needs no second entry, unless the rule gets its marks wrong.
    asked = np.flatnonzero((seen == 0) & (words.shape < Shape.DIGITS))
    kin, known, shared = relatives(words, asked, counts)
    exact, loose = (
        its.piece(known, 0, its.lengths[known]) for its in (lemmas.letters, lemmas.unmarked)
    )
    new = Index.of(marked(lemma, word)).find(marked(exact, kin)) == NONE
    loose_lemma = rules.lemmas(rule, words.unmarked, word)
    alike = Index.of(marked(loose_lemma, word)).find(marked(loose, kin))
    more = [
        *relative_inputs(words, kin[new], shared[new], lemmas, known[new], counts),
        np.append(inputs[BY_ENDING], [-1])[alike[new]],
        *rules.is_pos(lemmas.tag[known[new]]),
    ]
    table = np.zeros((len(inputs) + len(more), len(word) + new.sum()), np.float32)
    for row, values in zip(table[:, : len(word)], inputs, strict=False):
        row[:] = values
    table[len(inputs) :, len(word) :] = more
    word = np.append(word, kin[new])
    order = np.argsort(word, kind="stable")
    return Candidates(
        word[order],
        np.append(rule, len(rules.rules) + known[new])[order],
        np.append(lemma, exact[new])[order],
        np.append(chances[:, BY_WORD] > 0, ~new[new])[order],
        table.take(order, axis=1).T,
    )


def _proposals(words: Spellings, counts: Counts, seen: Ints) -> Proposals:
    """Each word and rule that some clue links."""
    runs, weights = [], []
    for chain, clues in enumerate(words.chains):
        run = counts.clues.find(clues)
        if chain >= BY_ENDING:
            run[seen >= FAMILIAR] = NONE
        rest = np.where(run == NONE, 1, counts.rest[run])
        left = np.cumprod(rest[:, :0:-1], axis=1)[:, ::-1]  # by the more telling clues
        runs.append(run)
        weights.append(np.hstack([left, np.ones((len(run), 1))]))
    chain_of = np.repeat(np.arange(len(runs)), [run.shape[1] for run in runs])
    length_of = np.cumsum(chain_of == BY_ENDING) * (chain_of == BY_ENDING)
    run, weight = np.hstack(runs), np.hstack(weights)
    word, clue = np.nonzero(run != NONE)
    run, weight = run[word, clue], weight[word, clue]
    which, entry = ranges(counts.bounds[run], counts.bounds[run + 1] - counts.bounds[run])
    pair, first = number(word[which] << 24 | counts.rule[entry])
    places = (chain_of[clue] * len(first))[which] + pair
    chances: np.ndarray = np.bincount(
        places, weight[which] * counts.share[entry], len(runs) * len(first)
    )
    depth = group_max(pair, length_of[clue][which], len(first))
    chances = chances.reshape(len(runs), -1).T
    deepest, word = group_max(word, length_of[clue], len(seen)), word[which[first]]
    return Proposals(word, counts.rule[entry[first]], chances, depth, deepest[word] - depth)


def _best(found: Proposals, words: Spellings, rules: Rules, counts: Counts) -> Proposals:
    """The stated ones, and the likeliest of the others that fit their words."""
    word, rule, chances = found.word, found.rule, found.chances.T
    stated = chances[BY_WORD] > 0
    fits = np.flatnonzero(rules.fit(rule, words.letters, word) | stated)
    lemma = rules.lemmas(rule[fits], words.unmarked, word[fits])
    others = chances[BY_SHAPED_ENDING, fits] + chances[BY_BEGINNING, fits]
    merit = chances[BY_ENDING, fits] + OTHER_CHAINS * others
    merit *= np.where(counts.about(LEMMA, lemma) > 0, IF_KNOWN, 1)
    order = np.argsort(100.0 * word[fits] - np.log(merit + 1e-9) - 30 * stated[fits], kind="stable")
    order, lemma = fits[order], lemma[order]
    keep = (place_in_run(word[order]) < MOST) | stated[order]
    best = np.sort(number(marked(lemma, word[order], rules.casing[rule[order]]))[1])
    keep[best[place_in_run(word[order[best]]) < MOST_LEMMAS]] = True
    kept = order[keep]
    # The first rule keeps a word as it is, and stands in where no other fits.
    bare = np.flatnonzero(np.bincount(word[kept], minlength=len(words.shape)) == 0)
    at = word[kept].searchsorted(bare)
    rest = (np.insert(column[kept], at, 0, axis=0) for column in found[1:])
    return Proposals(np.insert(word[kept], at, bare), *rest)


def _inputs(
    found: Proposals,
    lemma: Ints,
    words: Spellings,
    rules: Rules,
    counts: Counts,
    raw: Callable[[Ints], Floats],
) -> list[np.ndarray]:
    """What the network is shown of each rule. Their order is part of the saved format."""
    word, rule, _, depth, deeper = found
    chances = found.chances.T

    def pooled(by: Ints) -> Floats:
        """The chance, by the word's ending, of all of its candidates that are alike in this."""
        same = number(joint(word, by))[0]
        return np.bincount(same, chances[BY_ENDING]).astype(np.float32)[same]

    of_word, of_lemma, of_ending = (
        np.log1p(counts.of(np.array(facts)), dtype=np.float32)
        for facts in (
            word_facts(words, rules, word, rule),
            lemma_facts(words.unmarked, rules, word, rule),
            ending_facts(words.unmarked, rules, word, rule),
        )
    )
    tag = rules.tag[rule]
    front, _, back, new_back = rules.lengths[:, rule]
    shape, casing = words.shape[word], rules.casing[rule]
    frequency = raw(lemma)
    by_clues = np.log1p(np.array([*chances, pooled(rules.change[rule]), pooled(tag)]) / FLOOR) / 4
    return [  # the first are those that learning expects to speak for a candidate
        *by_clues[:3],
        *(of_lemma[:2] > 0),
        frequency > 0,
        (frequency - raw(words.whole)[word]).clip(-4, 4) * (frequency > 0) / 4,
        *by_clues[3:],
        *of_word,
        *of_lemma,
        of_lemma[2] > 0,
        *(of_ending / 2),
        of_word[0] == 0,
        np.log1p(counts.about(WORD, lemma)) / 2,  # the lemma is an annotated word
        counts.about(EXACT_LEMMA, lemma) > 0,  # it is a known lemma, marks and all
        depth / 4,
        deeper / 4,
        np.minimum(words.letters.lengths[word] - front - back, 8) / 4,
        np.minimum(back, 8) / 4,
        front > 0,
        back + new_back == 0,
        casing == Casing.SMALL,
        casing == Casing.NO_LEMMA,
        *rules.is_pos(tag),
        *(shape == its for its in list(Shape)[1:]),
    ]

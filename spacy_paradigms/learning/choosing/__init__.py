"""Learning from annotated sentences to choose a token's lemma and tag.

Each sentence is shown the counts of the others only, so the networks meet unseen words about as
often as they will in new text, and learn how far to trust a guess.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...core.arrays import NONE, Floats, Ints, joint, number, tally
from ...core.index import Index
from ...core.lexicon import Lexicon
from ...core.records import Vocabulary
from ...table.choosing.candidates import candidates, raw_frequency
from ...table.choosing.chooser import Chooser, likeliest_tags
from ...table.choosing.networks import softmax, word_layers
from ...table.choosing.spellings import marked
from ...table.choosing.voting import QUESTIONS, Says
from ..network import Weights
from .counting import counted
from .fitting import fit_sentences, fit_words
from .text import Text

LEAST_CLUE = 3  # a clue gets an embedding if so many tokens have it
_BLOCK = 50_000  # candidates weighed at once


def learn_choosing(lexicon: Lexicon, seed: int, votes: Weights) -> Lexicon:
    """Give the vocabulary a chooser in place of its sentences, if it has any.

    `votes` has a network of one layer for each question. Labelling needs the table alone, so the
    chooser keeps their weights.
    """
    vocabulary = lexicon.vocabulary
    if not vocabulary.sentences:
        return lexicon
    says = {
        name: dict(zip([*its.features, "bias"], its.layers[0][0].tolist(), strict=True))
        for name in QUESTIONS
        for its in [votes[name]]
    }
    chooser = learn_chooser(vocabulary, seed, says).to_bytes()
    return replace(lexicon, vocabulary=replace(vocabulary, sentences=(), chooser=chooser))


def learn_chooser(vocabulary: Vocabulary, seed: int, says: Says) -> Chooser:
    text, random = Text.of(vocabulary.sentences, vocabulary.lang), np.random.default_rng(seed)
    rules, counts = text.rules, counted(text, text.fold >= 0)
    raw = partial(raw_frequency, vocabulary.by_key, vocabulary.counts, counts)
    # A case is a word in one fold, with the candidates that the other folds give it.
    case, example = number(joint(text.fold, text.word))
    found, clues, start = [], [], 0
    for fold in np.unique(text.fold).tolist():
        words = text.spellings(text.word[example[text.fold[example] == fold]])
        its = candidates(words, rules, text.lemmas, counted(text, text.fold != fold), raw)
        found.append(its._replace(word=its.word + start, inputs=its.inputs.astype(np.float16, "C")))
        clues.append(words.clues)
        clues[-1][:, 0] *= np.bincount(its.word, its.stated) > 0
        start += len(words.shape)
    of_case, rule, lemma, _, inputs = map(np.concatenate, zip(*found, strict=True))

    weights = fit_words(inputs, of_case, _credit(text, case, of_case, rule, lemma), random)
    blocks = np.array_split(inputs, len(inputs) // _BLOCK + 1)
    chance = softmax(of_case, np.concatenate([word_layers(weights, its)[-1] for its in blocks]))
    tags, chances = likeliest_tags(rules, of_case, rule, chance)

    shown = np.concatenate(clues)
    prints, times = np.unique(shown[case], return_counts=True)
    embedded = Index.of(prints[(times >= LEAST_CLUE) & (prints != 0)])
    weights |= fit_sentences(
        text, case, tags, chances, embedded.find(shown) + 1, len(embedded.prints), random
    )
    return Chooser(rules, text.lemmas, counts, embedded, weights, says, len(text.words), text.lang)


def _credit(text: Text, case: Ints, of_case: Ints, rule: Ints, lemma: Ints) -> Floats:
    """By candidate: the tokens that it is right for. `case` is by token, the rest by candidate.

    If no candidate has a token's rule, those with its lemma share the credit.
    """

    def tokens_with(theirs: Ints, wanted: Ints) -> Ints:
        same, first = number(theirs)
        return Index.of(theirs[first], np.bincount(same)).find(wanted).clip(0)

    rules, offered = joint(case, text.rule), joint(of_case, rule)
    missed = np.flatnonzero(Index.of(offered).find(rules) == NONE)
    letters = text.all_spellings.letters
    right = text.rules.lemmas(text.rule[missed], letters, text.word[missed], marks=True)
    given = marked(lemma, of_case)
    shared = tokens_with(marked(right, case[missed]), given) / tally(given)
    return tokens_with(rules, offered) + shared

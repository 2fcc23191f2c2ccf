"""Learning from annotated sentences to choose a token's lemma and tag.

Each sentence is shown the counts of the others only, so the networks meet unseen words about as
often as they will in new text, and learn how far to trust a guess.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...core.arrays import joint, number
from ...core.index import Index
from ...core.lexicon import Lexicon
from ...core.records import Vocabulary
from ...table.choosing.candidates import candidates, raw_frequency
from ...table.choosing.chooser import Chooser, likeliest_tags
from ...table.choosing.networks import softmax, word_layers
from .counting import counted
from .fitting import fit_sentences, fit_words
from .text import Text

LEAST_CLUE = 3  # a clue gets an embedding if so many tokens have it


def learn_choosing(lexicon: Lexicon, seed: int) -> Lexicon:
    """Give the vocabulary a chooser in place of its sentences, if it has any."""
    vocabulary = lexicon.vocabulary
    if not vocabulary.sentences:
        return lexicon
    chooser = learn_chooser(vocabulary, seed).to_bytes()
    return replace(lexicon, vocabulary=replace(vocabulary, sentences=(), chooser=chooser))


def learn_chooser(vocabulary: Vocabulary, seed: int) -> Chooser:
    text, random = Text.of(vocabulary.sentences, vocabulary.lang), np.random.default_rng(seed)
    rules, counts = text.rules, counted(text, text.fold >= 0)
    raw = partial(raw_frequency, vocabulary.by_key, vocabulary.counts, counts)
    # A case is a word in one fold, with the candidates that the other folds give it.
    case, example = number(joint(text.fold, text.word))
    found, clues, start = [], [], 0
    for fold in np.unique(text.fold).tolist():
        words = text.spellings(text.word[example[text.fold[example] == fold]])
        its = candidates(words, rules, counted(text, text.fold != fold), raw)
        found.append(its._replace(word=its.word + start))
        clues.append(words.clues)
        clues[-1][:, 0] *= np.bincount(its.word, its.stated) > 0
        start += len(words.shape)
    of_case, rule, _, inputs = map(np.concatenate, zip(*found, strict=True))

    pair, first = number(joint(case, text.rule))
    times = Index.of(joint(case, text.rule)[first], np.bincount(pair)).find(joint(of_case, rule))
    weights = fit_words(inputs, of_case, times.clip(0), random)
    chance = softmax(of_case, word_layers(weights, inputs)[-1])
    tags, chances = likeliest_tags(of_case, rules.tag[rule], chance)

    shown = np.concatenate(clues)
    prints, times = np.unique(shown[case], return_counts=True)
    embedded = Index.of(prints[(times >= LEAST_CLUE) & (prints != 0)])
    weights |= fit_sentences(
        text, case, tags, chances, embedded.find(shown) + 1, len(embedded.prints), random
    )
    return Chooser(
        rules,
        counts,
        embedded,
        weights,
        len(text.words) / (len(text.words) + 500),
        text.lang,
    )

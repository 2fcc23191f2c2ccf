"""The chooser's two networks. Each gives its layers too, which learning needs."""

from collections.abc import Mapping

import numpy as np

from ...core.arrays import Floats, Ints, group_max

Weights = Mapping[str, Floats]

STEPS = 1, 2, 1  # by layer: how far to either side it looks
REACH = sum(STEPS)
UNLISTED = 3e-4  # the chance that a tag starts from, if it is not among the word's own
PRIOR = 0.7  # the power of a word's own chances, which its neighbours then multiply


def softmax(group: Ints, scores: Floats) -> Floats:
    odds = np.exp(scores - group_max(group, scores, len(scores), -np.inf)[group])
    return (odds / np.bincount(group, odds)[group]).astype(np.float32)


def word_layers(weights: Weights, inputs: Floats) -> tuple[Floats, Floats]:
    """The hidden layer, and each candidate's log odds among its word's."""
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden bias"], 0)
    return hidden, hidden @ weights["output"] + inputs @ weights["direct"]


def tag_vectors(weights: Weights, parts: Floats) -> tuple[Floats, Floats]:
    """Each tag as the network reads it and as it scores it: its own vector plus its parts'."""
    return (
        parts @ weights["read parts"] + weights["read tags"],
        parts @ weights["scored parts"] + weights["scored tags"],
    )


def word_vectors(
    weights: Weights, read: Floats, tags: Ints, chances: Floats, clues: Ints
) -> Floats:
    """(words, width): the mean of a word's tags, plus its clues."""
    return (chances[:, None] @ read[tags])[:, 0] + weights["clues"][clues.T].sum(axis=0)


def sentence_layers(
    weights: Weights, states: Floats, text: Ints, kept: Floats | None = None
) -> tuple[Floats, list[tuple[Floats, Floats, Floats]]]:
    """Each layer adds to a token's state what it makes of that and of two neighbours'.

    `states` is (tokens, width). Gives the last ones, and each layer's input, output and links.
    Learning drops some outputs, by `kept`: (layers, tokens, width).
    """
    layers: list[tuple[Floats, Floats, Floats]] = []
    width = states.shape[1]
    for depth, step in enumerate(STEPS):
        linked = (text[step:] == text[:-step])[:, None].astype(np.float32)
        window = np.zeros((len(states), 3 * width), np.float32)
        window[:, :width] = states
        np.multiply(states[:-step], linked, out=window[step:, width:-width])
        np.multiply(states[step:], linked, out=window[:-step, -width:])
        added = window @ weights[f"layer {depth}"]
        added += weights[f"bias {depth}"]
        np.maximum(added, 0, out=added)
        if kept is not None:
            added *= kept[depth]
        states = states + added
        layers.append((window, added, linked))
    return states, layers


def tag_scores(states: Floats, scored: Floats, tags: Ints, chances: Floats) -> Floats:
    """(tokens, tags): log odds."""
    scores = states @ scored.T
    token, place = np.nonzero(chances)
    scores[token, tags[token, place]] += PRIOR * np.log1p(chances[token, place] / UNLISTED)
    return scores

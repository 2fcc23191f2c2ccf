"""Fitting the chooser's networks by gradient descent."""

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from ...core.arrays import Floats, Ints, number, offsets, ranges
from ...table.choosing import networks
from .text import Text

HIDDEN = 32  # units of the network that weighs a word's candidates
WORD_STEPS, WORD_BATCH, WORD_RATE = 1500, 64, 0.02
WORD_EPOCHS = 30  # unless that takes more steps
EXPECTED = 2, 1, 3, 1, 1, 2, 2  # the weights that the first inputs start from
WIDTH = 64  # of a token's state: reading a sentence then takes about 3 µs for each token
EPOCHS, BATCH, RATE = 6, 256, 0.004
CLUE_RATE = 2.0  # on RATE: a clue takes part in few steps
DROPOUT, CLUE_DROPOUT = 0.3, 0.3  # the share of a state, and of a word's clues, that is hidden
DECAY = 0.1  # of the weights
RUN_ON = 0.3  # of the sentences are joined to the last, since new text may come in paragraphs


class Adam:
    """Steps that shrink to nothing by the last one."""

    def __init__(self, weights: dict[str, Floats], rate: float) -> None:
        self.weights = {name: its.astype(np.float32) for name, its in weights.items()}
        self._mean = {name: np.zeros_like(its) for name, its in self.weights.items()}
        self._square = {name: np.zeros_like(its) for name, its in self.weights.items()}
        self._rate, self._steps = rate, 0

    def advance(self, done: float) -> None:
        self._steps += 1
        self._now = self._rate * (1 - done) * (1 - 0.99**self._steps) ** 0.5

    def step(
        self, name: str, gradient: Floats, rows: Ints | slice = slice(None), rate: float = 1
    ) -> None:
        mean = self._mean[name][rows] = 0.8 * self._mean[name][rows] + 0.2 * gradient
        square = self._square[name][rows] = 0.99 * self._square[name][rows] + 0.01 * gradient**2
        self.weights[name][rows] -= (
            rate * self._now * (mean / (np.sqrt(square) + 1e-3) + DECAY * self.weights[name][rows])
        )


def fit_words(inputs: Floats, case: Ints, times: Floats, random: Generator) -> dict[str, Floats]:
    """Fit the network that weighs a word's candidate rules against one another.

    `inputs` is (candidates, features). `case` numbers the word that each candidate is for, in
    order, and `times` says how often it was right: for `walks`, `-s → ∅` twice.
    """
    direct = np.zeros(inputs.shape[1])
    direct[: len(EXPECTED)] = EXPECTED
    adam = Adam(
        {
            "hidden": random.normal(0, 0.2, (inputs.shape[1], HIDDEN)),
            "hidden bias": np.zeros(HIDDEN),
            "output": np.zeros(HIDDEN),
            "direct": direct,
        },
        WORD_RATE,
    )
    weights, bounds, total = adam.weights, offsets(np.bincount(case)), np.bincount(case, times)
    useful = np.flatnonzero((total > 0) & (np.diff(bounds) > 1))
    steps = min(WORD_STEPS, len(useful) * WORD_EPOCHS // WORD_BATCH)
    for step in range(steps):
        drawn = random.choice(useful, WORD_BATCH)
        group, rows = ranges(bounds[drawn], bounds[drawn + 1] - bounds[drawn])
        shown = inputs[rows].astype(np.float32)
        hidden, scores = networks.word_layers(weights, shown)
        error = networks.softmax(group, scores) - (times[rows] / total[drawn][group]).astype("f")
        back = np.outer(error, weights["output"]) * (hidden > 0)
        adam.advance(step / steps)
        adam.step("hidden", shown.T @ back)
        adam.step("hidden bias", back.sum(axis=0))
        adam.step("output", error @ hidden)
        adam.step("direct", error @ shown)
    return weights


def fit_sentences(
    text: Text,
    case: Ints,
    tags: Ints,
    chances: Floats,
    clues: Ints,
    embedded: int,
    random: Generator,
) -> dict[str, Floats]:
    """The network that reads sentences. `case` is by token, and the other arrays are by case."""
    parts, gold = text.rules.parts, text.rules.tag[text.rule]
    shapes = {
        "clues": (embedded, 0.0),
        "read parts": (parts.shape[1], 0.3),
        "read tags": (len(parts), 0.05),
        "scored parts": (parts.shape[1], 0.02),
        "scored tags": (len(parts), 0.0),
        **{f"layer {depth}": (3 * WIDTH, 0.05) for depth in range(len(networks.STEPS))},
    }
    first = {name: random.normal(0, spread, (n, WIDTH)) for name, (n, spread) in shapes.items()}
    adam = Adam(first | {f"bias {n}": np.zeros(WIDTH) for n in range(len(networks.STEPS))}, RATE)
    weights, bounds = adam.weights, offsets(np.bincount(text.sentence))
    masks = (random.random((4 * BATCH * 8, WIDTH), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    for epoch in range(EPOCHS):
        order = random.permutation(len(bounds) - 1)
        which, stream = ranges(bounds[order], np.diff(bounds)[order])
        texts = np.cumsum(random.random(len(order)) > RUN_ON, dtype=np.int32)[which]
        for start in range(0, len(stream), BATCH):
            token = stream[start : start + BATCH]
            size, its = len(token), case[token]
            shown = clues[its] * (random.random((size, clues.shape[1])) > CLUE_DROPOUT)
            kept = masks[random.integers(len(masks), size=(len(networks.STEPS) + 1, size))]
            read, scored = networks.tag_vectors(weights, parts)
            vectors = networks.word_vectors(weights, read, tags[its], chances[its], shown)
            states, layers = networks.sentence_layers(
                weights, vectors * kept[-1], texts[start : start + BATCH], kept
            )
            error = networks.tag_scores(states, scored, tags[its], chances[its])
            error = np.exp(error - error.max(axis=1, keepdims=True))
            error /= error.sum(axis=1, keepdims=True)
            error[np.arange(size), gold[token]] -= 1

            adam.advance((epoch + start / len(stream)) / EPOCHS)
            back, of_scored = error @ scored, error.T @ states
            for depth in reversed(range(len(layers))):
                (window, added, linked), step = layers[depth], networks.STEPS[depth]
                inner = back * kept[depth] * (added > 0)
                outer = inner @ weights[f"layer {depth}"].T
                back += outer[:, :WIDTH]
                back[:-step] += outer[step:, WIDTH:-WIDTH] * linked
                back[step:] += outer[:-step, -WIDTH:] * linked
                adam.step(f"layer {depth}", window.T @ inner)
                adam.step(f"bias {depth}", inner.sum(axis=0))
            back *= kept[-1]
            of_read = _spread(tags[its] % len(parts), chances[its], len(parts), back)
            for use, gradient in ("read", of_read), ("scored", of_scored):
                adam.step(f"{use} parts", parts.T @ gradient)
                adam.step(f"{use} tags", gradient)
            row, example = number(shown.ravel())
            of_clues = _spread(row.reshape(shown.shape), shown > 0, len(example), back)
            adam.step("clues", of_clues, shown.ravel()[example], CLUE_RATE)
    return weights


def _spread(rows: Ints, shares: np.ndarray, size: int, gradient: Floats) -> Floats:
    """The gradient of `size` vectors, where each token took these shares of these rows."""
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    taken = csr_array((shares.ravel(), rows.ravel(), starts), (len(rows), size), np.float32)
    return taken.T @ gradient

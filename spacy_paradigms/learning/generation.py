"""Fitting the network that `generate` uses, to the forms whose features the input states."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import Bools, Floats, Ints, offsets
from ..core.lexicon import Lexicon
from ..table.features import cell_of
from ..table.generation.actions import COPY, MOVES, actions_between
from ..table.generation.examples import Example, examples_of
from ..table.generation.network import Inputs, Network, State, barred
from ..table.sounds import vowels_of

MOST_EXAMPLES = 3000
EPOCHS, MOST_STEPS, BATCH = 60, 2500, 128  # the most steps take about three seconds
HIDDEN = 96
RATE, WARM_UP, DECAY = 0.01, 30, 0.1
PLAIN_COPY = 0.5  # how often a copy between two others is practised, against any other action
# By kind of input. Those that tell one word from another are hidden most, lest words be memorised.
DROPOUT = {"F": 0, "T": 0.3, "W": 0.5, "L": 0.2, "P": 0.05}
HIDDEN_DROPOUT = 0.1


def learn_generator(lexicon: Lexicon, seed: int = 0) -> Lexicon:
    """Fit the network, if the input states any features."""
    examples = examples_of(lexicon)
    if not examples:
        return replace(lexicon, generator={})
    sample = Random(seed).sample(examples, min(len(examples), MOST_EXAMPLES))
    return replace(lexicon, generator=_network(sample, seed).saved())


def _network(examples: Sequence[Example], seed: int) -> Network:
    vowels = vowels_of(sorted({word for it in examples for word in (it.base, it.form)}))
    inputs: dict[str, int] = {}
    actions = {move: place for place, move in enumerate(MOVES)}
    seen, right, at_end, weight = [], [], [], []
    for example in examples:
        names, state = Inputs(example.base, cell_of(example.tag), vowels), State()
        series = actions_between(example.base, example.form)
        for step, action in enumerate(series):
            seen.append([inputs.setdefault(name, len(inputs)) for name in names.at(state)])
            right.append(actions.setdefault(action, len(actions)))
            at_end.append(state.read == len(example.base))
            weight.append(PLAIN_COPY if series[step - 1 : step + 2] == (COPY,) * 3 else 1)
            state = state.after(action, example.base)
    columns = np.concatenate(seen, dtype=np.int32)
    bounds = offsets(np.array([*map(len, seen)]))
    states = csr_array((np.ones(len(columns), np.float32), columns, bounds))
    dropout = np.array([DROPOUT[name[0]] for name in inputs], np.float32)
    forbidden = np.zeros((2, len(actions)), bool)
    forbidden[0, barred(False)] = forbidden[1, barred(True)] = True
    layers = _descend(
        states, np.array(right), forbidden[np.array(at_end, int)], np.array(weight), dropout, seed
    )
    return Network(vowels, inputs, list(actions), layers)


def _descend(
    states: csr_array, right: Ints, forbidden: Bools, weight: Floats, dropout: Floats, seed: int
) -> list[Floats]:
    """Minimise the cross-entropy of the right actions by AdamW.

    `states` is states × inputs, `forbidden` states × actions, and `dropout` by input.
    """
    random = np.random.default_rng(seed)
    shapes = pairwise([states.shape[1], HIDDEN, HIDDEN, forbidden.shape[1]])
    layers = [random.standard_normal(shape, np.float32) / HIDDEN**0.5 for shape in shapes]
    first, second, last = layers
    first /= 2  # many inputs are on at once
    momenta, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = min(int(EPOCHS * weight.sum() / BATCH) + WARM_UP, MOST_STEPS)
    for step, batch in enumerate(
        random.choice(len(right), (steps, BATCH), p=weight / weight.sum())
    ):
        seen = states[batch]
        hide = dropout[seen.indices]
        seen.data = (random.random(len(hide), np.float32) >= hide) / (1 - hide)
        lower = np.maximum(seen @ first, 0) / (1 - HIDDEN_DROPOUT)
        lower *= random.random(lower.shape, np.float32) >= HIDDEN_DROPOUT
        upper = np.maximum(lower @ second, 0)
        odds = np.where(forbidden[batch], -np.inf, upper @ last)
        error = np.exp(np.maximum(odds - odds.max(axis=1, keepdims=True), -30))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(BATCH), right[batch]] -= 1
        upper_error = error @ last.T * (upper > 0)
        lower_error = upper_error @ second.T * (lower > 0)
        gradients = seen.T @ lower_error, lower.T @ upper_error, upper.T @ error
        rate = RATE * min(1 - step / steps, (step + 1) / WARM_UP)
        for layer, gradient, momentum, square in zip(
            layers, gradients, momenta, squares, strict=True
        ):
            # The small terms keep the numbers from becoming subnormal, which is very slow.
            momentum *= 0.9
            momentum += gradient + 1e-20
            square *= 0.99
            square += gradient**2 + 1e-4
            layer *= 1 - rate * DECAY
            layer -= rate * momentum / np.sqrt(square)
    return layers

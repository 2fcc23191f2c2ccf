"""Fitting a network to examples with Optax, and saving it as the package reads it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import jax
import numpy as np
import optax
from numpy.typing import ArrayLike
from scipy.linalg import block_diag

from spacy_paradigms.core.arrays import Floats
from spacy_paradigms.learning.network import Features, Network, load_weights

Examples = dict[str, Floats]  # a column for each input, and "truth": the share of right answers

HIDDEN = (32, 16)
BATCH = 512
RATE = 0.01
DECAY = 0.3  # strong, because the networks must serve languages that they have not seen


def examples_of(inputs: Features, rows: ArrayLike, truth: ArrayLike) -> Examples:
    """These rows of the inputs, with the truth of each."""
    columns = {name: column[rows] for name, column in inputs.items()} | {"truth": truth}
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def train(
    examples: Sequence[Examples],
    steps: int,
    committee: int = 1,
    hidden: tuple[int, int] = HIDDEN,
    decay: float = DECAY,
) -> Network:
    """Minimise cross-entropy by AdamW. A committee's networks start from different seeds."""
    names = [name for name in examples[0] if name != "truth"]
    *columns, truth = (np.concatenate([part[n] for part in examples]) for n in [*names, "truth"])
    mean = np.array([column.mean(dtype=np.float64) for column in columns], np.float32)
    spread = np.array([column.std(dtype=np.float64) + 1e-2 for column in columns], np.float32)
    rows, truth = jax.device_put((np.column_stack(columns), truth))
    members = []
    for seed in range(committee):
        fitted = _descend(rows, truth, mean, spread, seed, decay, steps, hidden)
        layers = [np.vstack(layer).T for layer in fitted]
        layers[0][:, :-1] /= spread
        layers[0][:, -1] -= layers[0][:, :-1] @ mean
        members.append(Network(names, layers))
    return averaged(members)


@partial(jax.jit, static_argnames=("steps", "hidden"))
def _descend(rows, truth, mean, spread, seed, decay, steps, hidden):
    """Each layer's weights and biases, for inputs that are centred and scaled."""
    shapes = list(pairwise([rows.shape[1], *hidden, 1]))
    order, *starts = jax.random.split(jax.random.key(seed), len(shapes) + 1)
    layers = [
        (jax.random.normal(start, shape) / shape[0] ** 0.5, np.zeros(shape[1], np.float32))
        for start, shape in zip(starts, shapes, strict=True)
    ]
    rate = optax.warmup_cosine_decay_schedule(0, RATE, steps // 50, steps)
    optimizer = optax.adamw(rate, b2=0.99, weight_decay=decay, mask=[(True, False)] * len(layers))

    def loss(layers, batch):
        signal = (rows[batch] - mean) / spread
        for depth, (weights, biases) in enumerate(layers):
            signal = (jax.nn.relu(signal) if depth else signal) @ weights + biases
        return optax.sigmoid_binary_cross_entropy(signal[:, 0], truth[batch]).mean()

    def step(carried, batch):
        layers, state = carried
        updates, state = optimizer.update(jax.grad(loss)(layers, batch), state, layers)
        return (optax.apply_updates(layers, updates), state), None

    batches = jax.random.randint(order, (steps, BATCH), 0, len(rows))
    return jax.lax.scan(step, (layers, optimizer.init(layers)), batches)[0][0]


def averaged(networks: Sequence[Network]) -> Network:
    """One wider network that gives the mean of these networks' log odds."""
    first, middle, last = zip(*(network.layers for network in networks), strict=True)
    biases = np.concatenate([layer[:, -1] for layer in middle])
    layers = [
        np.vstack(first),
        np.c_[block_diag(*(layer[:, :-1] for layer in middle)), biases],
        np.c_[np.hstack([layer[:, :-1] for layer in last]), sum(last)[:, -1]] / len(networks),
    ]
    return Network(networks[0].features, layers)


def save(networks: Mapping[str, Network], path: Path) -> None:
    arrays: dict = {}
    for name, network in networks.items():
        arrays[name] = np.array(network.features)
        for depth, layer in enumerate(network.layers):
            # Decay leaves subnormal numbers, which are very slow to multiply.
            arrays[f"{name}{depth}"] = np.where(abs(layer) < 1e-12, 0, layer).astype(np.float32)
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **arrays)
    load_weights.cache_clear()  # so that later fits learn from these

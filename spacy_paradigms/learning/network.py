"""The small networks that turn features into probabilities."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Floats
from ..core.threads import each

SHIPPED = Path(__file__).with_name("weights")
_LAYERS = 3  # at most
_BLOCK = 4096  # rows judged at once, few enough to stay in the processor's cache

Features = Mapping[str, np.ndarray]  # columns of equal length
Judge = Callable[[Features], Floats]


def log(values: ArrayLike) -> Floats:
    return np.log(np.asarray(values, np.float32))


def expit(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def logit(p: Floats) -> Floats:
    """Log odds, held between those of a thousand to one."""
    return 2 * np.arctanh((2 * p - 1).clip(-0.998, 0.998))


@dataclass(frozen=True)
class Network:
    """A perceptron over named features. The last column of each layer is its bias."""

    features: Sequence[str]
    layers: Sequence[Floats]

    def __call__(self, features: Features) -> Floats:
        columns = [features[name] for name in self.features]
        logits = np.empty(len(columns[0]), np.float32)

        def judge(rows: slice) -> None:
            block = [column[rows] for column in columns]
            signal: Floats = np.array(block, np.float32)
            for depth, layer in enumerate(self.layers):
                signal = layer[:, :-1] @ (np.maximum(signal, 0, out=signal) if depth else signal)
                signal += layer[:, -1:]
            logits[rows] = signal[0]

        each(judge, [slice(at, at + _BLOCK) for at in range(0, len(logits), _BLOCK)])
        return expit(logits)


Weights = Mapping[str, Network]


@cache
def load_weights(folder: Path = SHIPPED) -> Weights:
    """The networks in a folder's files, by name. A file holds each one's inputs and layers."""
    networks = {}
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as saved:
            for name in filter(str.isalpha, saved):
                depths = (f"{name}{depth}" for depth in range(_LAYERS))
                layers = [saved[depth] for depth in depths if depth in saved]
                networks[name] = Network(saved[name].tolist(), layers)
    return networks

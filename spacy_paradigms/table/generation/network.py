"""A small network, fitted to one language, that says which action comes next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats
from ..sounds import sounds
from .actions import COPY, END, MOVES, SKIP, Actions

_MARGIN = "####"  # stands for the letters before and after a word


class State(NamedTuple):
    """A form that is partly spelled."""

    actions: Actions = ()
    read: int = 0  # letters of the base form
    written: str = ""
    inserted: int = 0  # letters written since the last one was read

    def after(self, action: str, base: str) -> "State":
        actions = (*self.actions, action)
        if action not in MOVES:
            return State(actions, self.read, self.written + action, self.inserted + 1)
        copied = base[self.read] if action == COPY else ""
        return State(actions, self.read + 1, self.written + copied)


class Inputs:
    """Names what the network sees of a base form in a cell. A name starts with its kind:
    Feature, whole Tag, Word, nearby Letter or Position.
    """

    def __init__(self, base: str, cell: Iterable[str], vowels: str) -> None:
        self._vowels, self._letters = vowels, _MARGIN + base + _MARGIN
        self._sounds = _MARGIN + sounds(base, vowels) + _MARGIN
        features, end = sorted(cell), len(_MARGIN + base)
        nuclei = [
            self._letters[at : at + 1 + (self._sounds[at + 1] == "M")]
            for at, sound in enumerate(self._sounds)
            if sound == "V"
        ]
        self._throughout = [
            *(f"F {feature}" for feature in features),
            f"T {' '.join(features)}",
            f"W first {base[0]}",
            *(f"W last{back} {self._letters[end - back]}" for back in (1, 2, 3)),
            *(f"P last{back} {self._sounds[end - back]}" for back in (1, 2, 3)),
            *(f"W vowel{back} {vowel}" for back, vowel in enumerate(nuclei[:-3:-1])),
            *(f"W has {vowel}" for vowel in sorted(set(nuclei[-4:]))),
        ]

    def at(self, state: State) -> list[str]:
        at, written = len(_MARGIN) + state.read, _MARGIN + state.written
        earlier, latest = ("", "", *state.actions)[-2:]
        return [
            *self._throughout,
            *(f"L read{step} {self._letters[at + step]}" for step in range(-2, 4)),
            *(f"P read{step} {self._sounds[at + step]}" for step in range(-2, 4)),
            *(f"L wrote{back} {written[-back]}" for back in (1, 2, 3)),
            *(f"P wrote{back} {written[-back] in self._vowels}" for back in (1, 2)),
            *(f"W wrote {letter}" for letter in sorted(set(state.actions).difference(MOVES))),
            f"P latest {latest}",
            f"P earlier {earlier}",
            f"P inserted {min(state.inserted, 9)}",
            f"P behind {min(state.read, 3)}",
            f"P ahead {min(len(self._letters) - len(_MARGIN) - at, 7)}",
            f"P vowels behind {min(self._sounds.count('V', 0, at), 3)}",
            f"P vowels ahead {min(self._sounds.count('V', at), 3)}",
        ]


@dataclass(frozen=True)
class Network:
    """The layers are inputs × hidden, hidden × hidden and hidden × actions."""

    vowels: str
    inputs: Mapping[str, int]  # the row of each in the first layer
    actions: Sequence[str]  # `MOVES` come first
    layers: Sequence[Floats]

    def __call__(self, inputs: Iterable[str], at_end: bool) -> Floats:
        """Each action's probability."""
        first, second, last = self.layers
        hidden = first[[self.inputs[name] for name in inputs if name in self.inputs]].sum(axis=0)
        odds = (hidden.clip(0) @ second).clip(0) @ last
        odds[barred(at_end)] = -np.inf
        return np.exp(odds - np.logaddexp.reduce(odds))

    def saved(self) -> dict[str, Any]:
        layers = [layer.astype("<f2").tobytes() for layer in self.layers]
        names = {"inputs": list(self.inputs), "actions": list(self.actions)}
        return {"vowels": self.vowels, **names, "layers": layers}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Network":
        layers, rows = [], len(saved["inputs"])
        for data in saved["layers"]:
            layers.append(np.frombuffer(data, "<f2").reshape(rows, -1).astype(np.float32))
            rows = layers[-1].shape[1]
        inputs = {name: row for row, name in enumerate(saved["inputs"])}
        return cls(saved["vowels"], inputs, saved["actions"], layers)


def barred(at_end: bool) -> list[int]:
    """The places in `Network.actions` of the moves that cannot be made."""
    return [MOVES.index(move) for move in ((COPY, SKIP) if at_end else (END,))]

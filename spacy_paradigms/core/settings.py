"""The settings of a learning run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import ParadigmsError

KINDS = ("stemmer", "extractor", "distance", "linkage")
TABLE_FILE = "table.msgpack"  # in the component's folder of a saved pipeline

Choice = str | Mapping[str, Any]  # a plugin's name, or {"name": ..., **its settings}


@dataclass(frozen=True)
class Settings:
    """Which plugins learn a table. Their names are looked up only when learning starts."""

    stemmer: Choice = "gold"
    extractor: Choice = "agglomerative"
    distance: Choice = "likelihood"
    linkage: Choice = "average"
    cut: str | int = "auto"
    seed: int = 0

    def __post_init__(self) -> None:
        for kind in KINDS:
            choice = getattr(self, kind)
            if not isinstance(_name(choice), str):
                raise _refusal(kind, 'a name, or {"name": ...} with settings', choice)
        if self.cut != "auto" and not (type(self.cut) is int and self.cut >= 1):
            raise _refusal("cut", '"auto" or a whole number from 1 up', self.cut)
        if not (type(self.seed) is int and 0 <= self.seed < 2**63):
            raise _refusal("seed", "a whole number from 0 up", self.seed)

    def is_named(self, kind: str) -> bool:
        """Whether this kind of plugin is another than the default. Such a one decides."""
        return _name(getattr(self, kind)) != getattr(Settings, kind)

    @property
    def names_lexeme_plugin(self) -> bool:
        """Whether a plugin decides lexemes or splits, so that no stage may change them."""
        return self.is_named("stemmer") or self.is_named("extractor")

    @property
    def names_tree_plugin(self) -> bool:
        """Whether paradigms are cut from a tree. Our own model builds none, so has no linkage."""
        return self.is_named("distance") or self.is_named("linkage")


def _name(choice: Choice) -> object:
    return choice.get("name") if isinstance(choice, Mapping) else choice


def _refusal(setting: str, allowed: str, value: object) -> ParadigmsError:
    return ParadigmsError(f"The setting {setting!r} must be {allowed}, not {value!r}.")

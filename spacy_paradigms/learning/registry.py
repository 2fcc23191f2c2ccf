"""Finding plugins by name. Built-in, installed and added ones all come through the same hooks."""

import inspect
import warnings
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any, NamedTuple

import pluggy

from .. import hooks
from ..core.errors import ParadigmsError
from ..core.settings import KINDS, Choice
from .network import Weights
from .plugin_checks import STEM_FACTS, checked, in_a_line, keywords

PROJECT = "spacy_paradigms"
_BUILT_IN = ("stemmers", "extractors", "clustering.distances", "clustering.linkages")


class Offer(NamedTuple):
    """One named function that a plugin has registered."""

    kind: str
    name: str
    origin: str  # "built-in", a distribution, or the name of an added plugin
    function: Callable

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @property
    def settings(self) -> dict[str, inspect.Parameter]:
        """Its keyword-only parameters, but for the facts that a distance may ask for."""
        facts = STEM_FACTS if self.kind == "distance" else ()
        return {name: its for name, its in keywords(self.function).items() if name not in facts}


_added: dict[str, list[Offer]] = {}


def add_plugin(plugin: object) -> None:
    """Use a module, class or object that has hooks, without packaging it.

    It replaces an added plugin of the same name, so a notebook cell can be run again.
    """
    origin = _name_of(plugin)
    try:
        new = _offers_of(plugin, origin)
    except Exception as error:
        raise ParadigmsError(f"The plugin {origin!r} is broken: {in_a_line(error)}") from error
    others = [offer for offer in offers() if offer not in _added.get(origin, ())]
    for offer in new:
        _find(offer.kind, offer.name, others + new)
    _added[origin] = new


def remove_plugin(plugin: object) -> None:
    """Undo `add_plugin`, given the plugin or its name."""
    origin = plugin if isinstance(plugin, str) else _name_of(plugin)
    if _added.pop(origin, None) is None:
        raise ParadigmsError(f"No plugin called {origin!r} has been added.")


def offers() -> list[Offer]:
    """Everything that can be selected."""
    return [*_installed()[0], *(offer for added in _added.values() for offer in added)]


def select(kind: str, choice: Choice, seed: int = 0, weights: Weights | None = None) -> Callable:
    """The chosen function, with its settings bound and its output checked."""
    settings: dict[str, Any] = {"name": choice} if isinstance(choice, str) else dict(choice)
    offer = _find(kind, settings.pop("name"), offers())
    title, known = f"The {kind} {offer.name!r}", offer.settings
    if unknown := [name for name in settings if name not in known]:
        advice = f"Choose from {', '.join(known)}." if known else "It has none."
        raise ParadigmsError(f"{title} has no setting {unknown[0]!r}. {advice}")
    if "seed" in known:
        settings.setdefault("seed", seed)
    for name, parameter in known.items():
        if parameter.default is parameter.empty and name not in settings:
            raise ParadigmsError(f"{title} needs the setting {name!r}.")
    if offer.origin == "built-in" and "weights" in inspect.signature(offer.function).parameters:
        settings["weights"] = weights
    return checked(kind, title, partial(offer.function, **settings))


def _find(kind: str, name: str, among: list[Offer]) -> Offer:
    found = [offer for offer in among if (offer.kind, offer.name) == (kind, name)]
    if not found:
        names = ", ".join(sorted({offer.name for offer in among if offer.kind == kind}))
        raise ParadigmsError(
            f"There is no {kind} called {name!r}. "
            f"Choose one of {names}, or install the plugin that provides it."
            + "".join(f" {failure}" for failure in _installed()[1])
        )
    if len(found) > 1:
        raise ParadigmsError(
            f"More than one {kind} is called {name!r}: from "
            f"{' and '.join(offer.origin for offer in found)}. Rename or remove one."
        )
    return found[0]


@cache
def _installed() -> tuple[list[Offer], list[str]]:
    """What built-in and installed plugins offer, and why any were skipped."""
    found, failures = [], []
    for module in _BUILT_IN:
        found += _offers_of(import_module(f".{module}", __package__), "built-in")
    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: entry.name):
        origin = entry.dist.name if entry.dist else entry.name
        try:
            found += _offers_of(entry.load(), origin)
        except Exception as error:
            cause = in_a_line(error).rstrip(".")
            failures.append(f"The plugin {entry.name!r} of {origin} failed to load: {cause}.")
            warnings.warn(failures[-1], stacklevel=1)
    return found, failures


def _offers_of(plugin: object, origin: str) -> list[Offer]:
    found = []

    def register(kind: str, name: str, function: Callable) -> None:
        if not (isinstance(name, str) and name and callable(function)):
            raise TypeError(f"register takes a name and a function, not {name!r} and {function!r}")
        found.append(Offer(kind, name, origin, function))

    # With a manager of its own, a plugin that fails half way leaves nothing behind.
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin() if inspect.isclass(plugin) else plugin, origin)
    manager.check_pending()
    for kind in KINDS:
        getattr(manager.hook, f"paradigms_register_{kind}s")(register=partial(register, kind))
    if not any(manager.get_hookcallers(each) for each in manager.get_plugins()):
        raise ParadigmsError("it has no function marked with @hookimpl.")
    return found


def _name_of(plugin: object) -> str:
    return getattr(plugin, "__name__", type(plugin).__name__)

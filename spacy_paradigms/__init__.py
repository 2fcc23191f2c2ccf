"""Learn a language's inflection from plain text, and label new text with it in spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import ParadigmsError as ParadigmsError
    from .hooks import hookimpl as hookimpl
    from .learning import learn as learn
    from .letters import Letters as Letters
    from .records import Lexemes as Lexemes
    from .records import Splits as Splits
    from .records import Vocabulary as Vocabulary
    from .registry import add_plugin as add_plugin
    from .registry import remove_plugin as remove_plugin
    from .table import Analysis as Analysis
    from .table import Table as Table

# Every `spacy.load` on the machine imports this package, so its names load on first use.
_HOMES = {
    "Analysis": "table",
    "Letters": "letters",
    "Lexemes": "records",
    "ParadigmsError": "errors",
    "Splits": "records",
    "Table": "table",
    "Vocabulary": "records",
    "add_plugin": "registry",
    "hookimpl": "hooks",
    "learn": "learning",
    "remove_plugin": "registry",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)

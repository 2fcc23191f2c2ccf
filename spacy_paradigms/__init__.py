"""Learn a language's inflection from plain text, and label new text with it in spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .core.errors import ParadigmsError as ParadigmsError
    from .core.letters import Letters as Letters
    from .core.records import Lexemes as Lexemes
    from .core.records import Splits as Splits
    from .core.records import Vocabulary as Vocabulary
    from .evaluation.evaluating import evaluate as evaluate
    from .evaluation.experiment import compare as compare
    from .hooks import hookimpl as hookimpl
    from .learning import learn as learn
    from .learning.registry import add_plugin as add_plugin
    from .learning.registry import remove_plugin as remove_plugin
    from .learning.regression import logistic_regression as logistic_regression
    from .table import Analysis as Analysis
    from .table import Table as Table

__version__ = "0.2.0"  # pyproject.toml has it too, in the path of top_level.txt

# Every `spacy.load` on the machine imports this package, so its names load on first use.
_HOMES = {
    "Analysis": "table",
    "Letters": "core.letters",
    "Lexemes": "core.records",
    "ParadigmsError": "core.errors",
    "Splits": "core.records",
    "Table": "table",
    "Vocabulary": "core.records",
    "add_plugin": "learning.registry",
    "compare": "evaluation.experiment",
    "evaluate": "evaluation.evaluating",
    "hookimpl": "hooks",
    "learn": "learning",
    "logistic_regression": "learning.regression",
    "remove_plugin": "learning.registry",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)

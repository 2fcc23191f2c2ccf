"""Reading inputs into a vocabulary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .docs import read_docs as read_docs
    from .inputs import read as read

# These two need spaCy, which learning from counts and reading a table do not.
_HOMES = {"read": "inputs", "read_docs": "docs"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)

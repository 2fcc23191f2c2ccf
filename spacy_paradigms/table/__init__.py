"""The learned table: looking words up, guessing unseen ones, and saving. It needs NumPy alone."""

from .packing import unpack
from .results import Affix, Analysis, Entry, Inflection, Lexeme, Paradigm, Reading
from .table import Table

__all__ = [
    "Affix",
    "Analysis",
    "Entry",
    "Inflection",
    "Lexeme",
    "Paradigm",
    "Reading",
    "Table",
    "unpack",
]

"""A table for people to read: a page of its own, a summary for a notebook, and terminal text."""

from .notebook import notebook_html
from .page import write_report

__all__ = ["notebook_html", "write_report"]

"""A table for people to read: a page of its own, and terminal text."""

from .page import write_report

__all__ = ["write_report"]

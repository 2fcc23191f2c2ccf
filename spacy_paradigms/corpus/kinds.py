"""Telling what a file holds."""

from collections.abc import Callable, Iterator
from itertools import chain

from . import conllu, jsonl, lists, tables
from .files import Part


def opened(
    part: Part, progress: Callable[[int], object] | None = None
) -> tuple[str, Iterator[str]]:
    """A part's kind and its blocks of text. What a `.txt` file holds shows in its first lines."""
    blocks = part.blocks(progress)
    if part.kind != "txt":
        return part.kind, blocks
    head = next(blocks, "")
    formats = {"conllu": conllu, "jsonl": jsonl, "table": tables, "list": lists}
    kind = next((kind for kind, format in formats.items() if format.begins(head)), "text")
    return kind, chain([head], blocks)

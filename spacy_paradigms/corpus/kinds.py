"""Telling what a file holds."""

from collections.abc import Iterator
from itertools import chain

from . import conllu, jsonl
from .files import Part, Progress
from .layouts import Layout, layout_of

_HEAD = 100_000  # characters that show what a file holds


def examined(
    part: Part, progress: Progress = None, wait: bool = True
) -> tuple[str, Layout, Iterator[str]]:
    """A part's kind, its layout if it is a table or a list, and its blocks of text.

    A list is a table that could also be taken line by line, as text.
    Unless we `wait` for more, a stream is judged by the lines that have arrived.
    """
    blocks = part.blocks(progress)
    if part.kind not in ("txt", "table"):
        return part.kind, Layout(), blocks
    first, size = [], 0
    for block in blocks:
        first.append(block)
        size += len(block)
        if size > _HEAD or not (wait or part.size):
            break
    head, blocks = "".join(first), chain(first, blocks)
    for kind, begins in (("conllu", conllu.begins), ("jsonl", jsonl.begins)):
        if begins(head):
            return kind, Layout(), blocks
    layout = layout_of(head, part.kind == "table", part.columns)
    if layout is None:
        return "text", Layout(), blocks
    is_table = part.kind == "table" or layout.named or "lemma" in layout.names
    return "table" if is_table else "list", layout, blocks


def opened(part: Part, progress: Progress = None) -> tuple[str, Iterator[str]]:
    """A part's kind and its blocks of text."""
    kind, _, blocks = examined(part, progress, wait=False)
    return kind, blocks

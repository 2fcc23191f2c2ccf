"""Sharing out files, and parts of large ones, among workers."""

import codecs
from collections.abc import Iterator
from dataclasses import replace

from .files import BLOCK, GZIP, Part
from .kinds import opened

SMALLEST_TASK, LARGEST_TASK = 1 << 20, 1 << 28  # in bytes


def tasks(parts: list[Part], workers: int, largest: int = LARGEST_TASK) -> Iterator[list[Part]]:
    """The same lines in the same order, in about two runs for each worker."""
    share = sum(part.size for part in parts) // (2 * workers)
    size = min(max(share, SMALLEST_TASK), largest)
    task: list[Part] = []
    filled = 0
    for file in parts:
        for part in divided(replace(file, path=file.path.absolute()), size):
            task.append(part)
            filled += part.size
            if filled >= size:
                yield task
                task, filled = [], 0
    if task:
        yield task


def divided(file: Part, size: int) -> Iterator[Part]:
    """Parts of about `size` bytes, if the file is plain and its lines stand alone."""
    if file.size <= size or (kind := opened(file)[0]) not in ("text", "jsonl") or _is_packed(file):
        yield file
        return
    with file.path.open("rb") as stream:
        start, line = 0, 1
        while stream.peek(1):
            lines, data = 0, b""
            while (missing := start + size - stream.tell()) > 0 or not _ends_word(data):
                data = stream.read(min(missing, BLOCK)) if missing > 0 else stream.readline(BLOCK)
                if not data:
                    break
                lines += data.count(b"\n")
            taken = stream.tell() - start
            yield replace(file, kind=kind, start=start, size=taken, whole=False, first_line=line)
            start, line = start + taken, line + lines


def _is_packed(file: Part) -> bool:
    """Whether a line's end is anything but the one byte that it is in UTF-8."""
    with file.path.open("rb") as stream:
        is_marked = stream.read(2) in (GZIP, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return is_marked or "\n".encode(file.encoding or "utf-8") != b"\n"


def _ends_word(data: bytes) -> bool:
    """Whether bytes end a line, and are known not to end it with a hyphen."""
    return data.endswith(b"\n") and data.rstrip()[-1:] not in b"-\xad\x90"

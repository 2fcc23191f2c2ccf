"""Streaming the text of a file, or of a part of one."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from ..core.errors import ParadigmsError

STDIN = Path("-")
BLOCK = 1 << 18  # bytes read at a time, and characters in the longest piece of a line
MAX_LINE = 100_000_000  # characters in a line that must be read whole, such as one of JSON

KINDS = {
    ".txt": "txt",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".spacy": "spacy",
    ".tsv": "table",
    ".csv": "table",
}
READABLE = ".txt, .jsonl, .conllu, .spacy, .tsv or .csv, gzipped or not"
# Any other ending is read as text, since corpora are often named like `europarl.pt`.
_UNREADABLE = ".bz2 .doc .docx .epub .htm .html .json .ods .odt .parquet .pdf .rtf .tar .tgz"
_UNREADABLE += " .xls .xlsx .xml .xz .zip .zst"
GZIP = b"\x1f\x8b"

Progress = Callable[[int], object] | None  # is told of each so many bytes read


@dataclass(frozen=True)
class Part:
    """A file, or whole lines of one."""

    path: Path
    encoding: str | None = None
    kind: str = "txt"
    start: int = 0  # in bytes
    size: int = 0  # in bytes on disk; 0 for a stream
    whole: bool = True
    first_line: int = 1
    number: int = 1  # of the file, among those read
    columns: tuple[str, ...] = ()  # the user's names for them, should it be a table
    in_folder: bool = False  # it was found, not named

    @property
    def name(self) -> str:
        return "Standard input" if self.path == STDIN else str(self.path)

    def error(self, line: int, cause: object) -> ParadigmsError:
        """An error that names the file and the line."""
        return ParadigmsError(f"{self.name}, line {line}: {cause}")

    @contextmanager
    def open(self, progress: Progress = None) -> Iterator[Callable]:
        """Yield a function that gives the next block of bytes, unzipped, and b"" at the end."""
        try:
            with ExitStack() as stack:
                raw: Any = sys.stdin.buffer
                if self.path != STDIN:
                    raw = stack.enter_context(self.path.open("rb"))
                if self.start:
                    raw.seek(self.start)
                zipped = self.size and self.whole and raw.peek(2).startswith(GZIP)
                stream = stack.enter_context(gzip.open(raw)) if zipped else raw
                done = 0

                def read() -> bytes:
                    nonlocal done
                    if not self.size:
                        return stream.read1(BLOCK)  # what has arrived, without waiting for more
                    data = stream.read(BLOCK if self.whole else min(BLOCK, self.size - done))
                    before, done = done, raw.tell() - self.start
                    if progress:
                        progress(done - before)
                    return data

                yield read
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ParadigmsError(f"{self.path} is a damaged gzip file: {error}.") from error
        except OSError as error:
            raise ParadigmsError(f"Could not read {self.path}: {error.strerror}.") from error

    def blocks(self, progress: Progress = None) -> Iterator[str]:
        """The text, in blocks of whole lines. An over-long line comes in pieces, cut at spaces."""
        pending = ""
        for text in self._decoded(progress):
            pending += text
            while len(pending) > BLOCK and pending.find("\n", 0, BLOCK) < 0:
                yield (piece := next(pieces(pending, BLOCK)))
                pending = pending[len(piece) :]
            if cut := pending.rfind("\n") + 1:
                yield pending[:cut]
                pending = pending[cut:]
        if pending:
            yield pending

    def lines(self, blocks: Iterable[str] | None = None) -> Iterator[tuple[int, str]]:
        """Each whole line with its number, from the part's blocks."""
        number, held = self.first_line, []
        for block in self.blocks() if blocks is None else blocks:
            held.append(block)
            if sum(map(len, held)) > MAX_LINE:
                raise self.error(
                    number,
                    f"the line is longer than the limit of {MAX_LINE:,} characters. "
                    "Divide it, or save its text as .txt, whose lines have no limit.",
                )
            if block.endswith("\n"):
                lines = "".join(held)[:-1].split("\n")
                yield from enumerate(lines, number)
                number, held = number + len(lines), []
        if held:
            yield number, "".join(held)

    def _decoded(self, progress: Progress) -> Iterator[str]:
        """The text as it is read, with every line's end as a line feed."""
        name = self.encoding or "utf-8"
        # A byte-order mark overrules the name, as it does in a browser.
        codec = webencodings.IncrementalDecoder(
            webencodings.Encoding(name, codecs.lookup(name)), errors="strict"
        )
        decoder = io.IncrementalNewlineDecoder(codec, translate=True)
        line = self.first_line
        with self.open(progress) as read:
            for data in chain(iter(read, b""), [b""]):
                try:
                    text = decoder.decode(data, final=not data).replace("\ufeff", "")
                except UnicodeError as error:
                    good = getattr(error, "object", b"")[: getattr(error, "start", 0)]
                    raise self._not_text(line + good.count(b"\n")) from error
                if "\0" in text:
                    raise self._not_text(line + text.count("\n", 0, text.index("\0")))
                if self.encoding and _garbled(data, text):
                    raise self.error(
                        line,
                        f"this is UTF-8 text, which --encoding {name} would garble. "
                        "Save all the inputs in one encoding.",
                    )
                line += text.count("\n")
                yield text

    def _not_text(self, line: int) -> ParadigmsError:
        return self.error(
            line,
            f"this is not {self.encoding or 'UTF-8'} text. Save the file as UTF-8, "
            "or name its encoding with --encoding (such as cp1252).",
        )


def _garbled(data: bytes, text: str) -> bool:
    """Whether bytes are UTF-8, which hardly happens by chance, and were read as something else."""
    try:
        meant = codecs.getincrementaldecoder("utf-8-sig")().decode(data)
    except UnicodeError:
        return False
    sign = re.search(r"[^\0-\x7f\ufeff]", meant)
    return sign is not None and sign[0] not in text and "\0" not in meant


def pieces(text: str, size: int) -> Iterator[str]:
    """Text in pieces of at most `size` characters, cut after whitespace where there is any."""
    start = 0
    while len(text) - start > size:
        last_space = max(text.rfind(space, start, start + size) for space in " \n\t。")
        stop = last_space + 1 or start + size
        yield text[start:stop]
        start = stop
    yield text[start:]


def whole(path: str | Path, encoding: str | None = None) -> Part:
    """One file as a part. Its kind is the one that its name promises."""
    path = Path(path)
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise ParadigmsError(
            f"There is no text encoding called {encoding!r}. Try one such as cp1252 or utf-16."
        ) from None
    if path != STDIN and not path.exists():
        raise ParadigmsError(f"There is no file or folder called {path}.")
    if ending(path) in _UNREADABLE.split():
        raise ParadigmsError(f"{path}: cannot read {ending(path)} files. Save it as {READABLE}.")
    size = path.stat().st_size if path != STDIN and path.is_file() else 0
    return Part(path, encoding, KINDS.get(ending(path), "txt"), size=size)


def ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix

"""Finding input files, cutting them into parts, and streaming their text."""

import codecs
import gzip
import io
import os
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import webencodings

from ..core.errors import ParadigmsError

STDIN = Path("-")
BLOCK = 1 << 18  # bytes read at a time, and characters in the longest piece of a line
MAX_LINE = 100_000_000  # characters in a line that must be read whole, such as one of JSON

_KINDS = {
    ".txt": "txt",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".spacy": "spacy",
    ".tsv": "table",
    ".csv": "table",
}
_READABLE = ".txt, .jsonl, .conllu, .spacy, .tsv or .csv, gzipped or not"
# Any other ending is read as text, since corpora are often named like `europarl.pt`.
_UNREADABLE = ".bz2 .doc .docx .epub .htm .html .json .ods .odt .parquet .pdf .rtf .tar .tgz"
_UNREADABLE += " .xls .xlsx .xml .xz .zip .zst"
_GZIP = b"\x1f\x8b"
_NAMED = 10  # files that a warning names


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
    def open(self, progress: Callable[[int], object] | None = None) -> Iterator[Callable]:
        """Yield a function that gives the next block of bytes, unzipped, and b"" at the end."""
        try:
            with ExitStack() as stack:
                raw: Any = sys.stdin.buffer
                if self.path != STDIN:
                    raw = stack.enter_context(self.path.open("rb"))
                if self.start:
                    raw.seek(self.start)
                zipped = self.size and self.whole and raw.peek(2).startswith(_GZIP)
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

    def blocks(self, progress: Callable[[int], object] | None = None) -> Iterator[str]:
        """The text, in blocks of whole lines. An over-long line comes in pieces, cut at spaces."""
        name = self.encoding or "utf-8"
        # A byte-order mark overrules the name, as it does in a browser.
        codec = webencodings.IncrementalDecoder(
            webencodings.Encoding(name, codecs.lookup(name)), errors="strict"
        )
        decoder = io.IncrementalNewlineDecoder(codec, translate=True)
        line, pending, more = self.first_line, "", True
        with self.open(progress) as read:
            while more:
                more = bool(data := read())
                try:
                    text = decoder.decode(data, final=not more).replace("\ufeff", "")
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

    def split(self, size: int) -> Iterator["Part"]:
        """Parts of about `size` bytes, if the file is plain and its lines stand alone."""
        by_line = self.kind in ("text", "jsonl") and self.size > size
        if not by_line or "\n".encode(self.encoding or "utf-8") != b"\n":
            yield self
            return
        with self.path.open("rb") as file:
            if file.peek(2).startswith((_GZIP, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                yield self
                return
            start, line = 0, 1
            while file.peek(1):
                lines, data = 0, b""
                while (missing := start + size - file.tell()) > 0 or not _ends_word(data):
                    data = file.read(min(missing, BLOCK)) if missing > 0 else file.readline(BLOCK)
                    if not data:
                        break
                    lines += data.count(b"\n")
                stop = file.tell()
                yield replace(self, start=start, size=stop - start, whole=False, first_line=line)
                start, line = stop, line + lines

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


def _ends_word(data: bytes) -> bool:
    """Whether bytes end a line, and are known not to end it with a hyphen."""
    return data.endswith(b"\n") and data.rstrip()[-1:] not in b"-\xad\x90"


def pieces(text: str, size: int) -> Iterator[str]:
    """Text in pieces of at most `size` characters, cut after whitespace where there is any."""
    start = 0
    while len(text) - start > size:
        stop = (
            max(text.rfind(space, start, start + size) for space in " \n\t。") + 1 or start + size
        )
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
    if _ending(path) in _UNREADABLE.split():
        raise ParadigmsError(f"{path}: cannot read {_ending(path)} files. Save it as {_READABLE}.")
    size = path.stat().st_size if path != STDIN and path.is_file() else 0
    return Part(path, encoding, _KINDS.get(_ending(path), "txt"), size=size)


def find(
    paths: Iterable[str | Path], encoding: str | None = None, columns: tuple[str, ...] = ()
) -> list[Part]:
    """The files named and those in the folders named, each once."""
    named = list(map(Path, paths))
    files: dict[str, Path] = {}
    for path in named:
        for file in _files_in(path) if path.is_dir() else [path]:
            files.setdefault(os.path.realpath(file), file)
    wanted = set(map(os.path.realpath, named))
    return [
        replace(whole(file, encoding), number=n, columns=columns, in_folder=real not in wanted)
        for n, (real, file) in enumerate(files.items(), 1)
    ]


def _files_in(folder: Path) -> list[Path]:
    files, closed, seen = [], list[OSError](), set()
    for place, folders, names in os.walk(folder, onerror=closed.append, followlinks=True):
        if (real := os.path.realpath(place)) in seen:  # links may form a loop
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(place, name) for name in names if not name.startswith((".", "~$"))]
    known = sorted(file for file in files if _ending(file) in _KINDS)
    readable = [file for file in known if os.access(file, os.R_OK)]
    unreadable = [*(error.filename for error in closed), *sorted({*known} - {*readable})]
    leave_out(unreadable, "cannot be opened")
    if not readable:
        raise ParadigmsError(f"Found no words in {folder}: it has no file ending in {_READABLE}.")
    leave_out(sorted({*files} - {*known}), f"a folder is searched for {_READABLE}")
    return readable


def leave_out(paths: Sequence[str | Path], reason: str) -> None:
    """Warn of what a folder holds that is not read."""
    if paths:
        more = f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else ""
        names = ", ".join(map(str, paths[:_NAMED]))
        warnings.warn(f"Left out {names}{more}: {reason.removesuffix('.')}.", stacklevel=2)


def _ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix

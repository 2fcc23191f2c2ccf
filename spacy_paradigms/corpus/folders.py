"""Finding the input files, also in folders."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..core.errors import ParadigmsError
from .files import KINDS, READABLE, Part, ending, whole

_NAMED = 10  # files that a warning names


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
    known = sorted(file for file in files if ending(file) in KINDS)
    readable = [file for file in known if os.access(file, os.R_OK)]
    unreadable = [*(error.filename for error in closed), *sorted({*known} - {*readable})]
    leave_out(unreadable, "cannot be opened")
    if not readable:
        raise ParadigmsError(f"Found no words in {folder}: it has no file ending in {READABLE}.")
    leave_out(sorted({*files} - {*known}), f"a folder is searched for {READABLE}")
    return readable


def leave_out(paths: Sequence[str | Path], reason: str) -> None:
    """Warn of what a folder holds that is not read."""
    if paths:
        more = f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else ""
        names = ", ".join(map(str, paths[:_NAMED]))
        warnings.warn(f"Left out {names}{more}: {reason.removesuffix('.')}.", stacklevel=2)

"""Writing an output whole or not at all, with the rights of what it replaces."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from .errors import ParadigmsError

_SCRATCH = ".draft-"
# Windows would pass a private folder's rights on to the files that leave it.
_SCRATCH_MODE = 0o777 if os.name == "nt" else 0o700


@contextmanager
def replacing_file(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to. If all goes well, that file then takes the place of `path`."""
    if Path(path).is_dir():
        raise ParadigmsError(f"{path} is a folder. Give the name of a file to write.")
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe, such as /dev/stdout, is written and never replaced
        return
    refuse_read_only(Path(path))
    with _draft_of(path) as (draft, target):
        yield draft
        _finish(draft, target)
        draft.replace(target)


@contextmanager
def updating_folder(path: str | Path, obsolete: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield an empty folder to fill. If all goes well, its files then move into `path`.

    Of what `path` held, the `obsolete` files go unless they are written again. The rest stays.
    """
    with _draft_of(path) as (draft, target):
        draft.mkdir()
        yield draft
        # The deepest first, so that a pipeline's config never names what is not there yet.
        files = sorted(filter(Path.is_file, draft.rglob("*")), key=lambda file: -len(file.parts))
        moves = {Path(path, file.relative_to(draft)): file for file in files}
        gone = set(obsolete) - set(moves)
        for old in (*moves, *gone):
            refuse_read_only(old)
            refuse_read_only(old.parent)
        for old, new in moves.items():
            _finish(new, old)
        if not target.exists():
            draft.rename(target)
            return
        for old, new in moves.items():
            old.parent.mkdir(parents=True, exist_ok=True)
            new.replace(old)
        for old in gone:
            old.unlink()


def contents(folder: Path) -> list[Path]:
    """What a folder holds, but for drafts that a killed process left."""
    return [file for file in folder.glob("*") if not file.name.startswith(_SCRATCH)]


def refuse_read_only(file: Path) -> None:
    """A rename would replace a protected file, and so would anything that root does."""
    if file.exists() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise ParadigmsError(f"{file} is read-only. Make it writable, or save somewhere else.")


@contextmanager
def _draft_of(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """A free path on the same disk as `path`, and where `path` really leads."""
    target = Path(path).resolve()
    scratch = (target if target.is_dir() else target.parent) / f"{_SCRATCH}{uuid4().hex}"
    try:
        scratch.mkdir(_SCRATCH_MODE, parents=True)
        yield scratch / target.name, target
    except OSError as error:
        raise ParadigmsError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _finish(draft: Path, target: Path) -> None:
    """Get a file onto the disk, with the owner and permissions of the one that it replaces."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    if target.exists():
        old = target.stat()
        if hasattr(os, "chown"):
            with suppress(OSError):  # a member may set the group, but only root the owner
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        shutil.copymode(target, draft)

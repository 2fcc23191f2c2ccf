"""Writing an output whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import ParadigmsError


@contextmanager
def replacing_file(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to. If all goes well, that file then takes the place of `path`."""
    if Path(path).is_dir():
        raise ParadigmsError(f"{path} is a folder. Give the name of a file to write.")
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe, such as /dev/stdout, is written and never replaced
        return
    with _draft_of(path) as (draft, target):
        yield draft
        _finish(draft, target)
        draft.replace(target)


@contextmanager
def replacing_folder(path: str | Path) -> Iterator[Path]:
    """Yield an empty folder to fill. If all goes well, it then takes the place of `path`."""
    refuse_fixed_folder(path)
    with _draft_of(path) as (draft, target):
        draft.mkdir()
        yield draft
        _finish(draft, target)
        if not target.exists():
            draft.rename(target)
        elif not _exchange(draft, target):
            previous = target.rename(draft.with_name(f"{target.name}.previous"))
            try:
                draft.rename(target)
            except BaseException:
                previous.rename(target)
                raise


def refuse_fixed_folder(path: str | Path) -> None:
    """Stop if no new folder can take the place of `path`."""
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise ParadigmsError(f"{path} is a file. Give the name of a folder to write.")
    if Path.cwd().is_relative_to(target):  # the user's shell would be left in a deleted folder
        raise ParadigmsError(
            f"{target} is replaced as a whole, and you are in it. Run the command from outside it."
        )
    if os.path.ismount(target):
        raise ParadigmsError(
            f"{path} is a mounted disk, which cannot be replaced. Name a folder inside it."
        )


def refuse_overwrite(output: str | Path, inputs: Iterable[str | Path]) -> None:
    """Stop if writing `output` would replace one of `inputs`, or a folder that holds one."""
    if not Path(output).exists():
        return
    for source in map(Path, inputs):
        if source.exists() and any(map(Path(output).samefile, (source, *source.resolve().parents))):
            raise ParadigmsError(
                f"Writing {output} would replace the input {source}. Choose another --output."
            )


@contextmanager
def _draft_of(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """A free path on the same disk as `path`, and where `path` really leads."""
    target = Path(path).resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=target.parent) as scratch:
            yield Path(scratch, target.name), target
    except OSError as error:
        raise ParadigmsError(f"Could not write {path}: {error.strerror or error}.") from error


def _finish(draft: Path, target: Path) -> None:
    """Get the draft onto the disk, with the permissions of what it replaces."""
    for file in filter(Path.is_file, (draft, *draft.rglob("*"))):
        with file.open("r+b") as written:
            os.fsync(written.fileno())
    if target.exists():
        shutil.copymode(target, draft)


def _exchange(a: Path, b: Path) -> bool:
    """Swap two folders in one step, if the system can. No rename replaces a full folder."""
    if sys.platform == "win32":
        return False
    libc, here, swap = ctypes.CDLL(None), -100, 2  # AT_FDCWD; RENAME_EXCHANGE and RENAME_SWAP
    if hasattr(libc, "renameat2"):
        return libc.renameat2(here, bytes(a), here, bytes(b), swap) == 0
    return hasattr(libc, "renamex_np") and libc.renamex_np(bytes(a), bytes(b), swap) == 0

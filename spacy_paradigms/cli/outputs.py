"""The one way that commands write: what an `--output` may replace, and what it must keep."""

import filecmp
import os
import stat
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from ..core.atomic import contents, refuse_read_only, replacing_file, updating_folder
from ..core.errors import ParadigmsError
from ..core.settings import Settings
from . import models

if TYPE_CHECKING:
    from spacy.language import Language

    from ..table import Table

STANDARD_OUTPUT = (None, "-", "/dev/stdout")


@contextmanager
def text_output(
    path: str | None, inputs: Iterable[Path] = (), is_sheet: bool = False
) -> Iterator[TextIO]:
    """Standard output, or a file that is replaced once it is whole."""
    if path is None or path in STANDARD_OUTPUT:
        _refuse_inputs(sys.stdout, inputs)
        # A program must get the data as it is, so only what a terminal shows is escaped.
        yield sys.stdout if sys.stdout.isatty() else getattr(sys.stdout, "exact", sys.stdout)
        return
    output = Path(path)
    _refuse_inputs(output, inputs)
    for folder in output.resolve().parents:
        if models.component_names(folder) and output.resolve() in models.pipeline_files(folder):
            _refuse(path, f"is a part of the pipeline {folder}")
    with replacing_file(path) as draft:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        if is_sheet:
            _refuse_edits(output, draft)


@contextmanager
def sheets_output(path: str) -> Iterator[Path]:
    """A folder to fill with files that users edit. They join whatever else `path` holds."""
    _folder_contents(path)
    with updating_folder(path) as draft:
        yield draft
        for file in sorted(draft.iterdir()):
            _refuse_edits(Path(path, file.name), file)


@contextmanager
def shard_output(path: str, inputs: Iterable[Path]) -> Iterator[Path]:
    """A folder to fill with shards, which then replace all earlier ones in `path`."""
    with locked(path):
        old = _folder_contents(path)
        if not all(file.match("part-??????.*") and file.is_file() for file in old):
            _refuse(path, "holds more than shards")
        _refuse_inputs(Path(path), inputs)
        with updating_folder(path, obsolete=old) as draft:
            yield draft


@contextmanager
def retraining(
    path: str | Path, lang: str, settings: Settings, inputs: Iterable[str | Path]
) -> "Iterator[tuple[Language, Any, Table | None]]":
    """Yield a pipeline and its component to train, and the old table, if of this language.

    The pipeline is saved at the end. One that `path` held keeps all but its table and settings.
    """
    nlp = models.blank_pipeline(lang)
    _refuse_inputs(Path(path), map(Path, inputs))
    with locked(path):
        old = _replaced_table(path)
        name, config = "paradigms", asdict(settings)
        if old is not None and old.lang == nlp.meta["lang"]:
            nlp, previous = models.load_pipeline(path)
            name, config = previous.name, {**nlp.get_pipe_config(previous.name), **config}
            del config["factory"]
            nlp.remove_pipe(name)
            nlp.meta = {"lang": old.lang}
        elif old is not None and old.has_corrections:
            _refuse(path, f"holds corrections for the language {old.lang!r}")
        else:
            old = None
        yield nlp, nlp.add_pipe("paradigms", name, config=config), old
        _save(nlp, path)


def save_corrected(model: Path, table: "Table", path: Path) -> None:
    """Save the pipeline `model` with a new table, in place or as a copy. The caller locks."""
    if path.resolve() == model.resolve():
        table.to_disk(models.table_file(model))
        return
    old = _replaced_table(path)
    if old is not None and old.has_corrections and not _corrections(old) <= _corrections(table):
        _refuse(path, "holds corrections of its own")
    nlp, component = models.load_pipeline(model)
    component.table = table
    _save(nlp, path)


@contextmanager
def locked(path: str | Path) -> Iterator[None]:
    """Have writers of a folder take turns, from reading what it holds to saving."""
    from filelock import FileLock, Timeout

    target = Path(path).resolve()
    file = target.parent / f".{target.name}.lock"
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        warnings.warn(f"Waiting for another command that is writing {path}.", stacklevel=1)
        lock.acquire()
    except OSError as error:
        raise ParadigmsError(f"Could not write beside {path}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):  # Windows deletes no open file, but there filelock does it
            file.unlink()  # filelock sees when the file that it has locked is gone, and tries again
        lock.release()


def _replaced_table(path: str | Path) -> "Table | None":
    """The table that saving to `path` would replace. Nothing else may be in the way."""
    if not _folder_contents(path):
        return None
    names = models.component_names(Path(path))
    if names is None:
        _refuse(path, "is not a spaCy pipeline")
    if len(names) > 1 or (names and not models.has_table(path, names[0])):
        _refuse(path, f"has the components {', '.join(names)}")
    if not names:
        return None
    refuse_read_only(models.table_file(path))
    try:
        return models.load_table(path)
    except ParadigmsError as error:
        raise ParadigmsError(f"{error} Delete {path} first, with any corrections in it.") from error


def _save(nlp: "Language", path: str | Path) -> None:
    """Save over at most a table of ours. The name, author and so on that `path` had stay."""
    names = models.component_names(Path(path))
    if names is not None:
        nlp.meta.update(models.description(path))
    old_tables = [models.table_file(path)] if names else []
    with updating_folder(path, obsolete=old_tables) as draft:
        nlp.to_disk(draft)


def _corrections(table: "Table") -> set[object]:
    given = (said for said in table.vocabulary().given if said.corrected)
    return {*table.columns.named, *((s.form, s.start, s.end, s.lemma, s.paradigm) for s in given)}


def _folder_contents(path: str | Path) -> list[Path]:
    if Path(path).exists() and not Path(path).is_dir():
        _refuse(path, "is a file, and not a spaCy pipeline or other folder")
    return contents(Path(path))


def _refuse_edits(old: Path, new: Path) -> None:
    if old.is_file() and old.stat().st_size and not filecmp.cmp(new, old, shallow=False):
        _refuse(old, "differs from this export, and may hold edits")


def _refuse_inputs(output: Path | TextIO, inputs: Iterable[Path]) -> None:
    """Stop if `output` is one of the inputs, or a folder that holds one. `-` is standard input."""
    if written := _identity(output):
        for source in inputs:
            read = [sys.stdin] if str(source) == "-" else [source, *source.resolve().parents]
            if written in map(_identity, read):
                name = "the file on standard input" if str(source) == "-" else source
                raise ParadigmsError(f"The output would replace the input, {name}. Choose another.")


def _identity(file: Any) -> tuple[int, int] | None:
    """What a file or folder is under any name. None for a terminal, a pipe or what is absent."""
    try:
        found = os.stat(file if isinstance(file, Path) else file.fileno())
    except OSError:
        return None
    is_stored = stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)
    return (found.st_dev, found.st_ino) if is_stored else None


def _refuse(path: str | Path, reason: str) -> NoReturn:
    raise ParadigmsError(
        f"{path} {reason}, so it will not be replaced. Choose another --output, or delete it first."
    )

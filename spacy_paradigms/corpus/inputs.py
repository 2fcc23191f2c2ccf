"""Reading files of every kind, here or on workers."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from tqdm import tqdm

from ..core.errors import ParadigmsError
from ..core.records import Token, Vocabulary
from . import docs, folders, frequencies, jsonl, parallel, prose, tables
from .columns import COLUMNS, TEXT, checked
from .counting import Counts
from .files import Part, Progress
from .kinds import examined
from .layouts import Layout
from .tasks import tasks
from .tokens import Tokens


class Reading(NamedTuple):
    """What a file was taken for."""

    account: str  # empty if it was left out
    layout: Layout


def read(
    paths: str | Path | Iterable[str | Path],
    nlp: Language,
    *,
    ignore: Collection[str] = (),
    columns: str | Sequence[str] = (),
    encoding: str | None = None,
    wordfreq: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    report: Callable[[str], object] | None = None,
) -> Vocabulary:
    """The vocabulary of files and folders, and of the language's `wordfreq` list if asked.

    `report` is told what each input was taken for.
    """
    ignore, columns = _ignored(ignore), checked(columns)
    parts = folders.find([paths] if isinstance(paths, str | Path) else paths, encoding, columns)
    counts = Counts(Tokens(nlp))
    if wordfreq:
        frequencies.read(counts.tally)
    with parallel.pool(workers, scheduler) as pool, progress_bar(parts, "Reading") as bar:
        remote, readings = [], {}
        for part in parts:
            if part.size and not pool.serial:  # a worker cannot read our pipes
                remote.append(part)
            else:
                readings[part.number] = _add(counts, part, ignore, bar.update)
        task = partial(_count, counts.tokens, ignore)
        for counted, its_readings, done in pool.map(task, tasks(remote, pool.size)):
            counts.update(counted)
            readings.update(its_readings)
            counts.make_room(pool.map)
            bar.update(done)
        bar.close()
        for line in _account(parts, readings, columns):
            if report:
                report(line)
        vocabulary = counts.vocabulary(pool.map)
    return replace(vocabulary, counts=vocabulary.counts * 0) if "count" in ignore else vocabulary


def progress_bar(parts: Iterable[Part], name: str, hidden: bool = False) -> tqdm:
    """A bar over the bytes of `parts`, shown only on a terminal."""
    total = sum(part.size for part in parts)
    disable = hidden or not total or None
    return tqdm(desc=name, total=total, unit="B", unit_scale=True, leave=False, disable=disable)


def _ignored(names: Collection[str]) -> set[str]:
    ignore = set(names.split(",") if isinstance(names, str) else names)
    if unknown := sorted(ignore - set(COLUMNS)):
        raise ParadigmsError(f"Cannot ignore {unknown[0]!r}. Choose among {', '.join(COLUMNS)}.")
    split = {"stem", "suffix"}  # either one gives the other away
    return ignore | split if ignore & split else ignore


def _count(
    tokens: Tokens, ignore: Collection[str], parts: list[Part]
) -> tuple[Counts, dict[int, Reading], int]:
    counts = Counts(tokens)
    readings = {part.number: _add(counts, part, ignore) for part in parts}
    return counts, readings, sum(part.size for part in parts)


def _add(counts: Counts, part: Part, ignore: Collection[str], progress: Progress = None) -> Reading:
    kind, layout, blocks = examined(part, progress)
    lines = part.lines(blocks)
    if layout.doubt and part.in_folder:
        return Reading("", layout)
    if kind == "text":
        for block in prose.unbroken(blocks):
            counts.add_text(block)
        return Reading("running text", layout)
    if kind == "jsonl":
        for _, text in jsonl.texts(part, lines):
            counts.add_text(text)
        return Reading("running text, in JSON Lines", layout)
    if list(layout.names) == [TEXT]:
        for block in blocks:
            counts.add_text(re.sub("\n(?!\n)", " ", block))
        return Reading("running text, a token a line", layout)
    if TEXT in layout.names and "form" not in layout.names:
        for _, row in tables.parse(part, layout, lines):
            counts.add_text(row[TEXT])
        return Reading(f"running text, in column {layout.names.index(TEXT) + 1}", layout)
    if kind in ("table", "list"):
        return Reading(tables.read(part, layout, lines, counts.tally, ignore), layout)
    size, said = 0, set[str]()
    for found in docs.annotated(part, kind, lines):
        tokens, words = (docs.believed(its, ignore) for its in found)
        counts.add_sentence(tokens, words)
        size += len(tokens)
        said.update(name for name in Token._fields[1:] if any(getattr(t, name) for t in tokens))
    return Reading(tables.described(size, "token", [n for n in Token._fields if n in said]), layout)


def _account(parts: list[Part], readings: dict[int, Reading], columns: Sequence[str]) -> list[str]:
    """What each file was taken for. Texts found in folders share a line."""
    alike: dict[tuple[str, int], list[str]] = {}
    for part in parts:
        account, layout = readings[part.number]
        if account:
            shared = part.in_folder and account.startswith("running text")
            alike.setdefault((account, 0 if shared else part.number), []).append(part.name)
        else:
            folders.leave_out([part.name], layout.doubt)
    used = {tuple(reading.layout.names) or (TEXT,) for reading in readings.values()}
    if columns and tuple(columns) not in used:
        raise ParadigmsError(
            f"--columns {','.join(columns)} fits no input. It names every column of a table "
            "whose header, if it has one, does not name them all."
        )
    return [
        f"{names[0]}{f' and {len(names) - 1:,} more' if len(names) > 1 else ''}: {account}"
        for (account, _), names in alike.items()
    ]

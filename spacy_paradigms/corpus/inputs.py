"""Reading files of every kind, here or on workers."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from spacy.language import Language
from tqdm import tqdm

from ..core.errors import ParadigmsError
from ..core.records import Vocabulary
from . import conllu, docs, files, frequencies, jsonl, lists, parallel, tables
from .counting import Counts
from .files import Part
from .kinds import opened
from .tokens import Tokens

SMALLEST_TASK, LARGEST_TASK = 1 << 20, 1 << 28  # in bytes


def read(
    paths: str | Path | Iterable[str | Path],
    nlp: Language,
    *,
    ignore: Collection[str] = (),
    encoding: str | None = None,
    wordfreq: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
) -> Vocabulary:
    """The vocabulary of files and folders, and of the language's `wordfreq` list if asked."""
    ignore = _ignored(ignore)
    parts = files.find([paths] if isinstance(paths, str | Path) else paths, encoding)
    counts = Counts(Tokens(nlp))
    if wordfreq:
        frequencies.read(counts.tally)
    with parallel.pool(workers, scheduler) as pool, progress_bar(parts, "Reading") as bar:
        remote = []
        for part in parts:
            if part.size and not pool.serial:  # a worker cannot read our pipes
                remote.append(part)
            else:
                _add(counts, part, ignore, bar.update)
        task = partial(_count, counts.tokens, ignore)
        for counted, done in pool.map(task, tasks(remote, pool.size, LARGEST_TASK)):
            counts.update(counted)
            counts.make_room(pool.map)
            bar.update(done)
        vocabulary = counts.vocabulary(pool.map)
    return replace(vocabulary, counts=vocabulary.counts * 0) if "count" in ignore else vocabulary


def tasks(parts: list[Part], workers: int, largest: int) -> Iterator[list[Part]]:
    """The same lines in the same order, in about two runs for each worker."""
    share = sum(part.size for part in parts) // (2 * workers)
    size = min(max(share, SMALLEST_TASK), largest)
    task: list[Part] = []
    filled = 0
    for file in parts:
        if file.size > size:
            file = replace(file, kind=opened(file)[0])
        for part in replace(file, path=file.path.absolute()).split(size):
            task.append(part)
            filled += part.size
            if filled >= size:
                yield task
                task, filled = [], 0
    if task:
        yield task


def progress_bar(parts: Iterable[Part], name: str, hidden: bool = False) -> tqdm:
    """A bar over the bytes of `parts`, shown only on a terminal."""
    total = sum(part.size for part in parts)
    disable = hidden or not total or None
    return tqdm(desc=name, total=total, unit="B", unit_scale=True, leave=False, disable=disable)


def _ignored(names: Collection[str]) -> set[str]:
    ignore = set(names.split(",") if isinstance(names, str) else names)
    if unknown := sorted(ignore - set(tables.COLUMNS)):
        raise ParadigmsError(
            f"Cannot ignore {unknown[0]!r}. Choose among {', '.join(tables.COLUMNS)}."
        )
    split = {"stem", "suffix"}  # either one gives the other away
    return ignore | split if ignore & split else ignore


def _count(tokens: Tokens, ignore: Collection[str], parts: list[Part]) -> tuple[Counts, int]:
    counts = Counts(tokens)
    for part in parts:
        _add(counts, part, ignore)
    return counts, sum(part.size for part in parts)


def _add(
    counts: Counts,
    part: Part,
    ignore: Collection[str],
    progress: Callable[[int], object] | None = None,
) -> None:
    kind, blocks = opened(part, progress)
    lines = part.lines(blocks)
    match kind:
        case "text":
            for block in blocks:
                counts.add_text(block)
        case "jsonl":
            for _, text in jsonl.texts(part, lines):
                counts.add_text(text)
        case "list":
            lists.read(part, lines, counts.tally, counts="count" not in ignore)
        case "table":
            tables.read(part, lines, counts.tally, ignore)
        case "conllu":
            for sentence in conllu.parse(part, lines):
                counts.add_sentence(docs.believed(sentence.tokens, ignore))
        case "spacy":
            for doc in docs.stored(part):
                for tokens in docs.sentences(doc):
                    counts.add_sentence(docs.believed(tokens, ignore))

"""Label text, JSON Lines or CoNLL-U with paradigms, base forms and splits."""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TextIO

from ..core.errors import ParadigmsError
from . import options, outputs

if TYPE_CHECKING:
    from ..corpus.files import Part, Progress

LARGEST_TASK = 1 << 23  # bytes of input behind one shard


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a pipeline folder")
    add("files", nargs="*", metavar="FILE", help="a file or a folder (standard input)")
    add("--format", choices=("tsv", "jsonl", "conllu"), default="tsv", help="(%(default)s)")
    add("--fill", action="store_true", help="also write empty LEMMA, UPOS and FEATS of CoNLL-U")
    add("--output", metavar="PATH", help="a file (standard output); with --scheduler, a folder")
    options.add_encoding(parser)
    options.add_parallelism(parser)


def run(args: Namespace) -> None:
    from ..corpus.folders import find
    from .models import table_file

    if args.fill and args.format != "conllu":
        raise ParadigmsError("--fill writes columns of CoNLL-U. Add --format conllu.")
    table_file(args.model)  # a wrong MODEL is named before any worker starts
    parts = find(args.files or ["-"], args.encoding)
    inputs = [part.path for part in parts]
    streamed = not all(part.path.is_file() for part in parts)
    if args.scheduler:
        if streamed or args.output in outputs.STANDARD_OUTPUT:
            raise ParadigmsError("With --scheduler, name the files to read and an --output folder.")
        with outputs.shard_output(args.output, inputs) as folder:
            shards = list(_shards(args, parts, folder))
        print(f"Wrote {len(shards):,} shards to {args.output}.")
    elif args.workers == 1 or streamed:
        from ..corpus.inputs import progress_bar

        with (
            outputs.text_output(args.output, inputs) as output,
            progress_bar(parts, "Annotating", hidden=output.isatty()) as bar,
        ):
            _write(args.model, args.format, args.fill, parts, output, bar.update)
    else:
        with TemporaryDirectory() as scratch, outputs.text_output(args.output, inputs) as output:
            for number, shard in enumerate(_shards(args, parts, Path(scratch))):
                with shard.open(encoding="utf-8", newline="") as text:
                    if number and args.format == "tsv":
                        text.readline()  # every shard has the header
                    shutil.copyfileobj(text, output)
                shard.unlink()


def _write(
    model: str | Path,
    format: str,
    fill: bool,
    parts: "list[Part]",
    output: TextIO,
    progress: "Progress" = None,
) -> None:
    from .annotation import Annotator
    from .models import load_pipeline

    annotator = Annotator(*load_pipeline(model), format, fill)
    output.write(annotator.header)
    for part in parts:
        for text in annotator.annotate(part, progress):
            output.write(text)
            output.flush()


def _shards(args: Namespace, parts: "list[Part]", folder: Path) -> Iterator[Path]:
    """Have workers write the output to `folder`, and yield its shards in order."""
    from ..corpus import parallel
    from ..corpus.inputs import progress_bar
    from ..corpus.tasks import tasks

    write = partial(_write_shard, Path(args.model).absolute(), args.format, args.fill, folder)
    with (
        parallel.pool(args.workers, args.scheduler) as pool,
        progress_bar(parts, "Annotating") as bar,
    ):
        for shard, size in pool.map(write, enumerate(tasks(parts, pool.size, LARGEST_TASK))):
            bar.update(size)
            yield shard


def _write_shard(
    model: Path, format: str, fill: bool, folder: Path, task: "tuple[int, list[Part]]"
) -> tuple[Path, int]:
    number, parts = task
    shard = folder / f"part-{number:06}.{format}"
    with shard.open("w", encoding="utf-8", newline="") as output:
        _write(model, format, fill, parts, output)
    return shard, sum(part.size for part in parts)

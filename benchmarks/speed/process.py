"""Running work in a fresh process, and what it cost."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]

_MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of `ru_maxrss`
_MARK = "timed\t"

Command = tuple[str, ...]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


class Run(NamedTuple):
    whole: Cost
    parts: dict[str, Cost]  # each `timed` block, with how far it raised the process's peak
    output: str

    @property
    def work(self) -> Cost:
        """The time of the `timed` blocks, with the peak of the whole process."""
        return Cost(sum(part.seconds for part in self.parts.values()), self.whole.mebibytes)


def program(name: str, *arguments: object) -> Command:
    """A program installed beside this Python."""
    return str(Path(sys.executable).with_name(name)), *map(str, arguments)


def ours(*arguments: object) -> Command:
    return program("spacy-paradigms", *arguments)


def call(function: Callable, *arguments: object) -> Command:
    """A module's function, called with literals and paths."""
    code = (
        f"from pathlib import PosixPath; from {function.__module__} import {function.__name__}; "
        f"{function.__name__}(*{arguments!r})"
    )
    return sys.executable, "-c", code


@contextmanager
def timed(name: str = "work") -> Iterator[None]:
    """In a child process, report what a block costs."""

    def reading() -> tuple[float, float, float]:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MEBIBYTE
        return time.perf_counter(), time.process_time(), peak

    before = reading()
    yield
    spent = (end - start for start, end in zip(before, reading(), strict=True))
    print(_MARK + name, *spent, sep="\t", file=sys.stderr)


def execute(command: Command, cpu: bool = False) -> Run:
    """Run a command once, by the wall clock or by its CPU time. A failure ends the benchmark."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=log, cwd=ROOT
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = usage.ru_utime + usage.ru_stime if cpu else time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{log.read()[-2000:]}")
        reports = (line.split("\t")[1:] for line in log if line.startswith(_MARK))
        parts = {
            name: Cost(float(used if cpu else wall), float(added))
            for name, wall, used, added in reports
        }
        output.seek(0)
        beginning = output.read(1000).decode(errors="replace").strip()
    return Run(Cost(seconds, usage.ru_maxrss / _MEBIBYTE), parts, beginning)

"""One run of the benchmark: its inputs, made on demand, and the costs measured so far."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from .process import Command, Run, call, execute

QUICK = 50  # a quick run's inputs are this many times smaller
RUNS = 3


@dataclass
class Bench:
    data: Path
    folder: Path
    quick: bool = False
    cpu: bool = False
    _made: dict[Command, Path] = field(default_factory=dict)
    _runs: dict[Command, list[Run]] = field(default_factory=dict)

    def size(self, full: int) -> int:
        return full // QUICK if self.quick else full

    def every(self, step: int) -> int:
        return step * QUICK if self.quick else step

    def input(self, make: Callable, *arguments: object, suffix: str = ".txt") -> Path:
        """The file or folder that a function of `inputs` writes."""
        recipe = call(make, *arguments)
        if recipe not in self._made:
            self._made[recipe] = self.folder / f"{make.__name__}-{len(self._made)}{suffix}"
            execute(call(make, self._made[recipe], *arguments))
        return self._made[recipe]

    @property
    def output(self) -> Path:
        """A folder that is empty when a run starts, since replacing a model is another job."""
        return self.folder / "output"

    def runs(self, command: Command, prepare: Callable[[], None] = lambda: None) -> list[Run]:
        """Three runs, which every row that asks for the same command shares."""
        runs = self._runs.setdefault(command, [])
        while len(runs) < (1 if self.quick else RUNS):
            shutil.rmtree(self.output, ignore_errors=True)
            self.output.mkdir()
            prepare()
            runs.append(execute(command, self.cpu))
        return runs

    def median(self, command: Command, prepare: Callable[[], None] = lambda: None) -> Run:
        """The middle one of the runs."""
        runs = self.runs(command, prepare)
        return sorted(runs, key=lambda run: run.work.seconds or run.whole.seconds)[len(runs) // 2]

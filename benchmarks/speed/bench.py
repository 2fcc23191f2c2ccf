"""One run of the benchmark: its inputs, made on demand, and the costs measured so far."""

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
    _runs: dict[Command, Run] = field(default_factory=dict)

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

    def once(self, command: Command) -> Run:
        """One run, which every section that asks for the same command shares."""
        if command not in self._runs:
            self._runs[command] = execute(command, self.cpu)
        return self._runs[command]

    def median(self, command: Command) -> Run:
        """The middle one of three runs."""
        runs = [self.once(command)]
        runs += (execute(command, self.cpu) for _ in range(0 if self.quick else RUNS - 1))
        return sorted(runs, key=lambda run: run.work.seconds or run.whole.seconds)[len(runs) // 2]

"""Running one function over many tasks: here, in local processes, or on a Dask cluster."""

import asyncio
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

from ..core.errors import ParadigmsError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_POLL_SECONDS = 1
_SAME_EVERYWHERE = ("spacy_paradigms", "dask", "distributed")

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Pool:
    """Somewhere to run tasks, `size` at a time."""

    executor: Executor | None = None
    size: int = 1
    result: Callable[[Future], Any] = Future.result

    @property
    def serial(self) -> bool:
        return self.executor is None

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """The results, in order. Few tasks are started ahead, so results do not pile up."""
        if self.executor is None:
            yield from map(function, tasks)
            return
        started: deque[Future[Result]] = deque()
        for task in tasks:
            started.append(self.executor.submit(function, task))
            if len(started) > 2 * self.size:
                yield self.result(started.popleft())
        while started:
            yield self.result(started.popleft())


@contextmanager
def pool(workers: int = 1, scheduler: str | None = None) -> Iterator[Pool]:
    """A pool on the Dask scheduler at an address, or else of so many local processes."""
    if workers < 1:
        raise ParadigmsError(f"--workers must be a whole number from 1 up, not {workers}.")
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif workers == 1:
        yield Pool()
    else:
        with _processes(workers) as processes:
            yield processes


@contextmanager
def _processes(workers: int) -> Iterator[Pool]:
    executor = ProcessPoolExecutor(workers, initializer=_end_with_parent)
    try:
        yield Pool(executor, workers)
    except BrokenExecutor as error:
        raise ParadigmsError(
            "A worker process was killed, perhaps for lack of memory. Try fewer --workers."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Have a worker end quietly on Ctrl-C, and not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ParadigmsError(
            "--scheduler needs Dask: pip install 'spacy-paradigms[dask]'."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParadigmsError(f"Found no Dask scheduler at {address}: {error}.") from error
    except (TypeError, LookupError) as error:  # the two sides do not know each other's messages
        raise ParadigmsError(
            f"The scheduler at {address} seems to run another version of Dask ({error}). "
            "Install the same on every machine."
        ) from error

    def wait_for_workers() -> None:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except asyncio.TimeoutError as error:  # before Python 3.11, not the built-in one
            raise ParadigmsError(
                f"The Dask cluster at {address} has had no workers for {WORKER_SECONDS} seconds."
            ) from error

    def result(future: Future) -> Any:
        """Dask itself would wait for ever for new workers."""
        while not wait([future], timeout=_POLL_SECONDS).done:
            wait_for_workers()
        return future.result()

    with client:
        _refuse_other_versions(client)  # a scheduler of another version may admit no worker
        wait_for_workers()
        _refuse_other_versions(client)
        try:
            yield Pool(
                client.get_executor(pure=False), sum(client.nthreads().values()) or 1, result
            )
        except (KilledWorker, CancelledError) as error:
            raise ParadigmsError(
                f"The Dask cluster at {address} has stopped, or keeps losing workers: {error}"
            ) from error


def _refuse_other_versions(client: Any) -> None:
    """Tasks travel as pickles, which only the same code reads alike."""
    found = client.get_versions(packages=["spacy_paradigms"])
    here = _versions(found["client"])
    workers = {f"worker {address}": report for address, report in found["workers"].items()}
    for machine, report in {"scheduler": found["scheduler"], **workers}.items():
        for name, version in _versions(report).items():
            if version != here[name]:
                raise ParadigmsError(
                    f"The version of {name} is {here[name]} here, but {version or 'missing'} on "
                    f"Dask's {machine}. Install the same on every machine."
                )


def _versions(report: dict[str, Any]) -> dict[str, str | None]:
    packages = report["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return {"Python": python} | {name: packages.get(name) for name in _SAME_EVERYWHERE}

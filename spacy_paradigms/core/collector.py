"""Keeping Python's cycle collector from searching, again and again, objects that all stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For bounded work that makes many objects and no cycles. They are searched once, after it.

    Only a pause that finds the collector on touches it, so threads can pause in any order.
    """
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()

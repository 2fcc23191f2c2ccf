"""Fitting the default extractor's constants: `python -m benchmarks.fit DATA`."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

LEFT_OUT = Path(__file__).with_name("left_out")  # a fit without each language, by its ISO code
_EXTRACTOR = import_module("spacy_paradigms.extractors.agglomerative")


@contextmanager
def left_out(language: str) -> Iterator[None]:
    """Within this block, the default extractor has never seen the language."""
    with patch.object(_EXTRACTOR, "WEIGHTS", LEFT_OUT / f"{language}.npz"):
        yield

"""Fitting the default extractor's constants: `python -m benchmarks.fit DATA`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from spacy_paradigms.extractors.agglomerative import network

LEFT_OUT = Path(__file__).with_name("left_out")  # a fit without each language, by its ISO code


@contextmanager
def left_out(data: Path, language: str) -> Iterator[None]:
    """Within this block, the default extractor has never seen the language."""
    with patch.object(network, "WEIGHTS", LEFT_OUT / f"{language}.npz"):
        yield

"""Holding plugins to what `hooks` promises, so that a fault names the plugin it came from."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ..core.arrays import NONE, Floats, Ints
from ..core.errors import ParadigmsError
from ..core.records import Lexemes, Splits, Vocabulary

STEM_FACTS = ("affixes", "counts")  # what a distance gets if it has such a keyword

_ROUNDING = 1e-5


class _BadOutput(Exception):
    """What a plugin gave, as the end of a sentence."""


def checked(kind: str, title: str, function: Callable) -> Callable:
    """The plugin's function, raising an error that begins with `title` if it misbehaves."""
    check: Any = {
        "stemmer": _stemmer,
        "extractor": _extractor,
        "distance": partial(_distance, title),
        "linkage": _linkage,
    }[kind]
    return partial(_blaming, title, check, function)


def keywords(function: Callable) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function).parameters
    return {name: its for name, its in parameters.items() if its.kind is its.KEYWORD_ONLY}


def in_a_line(error: Exception) -> str:
    kind = "" if isinstance(error, ParadigmsError) else f"{type(error).__name__}: "
    return kind + " ".join(str(error).split())


def _blaming(title: str, check: Callable, *arguments: Any, **facts: Any) -> Any:
    try:
        return check(*arguments, **facts)
    except (ParadigmsError, MemoryError):
        raise
    except _BadOutput as fault:
        raise ParadigmsError(f"{title} gave {fault}.") from None
    except Exception as error:
        raise ParadigmsError(f"{title} failed: {in_a_line(error)}") from error


def _stemmer(stemmer: Callable, vocabulary: Vocabulary) -> Splits:
    splits = _record(stemmer(vocabulary), Splits)
    _check_forms(vocabulary.forms, splits.form)
    _check_spans(vocabulary.forms, splits.form, splits.start, splits.end)
    return splits


def _extractor(extractor: Callable, vocabulary: Vocabulary, splits: Splits) -> Lexemes:
    rows = _record(extractor(vocabulary, splits), Lexemes)
    _check_forms(vocabulary.forms, rows.form)
    split = (rows.start != NONE) | (rows.end != NONE)
    _check_spans(vocabulary.forms, rows.form[split], rows.start[split], rows.end[split])
    if (rows.lexeme < 0).any():
        raise _BadOutput("a negative lexeme number; leave out a form that has no lexeme")
    if not ((rows.score >= 0) & (rows.score <= 1 + _ROUNDING)).all():
        raise _BadOutput("a score that is NaN or not between 0 and 1")
    if ((rows.given < NONE) | (rows.given >= len(vocabulary.given))).any():
        raise _BadOutput("a statement number that is not in the vocabulary")
    return rows


def _record(answer: Any, kind: Any) -> Any:
    """The record with its columns as arrays of the types that later stages count on."""
    if not isinstance(answer, kind):
        raise _BadOutput(f"{type(answer).__name__}, not {kind.__name__}")
    columns: dict[str, np.ndarray] = {}
    for field in fields(kind):
        column = np.asarray(getattr(answer, field.name))
        if column.ndim != 1 or len(column) != np.size(answer.form):
            raise _BadOutput(f"a column {field.name!r} of shape {column.shape}, not one per row")
        dtype = {"score": np.float32, "irregular": np.bool_}.get(field.name, np.int32)
        if dtype is np.int32 and len(column) and column.dtype.kind not in "iu":
            raise _BadOutput(f"a column {field.name!r} of {column.dtype}, not of whole numbers")
        columns[field.name] = column.astype(dtype, copy=False)
    return kind(**columns)


def _check_forms(forms: Sequence[str], form: Ints) -> None:
    if len(outside := form[(form < 0) | (form >= len(forms))]):
        raise _BadOutput(f"the form number {outside[0]}, but there are {len(forms)} forms")


def _check_spans(forms: Sequence[str], form: Ints, start: Ints, end: Ints) -> None:
    lengths = np.fromiter(map(len, forms), np.int32, len(forms))[form]
    if len(bad := np.flatnonzero((start < 0) | (end <= start) | (end > lengths))):
        row = bad[0]
        raise _BadOutput(
            f"{forms[form[row]]!r} the stem [{start[row]}:{end[row]}], "
            "which is empty or reaches outside it"
        )


def _distance(title: str, distance: Callable, vectors: csr_array, **facts: Any) -> Callable:
    # It gets copies, since scaling them in place would sway the cut, and the next plugin.
    wanted = {name: fact.copy() for name, fact in facts.items() if name in keywords(distance)}
    between = distance(vectors.copy(), **wanted)
    if not callable(between):
        raise _BadOutput(f"{type(between).__name__}, not a function of two blocks of vectors")
    return partial(_blaming, title, _between, between)


def _between(between: Callable, a: csr_array, b: csr_array) -> Floats:
    matrix = _distances(between(a, b), (a.shape[0], b.shape[0]))
    noise = _ROUNDING * matrix.max(initial=1)
    if (least := matrix.min(initial=0)) < -noise:
        raise _BadOutput(f"the negative distance {least:g}")
    if a is b and np.abs(matrix - matrix.T).max(initial=0) > noise:
        raise _BadOutput("distances that are not symmetric")
    return np.maximum(matrix, 0)


def _linkage(linkage: Callable, to_a: Floats, to_b: Floats, *weights: Floats) -> Floats:
    nearer = np.minimum(to_a, to_b)
    merged = _distances(linkage(to_a, to_b, *weights), nearer.shape)
    if (merged < nearer * (1 - _ROUNDING)).any():
        raise _BadOutput("a distance below both of those it was given")
    return np.maximum(merged, nearer)


def _distances(answer: Any, shape: tuple[int, ...]) -> Floats:
    values = np.asarray(answer.toarray() if issparse(answer) else answer, np.float32)
    if values.shape != shape:
        raise _BadOutput(f"an array of shape {values.shape}, not {shape}")
    if not np.isfinite(values).all():
        raise _BadOutput("a distance that is NaN or infinite")
    return values

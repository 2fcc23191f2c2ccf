"""Opening format 1, which nested its columns and kept less of the lexicon."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..core.arrays import NONE, Ints, joint
from ..core.index import Index
from ..core.words import key
from .columns import Strings
from .schema import INT32, STATEMENT, Saved

# These settings stood for our own model. Today they would learn the table again from a tree.
_OUR_MODEL = ["morph_stat", "average", "auto"]


def migrated(body: dict[str, Any], statements: Sequence[list]) -> tuple[Saved, Saved]:
    """The columns and the statements of format 2. The arrays that both have are of one type."""
    values = {"settings": body.pop("settings"), **dict(_flattened(body))}
    settings = values["settings"]
    if [settings[name] for name in ("distance", "linkage", "cut")] == _OUR_MODEL:
        settings["distance"] = "likelihood"
    paradigm = _ints(values, "lexemes.paradigm")[_ints(values, "rows.lexeme")]
    affix = _ints(values, "rows.affix")
    cells = Index.of(joint(_ints(values, "cells.paradigm"), _ints(values, "cells.affix")))
    values["rows.cell"] = cells.find(joint(paradigm, affix)).astype(INT32).tobytes()
    values["rows.irregular"] = ((affix == NONE) & (paradigm != NONE)).tobytes()
    values["rows.statement"] = _statement_of_rows(values, statements).tobytes()
    return values, dict(zip(STATEMENT, zip(*statements, strict=True), strict=False))


def _flattened(record: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        match value:
            case dict():
                yield from _flattened(value, f"{path}{name}.")
            case [str(), bytes(array)]:
                yield path + name, array
            case _:
                yield path + name, value


def _statement_of_rows(values: Saved, statements: Sequence[list]) -> Ints:
    """Format 1 kept only whether a row was stated. Of its form's statements, find the likest."""
    of_form = defaultdict(list)
    for place, (form, start, end, lemma, _, label, _, corrected, _) in enumerate(statements):
        if corrected or not label:
            of_form[form].append((place, corrected, lemma, (start, len(form) - end)))
    forms, bases = (
        Strings(values[f"{name}.text"], _ints(values, f"{name}.bounds"))
        for name in ("forms.spelling", "lexemes.base_form")
    )
    source, prefix, suffix = (
        np.frombuffer(values[f"rows.{name}"], np.int8) for name in ("source", "prefix", "suffix")
    )
    statement, rows = np.full(len(source), NONE, INT32), np.flatnonzero(source)
    for row, spelling, base in zip(
        rows.tolist(),
        forms.take(_ints(values, "rows.form")[rows]),
        bases.take(_ints(values, "rows.lexeme")[rows]),
        strict=True,
    ):
        likeness = {
            place: (corrected, lemma == base, split == (prefix[row], suffix[row]))
            for place, corrected, lemma, split in of_form[key(spelling, values["lang"])]
        }
        statement[row] = max(likeness, key=likeness.__getitem__, default=NONE)
    return statement


def _ints(values: Saved, name: str) -> Ints:
    return np.frombuffer(values[name], INT32)

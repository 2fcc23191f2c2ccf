"""The saved table's columns, by name and type. `docs/format.md` says what each one holds."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ..core.records import Given
from .columns import Columns

Saved = dict[str, Any]  # by column name

BOOL, INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 = "|b1", "|i1", "<i2", "<i4", "<i8", "<f4", "<f8"


class Column(NamedTuple):
    name: str  # in the file, for good
    dtype: str = ""  # of an array; anything else is saved as msgpack has it
    absent: Any = None  # its value, or each entry's, in a file from before the column
    field: str = ""  # its path in `Columns`, where that is not its name


SCHEMA = (
    Column("lang"),
    Column("settings"),
    Column("labels"),
    Column("named", absent=[]),
    Column("history", INT64, absent=0),
    Column("tree", FLOAT64),
    Column("affixes"),
    Column("tags", absent=[["", ""]]),
    Column("readings", absent=[[]]),
    Column("generator", absent={}),
    Column("detached_endings", absent=[]),
    Column("optional_letters", absent=""),
    Column("forms.count", INT64),
    Column("forms.spelling.text"),
    Column("forms.spelling.bounds", INT32),
    Column("forms.rows", INT32),
    Column("forms.by_key.prints", INT64),
    Column("forms.by_key.values", INT32),
    Column("forms.by_unmarked_key.prints", INT64),
    Column("forms.by_unmarked_key.values", INT32),
    Column("rows.form", INT32),
    Column("rows.lexeme", INT32),
    Column("rows.prefix", INT8),
    Column("rows.suffix", INT8),
    Column("rows.irregular", BOOL),
    Column("rows.cell", INT32),
    Column("rows.tag", INT32, absent=0),
    Column("rows.score", INT16),
    Column("rows.source", INT8),
    Column("rows.statement", INT32),
    Column("lexemes.paradigm", INT32),
    Column("lexemes.base_form.text"),
    Column("lexemes.base_form.bounds", INT32),
    Column("lexemes.base_prefix", INT16, absent=0),
    Column("lexemes.inferred", BOOL, absent=False),
    Column("lexemes.open_case", INT8),
    Column("cells.paradigm", INT32),
    Column("cells.affix", INT32),
    Column("cells.lexemes", INT32),
    Column("cells.use", FLOAT32),
    Column("cells.varies", BOOL),
    Column("stems.lexeme", INT32),
    Column("stems.print", INT64),
    Column("stems.runs", INT32),
    Column("stems.by_unmarked.prints", INT64),
    Column("stems.by_unmarked.values", INT32),
    Column("guesses.edit", INT32),
    Column("guesses.prefix", INT8),
    Column("guesses.suffix", INT8),
    Column("guesses.shortest", INT8),
    Column("guesses.paradigm", INT32),
    Column("guesses.score", INT16),
    Column("guesses.edits"),
    Column("guesses.alphabet.letters"),
    Column("guesses.beginnings"),
    Column("guesses.by_ending.starts", INT64),
    Column("guesses.by_ending.values", INT32),
    Column("guesses.shortest_stem"),
    Column("statements"),
    Column("chooser", absent=b""),
)

# The saved name of each field of `Given`, in the order of the fields.
STATEMENT = (
    *("form", "start", "end", "lemma", "lexeme", "paradigm", "spelling", "corrected", "times"),
    *("pos", "features", "confirms"),
)


def saved(columns: Columns) -> Saved:
    """Each column as plain data: an array becomes its bytes."""
    values = {}
    for name, dtype, _, field in SCHEMA:
        value = attrgetter(field or name)(columns)
        values[name] = np.asarray(value, dtype).tobytes() if dtype else value
    return values


def restored(values: Saved) -> Columns:
    """The reverse of `saved`. Arrays are views of the bytes."""
    by_field: dict[str, Any] = {}
    entries: dict[str, int] = {}  # of each group, such as "rows": as many as its first column has
    for name, dtype, absent, field in SCHEMA:
        value = values[name] if absent is None else values.get(name, absent)
        if dtype:
            group = name.partition(".")[0]
            is_saved = name in values
            size = entries.get(group, 0)
            value = np.frombuffer(value, dtype) if is_saved else np.full(size, value, dtype)
            entries.setdefault(group, len(value))
        by_field[field or name] = value
    return _record(Columns, by_field)


def saved_statements(given: Sequence[Given]) -> Saved:
    return dict(zip(STATEMENT, zip(*given, strict=True), strict=bool(given)))


def restored_statements(values: Saved) -> list[Given]:
    """A field that the file lacks takes its default."""
    count = len(values.get("form", ()))
    columns = (
        values.get(name) or [default] * count
        for name, default in zip(STATEMENT, Given(""), strict=True)
    )
    return list(map(Given, *columns))


def _record(kind: Any, by_field: dict[str, Any], path: str = "") -> Any:
    return kind(
        *(
            _record(part.type, by_field, f"{path}{part.name}.")
            if is_dataclass(part.type)
            else by_field[path + part.name]
            for part in fields(kind)
        )
    )

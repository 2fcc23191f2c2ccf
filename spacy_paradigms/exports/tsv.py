"""The table as a sheet: one row per form and analysis, for reading, editing and `correct`."""

from itertools import groupby
from typing import TextIO

from ..corpus.tables import tsv_line
from ..table import Table

COLUMNS = ("form", "prefix", "stem", "suffix", "lemma", "lexeme", "paradigm", "count", "source")


def write_tsv(table: Table, file: TextIO) -> None:
    """Write every row. A form's rows share out its count, since readers add them up."""
    file.write(tsv_line(COLUMNS))
    for form, group in groupby(table.entries(), key=lambda entry: entry.form):
        entries = list(group)
        total = sum(entry.analysis.score for entry in entries) or 1
        shares = [int(entry.count * entry.analysis.score / total) for entry in entries[1:]]
        for entry, count in zip(entries, [entries[0].count - sum(shares), *shares], strict=True):
            prefix, stem, suffix, lemma, lexeme, paradigm, _ = entry.analysis
            cells = (form, prefix, stem, suffix, lemma, lexeme, paradigm, count, entry.source)
            file.write(tsv_line(map(str, cells)))

"""Compiling a finished lexicon for lookup. Nothing is decided here."""

import json
from dataclasses import asdict, replace

import numpy as np

from ..core.arrays import NONE, number, offsets, place_in_run, run_starts
from ..core.errors import ParadigmsError
from ..core.index import Index
from ..core.lexicon import Lexicon
from ..core.settings import Settings
from ..core.words import JOINERS
from . import schema, storage
from .columns import (
    Columns,
    FormColumns,
    LexemeColumns,
    RowColumns,
    StemColumns,
    Strings,
    probabilities,
    thousandths,
)
from .packing import Case
from .table import Table

MOST_HOMOGRAPHS = 8  # lexemes that are tried for one stem


def compile_table(lexicon: Lexicon, settings: Settings, forms: FormColumns | None = None) -> Table:
    """The table of a lexicon that has been through every stage. Its largest paradigm is first.

    The `forms` of a table with the same vocabulary need not be indexed again.
    """
    vocabulary, labels, guesses = lexicon.vocabulary, lexicon.labels, lexicon.guesses
    assert guesses is not None
    order = np.argsort(-np.bincount(lexicon.paradigm_of + 1)[1:], kind="stable")
    rank = np.append(np.argsort(order), NONE).astype(np.int32)
    # Scores are rounded first, so that `Table.lexicon` compiles to the same table again.
    rows = replace(lexicon.rows, score=probabilities(thousandths(lexicon.rows.score)))
    lexicon = replace(lexicon, rows=rows, paradigm_of=rank[lexicon.paradigm_of])
    tree = np.array(lexicon.tree, np.float64)
    leaves = tree[:, :2] < len(order)
    tree[:, :2][leaves] = rank[tree[:, :2][leaves].astype(int)]
    columns = Columns(
        lang=vocabulary.lang,
        settings=_plain(settings),
        labels=[labels[paradigm] for paradigm in order],
        named=list(lexicon.named),
        history=lexicon.history,
        tree=tree.ravel(),
        affixes=lexicon.affixes,
        tags=[list(tag) for tag in lexicon.tags.names] if lexicon.tags else [["", ""]],
        readings=list(lexicon.tags.readings) if lexicon.tags else [[]],
        generator=dict(lexicon.generator),
        detached_endings=list(lexicon.detached_endings),
        optional_letters=lexicon.optional_letters,
        forms=replace(forms, rows=offsets(np.bincount(rows.form))) if forms else _forms(lexicon),
        rows=_rows(lexicon),
        lexemes=_lexemes(lexicon),
        cells=lexicon.cells,
        stems=_stems(lexicon),
        guesses=replace(guesses, paradigm=rank[guesses.paradigm]),
        statements=storage.dumps(schema.saved_statements(vocabulary.given)),
        chooser=vocabulary.chooser,
    )
    return Table(columns)


def _plain(settings: Settings) -> dict:
    """The settings as they come back from a file, in one order."""
    try:
        return json.loads(json.dumps(asdict(settings), sort_keys=True, default=np.generic.item))
    except TypeError as error:
        raise ParadigmsError(
            f"A table saves its settings, so they must be text, numbers or lists: {settings}."
        ) from error


def _forms(lexicon: Lexicon) -> FormColumns:
    counts = lexicon.vocabulary.counts.astype(np.int64)
    keys, unmarked = lexicon.letters.prints(), lexicon.unmarked.without(JOINERS).prints()
    marked = np.flatnonzero(keys != unmarked)
    marked = marked[np.argsort(-counts[marked], kind="stable")]
    return FormColumns(
        spelling=Strings.of(lexicon.vocabulary.spelled),
        count=counts,
        rows=offsets(np.bincount(lexicon.rows.form)),
        by_key=lexicon.vocabulary.by_key,
        by_unmarked_key=Index.of(unmarked[marked], marked),
    )


def _rows(lexicon: Lexicon) -> RowColumns:
    rows = lexicon.rows
    source = np.array([1 + said.corrected for said in lexicon.vocabulary.given] + [0], np.int8)
    return RowColumns(
        form=rows.form.astype(np.int32),
        lexeme=rows.lexeme,
        prefix=rows.start.astype(np.int8),
        suffix=lexicon.suffix.astype(np.int8),
        irregular=rows.irregular,
        cell=lexicon.cell,
        tag=lexicon.tags.of_row if lexicon.tags else np.zeros_like(rows.form),
        score=thousandths(rows.score),
        source=source[rows.given],
        statement=rows.given,
    )


def _lexemes(lexicon: Lexicon) -> LexemeColumns:
    assert lexicon.bases is not None
    case = Case.FIXED if lexicon.open_case is None else lexicon.open_case
    return LexemeColumns(
        base_form=Strings.of(lexicon.bases.spelling),
        base_prefix=lexicon.bases.prefix,
        inferred=np.isin(np.arange(len(lexicon.paradigm_of)), list(lexicon.lemmas)),
        paradigm=lexicon.paradigm_of,
        open_case=np.broadcast_to(case, len(lexicon.paradigm_of)).astype(np.int8),
    )


def _stems(lexicon: Lexicon) -> StemColumns:
    rows = lexicon.regular
    rows = rows[number(lexicon.stem[rows] + lexicon.rows.lexeme[rows])[1]]
    found = lexicon.rows.take(rows)
    unmarked = lexicon.unmarked.piece(found.form, found.start, found.end)
    order = np.lexsort((lexicon.stem[rows], found.lexeme, unmarked))
    order = order[place_in_run(unmarked[order]) < MOST_HOMOGRAPHS]
    starts = np.flatnonzero(run_starts(unmarked[order]))
    return StemColumns(
        by_unmarked=Index.of(unmarked[order[starts]]),
        runs=np.append(starts, len(order)).astype(np.int32),
        print=lexicon.stem[rows[order]],
        lexeme=found.lexeme[order],
    )

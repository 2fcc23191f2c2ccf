"""Building a table from settled lexemes and their paradigms."""

import json
from dataclasses import asdict, replace

import numpy as np

from ...arrays import number, offsets, place_in_run, run_starts
from ...errors import ParadigmsError
from ...records import NONE, Lexemes, Paradigms, Vocabulary
from ...settings import Settings
from .. import storage
from ..columns import (
    Columns,
    FormColumns,
    Index,
    LexemeColumns,
    RowColumns,
    StemColumns,
    Strings,
    thousandths,
)
from ..prediction import last_letters
from ..table import Table
from .base_forms import base_forms, given_lemmas, typical_cells
from .capitals import open_case
from .draft import Draft
from .endings import learn_endings
from .examples import common_prefixes, examples_of, thinned
from .labels import choose_labels
from .lone_forms import guess_lone_forms, rare_lone_rows

MOST_HOMOGRAPHS = 8  # lexemes that are tried for one stem


def build_table(
    vocabulary: Vocabulary,
    lexemes: Lexemes,
    paradigms: Paradigms,
    inferred: dict[int, str],
    settings: Settings,
    previous: Table | None = None,
) -> Table:
    """Build the table, with any lemmas `inferred` for its lexemes.

    Paradigms that were in the `previous` table keep their labels.
    """
    draft = Draft.of(vocabulary, lexemes, paradigms)
    typical = typical_cells(draft)
    labels = choose_labels(draft, typical, previous.columns if previous else None)
    before = enumerate(lexemes.lexeme[draft.main_row].tolist()) if inferred else ()
    inferred = {lexeme: inferred[old] for lexeme, old in before if old in inferred}
    lemmas = given_lemmas(draft)
    rare = rare_lone_rows(draft) & ~np.isin(draft.rows.lexeme, list(inferred))
    bases = base_forms(draft, typical, inferred | lemmas)
    teachers = thinned(draft, np.append(draft.regular, np.flatnonzero(draft.alone & ~rare)))
    guesses = learn_endings(
        draft.letters, examples_of(draft, teachers, bases), common_prefixes(draft)
    )
    draft, bases = guess_lone_forms(draft, bases, guesses, np.flatnonzero(rare), bool(lemmas))

    # The guessed lexemes may have changed which paradigms are largest.
    order = np.argsort(-np.bincount(draft.paradigm_of + 1)[1:], kind="stable")
    rank = np.append(np.argsort(order), NONE).astype(np.int32)
    draft = draft.with_rows(draft.rows, rank[draft.paradigm_of])
    tree = np.array(paradigms.tree, np.float64)
    leaves = tree[:, :2] < len(order)
    tree[:, :2][leaves] = rank[tree[:, :2][leaves].astype(int)]
    columns = Columns(
        lang=vocabulary.lang,
        settings=_plain(settings),
        labels=[labels[paradigm] for paradigm in order],
        tree=tree.ravel(),
        affixes=draft.affixes,
        forms=_forms(draft),
        rows=_rows(draft),
        lexemes=_lexemes(draft, bases.spelling, lemmas),
        cells=draft.cells,
        stems=_stems(draft),
        guesses=replace(guesses, paradigm=rank[guesses.paradigm]),
        statements=storage.dumps(list(vocabulary.given)),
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


def _forms(draft: Draft) -> FormColumns:
    counts, lengths = draft.vocabulary.counts.astype(np.int64), draft.letters.lengths
    keys, unmarked = (
        view.piece(np.arange(len(counts)), 0, lengths) for view in (draft.letters, draft.unmarked)
    )
    marked = np.flatnonzero(keys != unmarked)
    marked = marked[np.argsort(-counts[marked], kind="stable")]
    return FormColumns(
        spelling=Strings.of(draft.spellings),
        count=counts,
        rows=offsets(np.bincount(draft.rows.form)),
        by_key=draft.by_key,
        by_unmarked_key=Index.of(unmarked[marked], marked),
    )


def _rows(draft: Draft) -> RowColumns:
    rows = draft.rows
    source = np.array([1 + said.corrected for said in draft.vocabulary.given] + [0], np.int8)
    return RowColumns(
        form=rows.form.astype(np.int32),
        lexeme=rows.lexeme,
        prefix=rows.start.astype(np.int8),
        suffix=draft.suffix.astype(np.int8),
        affix=draft.affix,
        score=thousandths(rows.score),
        source=source[rows.given],
    )


def _lexemes(draft: Draft, bases: list[str], lemmas: dict[int, str]) -> LexemeColumns:
    main = draft.rows.take(draft.main_row)
    return LexemeColumns(
        base_form=Strings.of(bases),
        paradigm=draft.paradigm_of,
        last_letters=last_letters(draft.unmarked, main.form, main.end),
        open_case=open_case(draft, bases, lemmas),
    )


def _stems(draft: Draft) -> StemColumns:
    rows = draft.regular
    rows = rows[number(draft.stem[rows] + draft.rows.lexeme[rows])[1]]
    found = draft.rows.take(rows)
    unmarked = draft.unmarked.piece(found.form, found.start, found.end)
    order = np.lexsort((draft.stem[rows], found.lexeme, unmarked))
    order = order[place_in_run(unmarked[order]) < MOST_HOMOGRAPHS]
    starts = np.flatnonzero(run_starts(unmarked[order]))
    return StemColumns(
        by_unmarked=Index.of(unmarked[order[starts]]),
        runs=np.append(starts, len(order)).astype(np.int32),
        print=draft.stem[rows[order]],
        lexeme=found.lexeme[order],
    )

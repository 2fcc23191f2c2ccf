"""Describing how each row turns into its base form, so that guesses can follow it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import Ints, number
from ...core.edits import Edit, edit_between
from ...core.letters import Letters
from ...core.lexicon import BaseForms, Lexicon
from ...core.words import key

ENOUGH_EXAMPLES = 150_000  # more take longer, and guess no better
MOST_BEGINNINGS = 15  # their numbers must fit the bits that a tail leaves free
LEAST_BEGINNING_SHARE = 0.002  # of the rows


@dataclass(frozen=True)
class Examples:
    """Analysed forms, which words that end alike will follow."""

    form: Ints
    prefix: Ints  # lengths
    suffix: Ints
    paradigm: Ints
    edit: Ints  # into `edits`, whose first changes nothing
    edits: list[Edit]

    def edits_of(self, first: int) -> "Examples":
        """The first so many, without their splits."""
        form, unsplit = self.form[:first], np.zeros(first, np.int32)
        return Examples(
            form, unsplit, unsplit, self.paradigm[:first], self.edit[:first], self.edits
        )

    @cached_property
    def front(self) -> Ints:
        """How many first letters the example's split and edit name."""
        return np.maximum(
            self.prefix, np.array([len(edit.front) for edit in self.edits])[self.edit]
        )

    @cached_property
    def back(self) -> Ints:
        """How many last letters they name."""
        return np.maximum(self.suffix, np.array([len(edit.back) for edit in self.edits])[self.edit])


def thinned(lexicon: Lexicon, rows: Ints) -> Ints:
    """Enough of these rows to learn from: those of evenly spread lexemes."""
    return rows[lexicon.rows.lexeme[rows] % (len(rows) // ENOUGH_EXAMPLES + 1) == 0]


def examples_of(lexicon: Lexicon, chosen: Ints, bases: BaseForms) -> Examples:
    """The chosen rows, each with the edit that makes its lexeme's base form.

    `ge-mach-t` with the base form `mach-en` has the edit `ge → ∅` in front and `t → en` behind.
    """
    rows, forms = lexicon.rows.take(chosen), lexicon.vocabulary.forms
    used, lexeme = np.unique(rows.lexeme, return_inverse=True)
    spelled = "\0".join([bases.spelling[i].replace("\0", "") for i in used.tolist()])
    keys = key(spelled, lexicon.vocabulary.lang)
    targets, keys_of = Letters.of([keys]), keys.split("\0")
    start, new_start = rows.start, np.minimum(bases.prefix[used], targets.lengths)[lexeme]
    same = _shared(lexicon.letters, rows.form, start, targets, lexeme, new_start)

    # Rows with the same ends have the same edit, unless their stems differ as well.
    ends = (
        lexicon.letters.piece(rows.form, 0, start),
        targets.piece(lexeme, 0, new_start),
        lexicon.letters.piece(rows.form, start + same, lexicon.letters.lengths[rows.form]),
        targets.piece(lexeme, new_start + same, targets.lengths[lexeme]),
        np.where(start + same < rows.end, lexicon.stem[chosen], 0),
    )
    kind, example = number(31 ** np.arange(len(ends)) @ np.array(ends))
    edits, edit = {Edit(): 0}, []
    spans = (column[example].tolist() for column in (rows.form, lexeme, start, new_start, rows.end))
    for form, its, first, new_first, last in zip(*spans, strict=True):
        old, new = forms[form], keys_of[its]
        change = edit_between(old[first:], new[new_first:], last - first)
        if old[:first] != new[:new_first]:
            change = change._replace(front=old[:first], new_front=new[:new_first])
        edit.append(edits.setdefault(change, len(edits)))
    of_row = np.array(edit, np.int32)[kind]
    return Examples(
        rows.form, start, lexicon.suffix[chosen], lexicon.paradigm[chosen], of_row, [*edits]
    )


def common_prefixes(lexicon: Lexicon) -> list[str]:
    """The prefixes that are common enough for words that begin so to be guessed apart."""
    rows: Counter[str] = Counter()
    for affix, lexemes in zip(
        lexicon.cells.affix.tolist(), lexicon.cells.lexemes.tolist(), strict=True
    ):
        rows[lexicon.affixes[affix][0]] += lexemes
    least = max(2, LEAST_BEGINNING_SHARE * len(lexicon.regular))
    return sorted({"", *(prefix for prefix, n in rows.most_common(MOST_BEGINNINGS) if n >= least)})


def _shared(
    a: Letters, form: Ints, start: Ints, b: Letters, other: Ints, other_start: Ints
) -> Ints:
    """How many letters two forms share, each from its own start."""
    starts = np.append(a.starts[form] + start, b.starts[other] + other_start + len(a.codes))
    both = Letters(np.append(a.codes, b.codes), starts, starts[:0])
    return both.common_prefix(np.arange(len(form)), np.arange(len(form), len(starts)))

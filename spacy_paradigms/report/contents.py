"""The data that the page's scripts read."""

import os
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.arrays import NONE
from ..core.display import affix_kind, affix_text, direction, examples
from ..core.folds import folds
from ..core.words import MAX_LENGTH
from ..table import Inflection, Table
from ..table.grid import grids
from .lexemes import inflects, model_of
from .spelling import is_optional

if TYPE_CHECKING:
    from .examples import Examples

_EXAMPLES = 4  # members named on a paradigm's card


def contents(table: Table, uses: "Examples") -> tuple[dict[str, Any], dict[str, Any]]:
    """The small overview that is read on opening, and the lexicon that is read on searching.

    A lexeme is stored as its base form, its paradigm's rank, its stems, a shape and its counts.
    A shape gives each form's stem and affix by number, and is shared by lexemes that inflect alike.
    It has grids too, where features are known. A predicted form's count is null. A lexeme with no
    paradigm has "irregular" or null in place of a rank.
    """
    affixes: dict[tuple[str, str], int] = defaultdict(count().__next__)
    shapes: dict[tuple, int] = defaultdict(count().__next__)
    ranks = {label: rank for rank, label in enumerate(table.paradigms)}
    lexemes, layouts = [], []
    for _, base_form, label, forms in table.lexemes():
        forms = sorted(forms, key=lambda form: (form.prefix, form.suffix))
        stems: dict[str, int] = defaultdict(count().__next__)
        shape = tuple((stems[form.stem], affixes[form.prefix, form.suffix]) for form in forms)
        cells = tuple(tuple(its[:2] for its in form.readings) for form in forms)
        if (shape, cells) not in shapes:
            layouts.append((shape, _grids(forms)))
        rank = ranks[label] if label else "irregular" if inflects(forms, table.lang) else None
        counts = [form.count if form.attested else None for form in forms]
        lexemes.append((base_form, rank, list(stems), shapes[shape, cells], counts))

    tokens = _tokens(table)
    paradigms = [
        {
            "label": label,
            "size": len(paradigm.lexemes),
            "kind": affix_kind(paradigm.affixes),
            "model": model_of(table, paradigm),
            "tokens": tokens[ranks[label]],
            "affixes": [(affixes[prefix, suffix], n) for prefix, suffix, n in paradigm.affixes],
            "examples": examples((lexemes[i][0] for i in paradigm.lexemes), _EXAMPLES),
        }
        for label, paradigm in table.paradigms.items()
    ]
    overview = {
        "lang": table.lang,
        "direction": direction(lexeme[0] for lexeme in lexemes[:1000]),
        "folds": folds(table.lang),
        "optional": "".join(filter(is_optional, map(chr, range(0x20000)))),
        "longest": MAX_LENGTH,
        "forms": len(table),
        "lexemes": len(lexemes),
        "affixes": [(*affix, affix_text(*affix)) for affix in affixes],
        "paradigms": paradigms,
        "tree": [(int(left), int(right), height) for left, right, height, _ in table.tree.tolist()],
    }
    return overview, {"shapes": layouts, "lexemes": lexemes, **_sentences(uses)}


def _grids(forms: list[Inflection]) -> list[tuple]:
    """Each grid, with its forms as places in `forms`."""
    return [
        (title, rows, columns, [[list(map(forms.index, cell)) for cell in row] for row in cells])
        for title, rows, columns, cells in grids(forms)
    ]


def _sentences(uses: "Examples") -> dict[str, Any]:
    """Each sentence once, and where each form stands in it.

    Files are named from the folder that they share, since the page leaves its author's machine.
    """
    paths = {use.path for its in uses.values() for use in its}
    folder = os.path.commonpath([os.path.dirname(os.path.abspath(p)) for p in paths] or ["."])
    names = {path: Path(os.path.relpath(path, folder or ".")).as_posix() for path in paths}
    sentences: dict[tuple[str, int, str], int] = defaultdict(count().__next__)
    places = [
        (form, [(sentences[names[path], line, text], *span) for path, line, text, *span in its])
        for form, its in uses.items()
    ]
    return {"sentences": list(sentences), "uses": places}


def _tokens(table: Table) -> list[float]:
    """Each paradigm's uses in the input. A form counts once, for its best analysis."""
    forms, rows, lexemes = table.columns.forms, table.columns.rows, table.columns.lexemes
    paradigm = lexemes.paradigm[rows.lexeme[forms.rows[:-1]]]
    inflected = paradigm != NONE
    return np.bincount(paradigm[inflected], forms.count[inflected], len(table.paradigms)).tolist()

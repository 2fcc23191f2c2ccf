"""The data that the page's scripts read."""

from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np

from ..core.arrays import NONE
from ..core.display import affix_text, direction, examples
from ..core.folds import folds
from ..core.words import MAX_LENGTH
from ..table import Table

_EXAMPLES = 4  # members named on a paradigm's card


def contents(table: Table) -> tuple[dict[str, Any], dict[str, Any]]:
    """The small overview that is read on opening, and the lexicon that is read on searching.

    A lexeme is stored as its base form, its paradigm's rank, its stems, a shape and its counts.
    A shape gives each form's stem and affix by number, and is shared by lexemes that inflect alike.
    A predicted form's count is null.
    """
    affixes: dict[tuple[str, str], int] = defaultdict(count().__next__)
    shapes: dict[tuple[tuple[int, int], ...], int] = defaultdict(count().__next__)
    ranks = {label: rank for rank, label in enumerate(table.paradigms)}
    lexemes = []
    for _, base_form, label, forms in table.lexemes():
        forms = sorted(forms, key=lambda form: (form.prefix, form.suffix))
        stems: dict[str, int] = defaultdict(count().__next__)
        shape = tuple((stems[form.stem], affixes[form.prefix, form.suffix]) for form in forms)
        counts = [form.count if form.attested else None for form in forms]
        lexemes.append((base_form, ranks.get(label), list(stems), shapes[shape], counts))

    tokens = _tokens(table)
    paradigms = [
        {
            "label": label,
            "size": len(paradigm.lexemes),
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
        "longest": MAX_LENGTH,
        "forms": len(table),
        "lexemes": len(lexemes),
        "affixes": [(*affix, affix_text(*affix)) for affix in affixes],
        "paradigms": paradigms,
        "tree": [(int(left), int(right), height) for left, right, height, _ in table.tree.tolist()],
    }
    return overview, {"shapes": list(shapes), "lexemes": lexemes}


def _tokens(table: Table) -> list[float]:
    """Each paradigm's uses in the input. A form counts once, for its best analysis."""
    forms, rows, lexemes = table.columns.forms, table.columns.rows, table.columns.lexemes
    paradigm = lexemes.paradigm[rows.lexeme[forms.rows[:-1]]]
    inflected = paradigm != NONE
    return np.bincount(paradigm[inflected], forms.count[inflected], len(table.paradigms)).tolist()

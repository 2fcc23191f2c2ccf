"""The stated forms as models: sets of affixes with their features."""

from collections import Counter, defaultdict
from statistics import mode
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE
from ...core.letters import without_marks
from ...core.lexicon import Lexicon
from ...core.words import key
from ...table.features import Cell, Tag
from ...table.generation.cells import kind_of
from ..splitting import SHORTEST_STEM

MOST_MODELS = 40  # the best attested; the others name only their own paradigm's affixes
MOST_FORMS = 0.8  # of a lexeme show its stem; the others are irregular


class Slot(NamedTuple):
    """An affix of a model."""

    model: int
    kind: Cell
    prefix: str
    suffix: str
    tags: Counter[Tag]
    stems: list[str]  # that were stated with it, each with the prefix and as spelled


def slots_of(lexicon: Lexicon, stated: dict[int, Counter[Tag]]) -> list[Slot]:
    """A model's lexemes share a kind of word, a paradigm, and the ending of their base forms.

    Each lexeme is cut anew at one stem, since the lexicon gives a large table several.
    """
    assert lexicon.bases is not None
    rows, words = lexicon.rows, lexicon.vocabulary
    members = defaultdict(list)
    for row in np.flatnonzero(np.isin(rows.lexeme, rows.lexeme[list(stated)])).tolist():
        members[rows.lexeme[row]].append(row)
    models: dict[tuple, dict[tuple[str, str], Slot]] = defaultdict(dict)
    sizes: Counter[tuple] = Counter()
    for lexeme, its in members.items():
        forms = {row: words.forms[rows.form[row]] for row in its}
        stem = _stem([form[: rows.end[row]][rows.start[row] :] for row, form in forms.items()])
        if len(its) == 1 or len(stem) < SHORTEST_STEM:
            continue
        ending = without_marks(key(lexicon.bases.spelling[lexeme], words.lang)).partition(stem)[2]
        paradigm = lexicon.paradigm_of[lexeme]
        for row, form in forms.items():
            start = without_marks(form).find(stem)
            affix = form[:start], form[start + len(stem) :]
            for tag in stated.get(row, ()) if start >= 0 else ():
                model = kind_of(tag), paradigm, ending, lexeme if paradigm == NONE else NONE
                slot = models[model].setdefault(affix, Slot(0, model[0], *affix, Counter(), []))
                slot.tags[tag] += 1
                slot.stems.append(words.spelled[rows.form[row]][: start + len(stem)])
                sizes[model] += 1
    best = [model for model, _ in sizes.most_common() if len(models[model]) > 1][:MOST_MODELS]
    return [slot._replace(model=i) for i, its in enumerate(best) for slot in models[its].values()]


def _stem(stems: list[str]) -> str:
    """The longest beginning of a lexeme's commonest stem that most of its stems contain."""
    stems = sorted(map(without_marks, stems), key=len)
    stem = mode(stems)
    while sum(stem in its for its in stems) < MOST_FORMS * len(stems):
        stem = stem[:-1]
    return stem

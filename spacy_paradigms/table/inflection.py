"""The forms of a lexeme: those attested, and those that its paradigm predicts."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ..records import NONE, Ints
from ..words import key
from .columns import Columns, offsets
from .edits import Edit, edit_between, last_accent
from .results import Inflection
from .spelling import join_spelling, split_spelling

LEAST_FIT = 0.5
MODELS = 100  # how many of a paradigm's lexemes show how its stems change

Stems = Mapping[int, str]  # a lexeme's stem in each affix that it is attested with


class Inflector:
    """Lists lexemes' forms."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        rows, paradigms = columns.rows, len(columns.labels)
        self._rows = np.lexsort((-columns.forms.count[rows.form], rows.lexeme))
        self._row_bounds = offsets(np.bincount(rows.lexeme))
        self._members = np.argsort(columns.lexemes.paradigm, kind="stable")
        self._member_bounds = offsets(np.bincount(columns.lexemes.paradigm + 1))[1:]
        self._cell_bounds = offsets(np.bincount(columns.cells.paradigm, minlength=paradigms))
        self._models = lru_cache(maxsize=1024)(self._models)  # type: ignore[method-assign]
        self._changes = lru_cache(maxsize=65536)(self._changes)  # type: ignore[method-assign]

    def members(self, paradigm: int) -> Ints:
        """A paradigm's lexemes, most frequent first."""
        return self._members[slice(*self._member_bounds[paradigm : paradigm + 2])]

    def cells(self, paradigm: int) -> slice:
        return slice(*self._cell_bounds[paradigm : paradigm + 2])

    def forms(self, lexeme: int) -> list[Inflection]:
        attested = self._attested(lexeme)
        stems = {affix: form.stem for affix, form in reversed(attested) if affix != NONE}
        paradigm = int(self._columns.lexemes.paradigm[lexeme])
        return self.completed([form for _, form in attested], stems, paradigm)

    def completed(self, known: list[Inflection], stems: Stems, paradigm: int) -> list[Inflection]:
        """The known forms, then those that the paradigm adds."""
        if paradigm == NONE or not stems:
            return known
        columns, cells = self._columns, self.cells(paradigm)
        forms = {key(form.form, columns.lang) for form in known}
        predicted = []
        for affix in columns.cells.affix[cells][columns.cells.fit[cells] >= LEAST_FIT].tolist():
            if affix not in stems:
                prefix, suffix = columns.affixes[affix]
                parts = join_spelling(prefix, self._stem(stems, paradigm, affix), suffix)
                if (form := key("".join(parts), columns.lang)) not in forms:
                    forms.add(form)
                    predicted.append(Inflection("".join(parts), *parts, 0, False))
        return known + predicted

    def _attested(self, lexeme: int) -> list[tuple[int, Inflection]]:
        forms, stored = self._columns.forms, self._columns.rows
        rows = self._rows[self._row_bounds[lexeme] : self._row_bounds[lexeme + 1]]
        form = stored.form[rows]
        numbers = stored.affix[rows], stored.prefix[rows], stored.suffix[rows], forms.count[form]
        return [
            (affix, Inflection(spelling, *split_spelling(spelling, prefix, suffix), count, True))
            for spelling, affix, prefix, suffix, count in zip(
                forms.spelling.take(form), *(column.tolist() for column in numbers), strict=True
            )
        ]

    def _stem(self, stems: Stems, paradigm: int, affix: int) -> str:
        """The stem for an affix, from the known one that other lexemes show to guide best."""
        best, surest = stems[next(reversed(list(stems)))], 0.0
        for source, stem in stems.items() if self._models(paradigm) else ():
            changes = self._changes(paradigm, source, affix).get(last_accent(stem), ())
            fitting = [(edit, times) for edit, times in changes if stem.endswith(edit.back)]
            if fitting and (sure := fitting[0][1] / (sum(n for _, n in fitting) + 1)) > surest:
                best, surest = fitting[0][0].apply(stem), sure
        return best

    def _models(self, paradigm: int) -> list[Stems]:
        """The stems of a paradigm's most frequent lexemes, if any of them change."""
        lang = self._columns.lang
        models: list[Stems] = [
            {affix: key(form.stem, lang) for affix, form in self._attested(lexeme) if affix != NONE}
            for lexeme in self.members(paradigm)[:MODELS].tolist()
        ]
        return models if any(len(set(stems.values())) > 1 for stems in models) else []

    def _changes(
        self, paradigm: int, source: int, target: int
    ) -> dict[str, list[tuple[Edit, int]]]:
        """How stems change between two affixes, by the accent that they start with."""
        pairs = [
            (m[source], m[target]) for m in self._models(paradigm) if source in m and target in m
        ]
        seen = Counter((last_accent(a), Edit() if a == b else edit_between(a, b)) for a, b in pairs)
        changes: dict[str, list[tuple[Edit, int]]] = {}
        for (accent, edit), times in seen.most_common():
            changes.setdefault(accent, []).append((edit, times))
        return changes

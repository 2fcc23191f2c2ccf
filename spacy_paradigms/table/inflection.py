"""The forms of a lexeme: those attested, and those that are predicted."""

from unicodedata import normalize

import numpy as np

from ..core.arrays import NONE, Ints, offsets, ranges
from ..core.spelling import join_spelling, split_spelling
from ..core.words import is_word, key
from .columns import Columns
from .prediction import Predictor
from .readings import Readings
from .results import Analysis, Inflection, Lexeme
from .variants import Stems, Variants

STEM_MODELS = 100  # how many of a paradigm's lexemes show how its stems change
_MARKS = dict.fromkeys(range(0x300, 0x370))


def _outline(form: str) -> str:
    return form.lower() if form.isascii() else normalize("NFD", form.casefold()).translate(_MARKS)


class Inflector:
    """Lists lexemes' forms."""

    def __init__(self, columns: Columns, readings: Readings) -> None:
        self._columns = columns
        self._rows = np.lexsort((-columns.forms.count[columns.rows.form], columns.rows.lexeme))
        self._row_bounds = offsets(np.bincount(columns.rows.lexeme))
        self._variants: dict[int, Variants] = {}
        self.readings = readings
        self.predictor = Predictor(columns)

    def lexemes(self, ids: Ints) -> list[Lexeme]:
        labels, lexemes = [*self._columns.labels, ""], self._columns.lexemes
        paradigms = lexemes.paradigm[ids].tolist()
        forms, stems = self._attested(ids)
        for place, affixes in self.predictor.for_lexemes(ids):
            self._extend(forms[place], stems[place], paradigms[place], affixes)
        bases = lexemes.base_form.take(ids)
        for its, base in zip(forms, bases, strict=True):
            self._include(its, base)
        return list(map(Lexeme, ids.tolist(), bases, (labels[i] for i in paradigms), forms))

    def guessed(self, analysis: Analysis) -> list[Inflection]:
        """The forms of a word that joins no known lexeme."""
        columns, (prefix, stem, suffix, base, _, label, _) = self._columns, analysis
        ends = [key(part, columns.lang) for part in (prefix, suffix)]
        form = Inflection(prefix + stem + suffix, prefix, stem, suffix, 0, False)
        forms = [form.filling(self.readings.of_affix(label, *ends))]
        if label and ends in columns.affixes:  # a cut inside ß shows no affix
            paradigm = columns.labels.index(label)
            affix = columns.affixes.index(ends)
            more = self.predictor.for_guess(paradigm, key(stem, columns.lang), affix)
            self._extend(forms, {affix: stem}, paradigm, more)
        self._include(forms, base)
        return forms

    def _extend(
        self, forms: list[Inflection], stems: Stems, paradigm: int, affixes: list[int]
    ) -> None:
        """Add a predicted form for each of these affixes."""
        if not affixes:
            return
        if paradigm not in self._variants:
            _, models = self._attested(self.predictor.members(paradigm)[:STEM_MODELS])
            self._variants[paradigm] = Variants(models)
        # A form that differs from another only by the marks of its stem and suffix is misspelled.
        seen = {_outline(form.form): form for form in reversed(forms)}
        for affix in affixes:
            prefix, suffix = self._columns.affixes[affix]
            parts = join_spelling(prefix, self._variants[paradigm].stem(stems, affix), suffix)
            new = Inflection("".join(parts), *parts, 0, False)
            like = seen.setdefault(_outline(new.form), new)
            if like is new or (like.stem == new.stem and all(f.form != new.form for f in forms)):
                label = self._columns.labels[paradigm]
                forms.append(new.filling(self.readings.of_affix(label, prefix, suffix)))

    def _include(self, forms: list[Inflection], base: str) -> None:
        """Add the base form if it is missing, split after the first stem that it begins with."""
        lang = self._columns.lang
        if base in [form.form for form in forms] or not is_word(wanted := key(base, lang)):
            return
        if wanted not in key("\0".join(form.form for form in forms), lang).split("\0"):
            stems = (form.stem for form in forms if wanted.startswith(key(form.stem, lang)))
            end = len(next(stems, base))
            forms.append(Inflection(base, "", base[:end], base[end:], 0, False))

    def _attested(self, ids: Ints) -> tuple[list[list[Inflection]], list[dict[int, str]]]:
        """Each lexeme's attested forms, and its stem with each affix."""
        stored, first = self._columns.rows, self._row_bounds[ids]
        which, rows = ranges(first, self._row_bounds[ids + 1] - first)
        rows = self._rows[rows]
        form = stored.form[rows]
        numbers = which, self._columns.row_affix[rows], stored.prefix[rows], stored.suffix[rows]
        forms: list[list[Inflection]] = [[] for _ in ids]
        stems: list[dict[int, str]] = [{} for _ in ids]
        for spelling, count, place, affix, prefix, suffix, tag in zip(
            self._columns.forms.spelling.take(form),
            self._columns.forms.count[form].tolist(),
            *(column.tolist() for column in numbers),
            stored.tag[rows].tolist(),
            strict=True,
        ):
            parts = split_spelling(spelling, prefix, suffix)
            found = Inflection(spelling, *parts, count, True)
            forms[place].append(found.filling(self.readings.numbered(tag)) if tag else found)
            if affix != NONE:
                stems[place].setdefault(affix, parts[1])
        return forms, stems

"""The forms of a lexeme: those attested, and those that are predicted."""

from functools import cache, cached_property

import numpy as np

from ..core.arrays import NONE, Ints, offsets, ranges
from ..core.edits import last_accent
from ..core.spelling import join_spelling, split_spelling
from ..core.words import is_word, key
from .columns import Columns
from .prediction import Predictor, Profile, outline
from .readings import Readings
from .results import Analysis, Inflection, Lexeme
from .sounds import Spelling, vowels_of
from .variants import Stems, Variants

MODELS = 400  # how many of a paradigm's lexemes, from the most frequent, the others follow
LARGE_PARADIGM = 100  # lexemes
UNCOUNTED = 100  # times the rarest form: a list without counts is taken to lack little
SAMPLE = 2000  # base forms, to find the vowels in


def _differ_in_suffix(form: Inflection, new: Inflection) -> bool:
    """As `hablo` and `habló` do. In `κίνδυνός`, the stem's accent is only repeated."""
    accent = last_accent(new.suffix)[:1]
    return form.stem == new.stem and not (accent and last_accent(new.stem).startswith(accent))


class Inflector:
    """Lists lexemes' forms."""

    def __init__(self, columns: Columns, readings: Readings) -> None:
        self._columns = columns
        self._rows = np.lexsort((-columns.forms.count[columns.rows.form], columns.rows.lexeme))
        self._row_bounds = offsets(np.bincount(columns.rows.lexeme))
        self._members = np.argsort(columns.lexemes.paradigm, kind="stable")
        self._sizes = np.bincount(columns.lexemes.paradigm + 1)
        self._is_given = np.bincount(columns.rows.lexeme, columns.rows.source) > 0
        counts = columns.forms.count
        self._rarest = int(counts[counts > 0].min(initial=counts.max() or 1))
        self._models = cache(self._models_of)
        self.readings = readings

    def members(self, paradigm: int) -> Ints:
        """A paradigm's lexemes, most frequent first."""
        start = self._sizes[: paradigm + 1].sum()
        return self._members[start : start + self._sizes[paradigm + 1]]

    def lexemes(self, ids: Ints) -> list[Lexeme]:
        labels, lexemes = [*self._columns.labels, ""], self._columns.lexemes
        paradigms = lexemes.paradigm[ids]
        forms, stems, profiles = self._attested(ids)
        # One learned form is a guess, which only a large paradigm makes safe to build on.
        is_safe = self._is_given[ids] | (self._sizes[paradigms + 1] >= LARGE_PARADIGM)
        is_open = (np.array([*map(len, stems)]) > ~is_safe) & (paradigms != NONE)
        for paradigm in set(paradigms[is_open].tolist()):
            places = np.flatnonzero(is_open & (paradigms == paradigm)).tolist()
            predicted = self._models(paradigm)[0].predict([profiles[i] for i in places])
            for place, affixes in zip(places, predicted, strict=True):
                self._extend(forms[place], stems[place], paradigm, affixes)
        bases = lexemes.base_form.take(ids)
        for its, base in zip(forms, bases, strict=True):
            self._include(its, base)
        return list(
            map(Lexeme, ids.tolist(), bases, (labels[i] for i in paradigms.tolist()), forms)
        )

    def guessed(self, analysis: Analysis) -> list[Inflection]:
        """The forms of a word that joins no known lexeme."""
        columns, (prefix, stem, suffix, base, _, label, _) = self._columns, analysis
        ends = [key(part, columns.lang) for part in (prefix, suffix)]
        form = Inflection(prefix + stem + suffix, prefix, stem, suffix, 0, False)
        forms = [form.filling(self.readings.of_affix(label, *ends))]
        if label and ends in columns.affixes:  # a cut inside ß shows no affix
            paradigm = columns.labels.index(label)
            affix = columns.affixes.index(ends)
            (more,) = self._models(paradigm)[0].predict([Profile(NONE, stem, {affix: 1})])
            self._extend(forms, {affix: stem}, paradigm, more)
        self._include(forms, base)
        return forms

    def _extend(
        self, forms: list[Inflection], stems: Stems, paradigm: int, affixes: list[int]
    ) -> None:
        """Add a predicted form for each of these affixes."""
        if not affixes:
            return
        variants, own = self._models(paradigm)[1], [form.form for form in forms]
        # A form that differs from another only by the marks of its stem and suffix is misspelled.
        seen = {outline(form.form): form for form in reversed(forms)}
        for affix in affixes:
            prefix, suffix = self._columns.affixes[affix]
            parts = join_spelling(prefix, variants.stem(stems, affix), suffix)
            new = Inflection("".join(parts), *parts, 0, False)
            if not self._spelling.allows(new.form, own):
                continue
            like = seen.setdefault(outline(new.form), new)
            if like is new or (_differ_in_suffix(like, new) and all(f[0] != new[0] for f in forms)):
                label = self._columns.labels[paradigm]
                forms.append(new.filling(self.readings.of_affix(label, prefix, suffix)))

    def _models_of(self, paradigm: int) -> tuple[Predictor, Variants]:
        _, stems, profiles = self._attested(self.members(paradigm)[:MODELS])
        profiles = [its for its in profiles if len(its.counts) > 1] or profiles
        return Predictor(profiles, self._columns.affixes, self._vowels), Variants(stems)

    @cached_property
    def _vowels(self) -> str:
        bases = self._columns.lexemes.base_form
        return vowels_of(list(map(outline, bases.take(np.arange(min(len(bases), SAMPLE))))))

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._columns.forms.spelling.tolist())

    def _include(self, forms: list[Inflection], base: str) -> None:
        """Add the base form if it is missing, split after the first stem that it begins with."""
        lang = self._columns.lang
        if base in [form.form for form in forms] or not is_word(wanted := key(base, lang)):
            return
        if wanted not in key("\0".join(form.form for form in forms), lang).split("\0"):
            stems = (form.stem for form in forms if wanted.startswith(key(form.stem, lang)))
            end = len(next(stems, base))
            forms.append(Inflection(base, "", base[:end], base[end:], 0, False))

    def _attested(
        self, ids: Ints
    ) -> tuple[list[list[Inflection]], list[dict[int, str]], list[Profile]]:
        """Each lexeme's attested forms, its stem with each affix, and its profile."""
        stored, first = self._columns.rows, self._row_bounds[ids]
        which, rows = ranges(first, self._row_bounds[ids + 1] - first)
        rows = self._rows[rows]
        form = stored.form[rows]
        numbers = which, self._columns.row_affix[rows], stored.prefix[rows], stored.suffix[rows]
        forms: list[list[Inflection]] = [[] for _ in ids]
        stems: list[dict[int, str]] = [{} for _ in ids]
        counts: list[dict[int, float]] = [{} for _ in ids]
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
                counts[place].setdefault(affix, count / self._rarest or UNCOUNTED)
        main = (next(iter(its.values()), "") for its in stems)
        return forms, stems, list(map(Profile, ids.tolist(), main, counts))

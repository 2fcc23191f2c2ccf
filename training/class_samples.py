"""Stems whose inflection classes are known, as users bring them: split or raw, listed or in text.

Raw words are grouped as a user's are: by networks that never saw their family.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_paradigms.core.arrays import NONE, Ints
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.learning import first_lexicon
from spacy_paradigms.learning.clustering.vectors import Stems
from spacy_paradigms.learning.splitting import split_by_analogy

from . import data as sets
from .languages import LANGUAGES, held_out
from .lessons import frequency_list, seeded
from .made_up.lessons import SOURCES, invented_classes
from .tree_cut import classified, uncounted, with_gaps

LIST_SIZES = 8000, 20_000, 35_000, 60_000  # forms
TEXT_SIZES = 8000, 35_000, 300_000  # tokens
TOPIC = 0.7  # how far a form's log count in one text strays from the language's
INVENTED = 0.4  # what a sample of an invented grammar is worth beside a real one
SAME_KIND = {"PROPN": "NOUN", "AUX": "VERB"}

ClassOf = Callable[[str, str], object]  # of a form and its stem; None if it is not known


class Sample(NamedTuple):
    stems: Stems
    gold: Ints  # by stem: its class, or NONE where that is not known
    fold: str
    worth: float = 1


def samples(data: Path) -> Iterator[Sample]:
    for name in sets.CLASSES:
        yield from _split(data, name)
        yield from _unsplit(data, name)
    for name in sets.TREEBANKS:
        yield _treebank(data, name)
    for name in SOURCES:
        for counts, classes in invented_classes(data, name):
            yield _raw(counts, name, _by_form(classes))._replace(worth=INVENTED)


def _split(data: Path, name: str) -> Iterator[Sample]:
    """With gold splits: lists long and short, without counts, with gaps or cut off, and texts."""
    whole, random = sets.stems(data, name), seeded(name)
    total = sum(count for stem in whole for count in stem.counts.values())

    def recounted(chosen: list[sets.Stem], recount: Callable[[int], int]) -> list[sets.Stem]:
        pairs = ([(form, recount(n)) for form, n in stem.counts.items()] for stem in chosen)
        counts = ({form: n for form, n in found if n} for found in pairs)
        return [s._replace(counts=its) for s, its in zip(chosen, counts, strict=True) if its]

    lists = [whole[:1000], whole[:5000], whole[3000:3080], uncounted(whole[:5000])]
    lists += [with_gaps(whole[:4000]), recounted(whole[:3000], lambda n: n * (n >= 400))]
    for size in TEXT_SIZES:
        text = recounted(whole, lambda n, rate=size / total: int(random.poisson(n * rate)))
        lists.append([stem for stem in text if len(stem.counts) > 1])
    for gold in (classified(chosen, name) for chosen in lists):
        stems = Stems.of(gold.lexicon.vocabulary, gold.lexicon.rows, variants=True)
        yield Sample(stems, gold.classes, LANGUAGES[sets.language(name)].fold)


def _unsplit(data: Path, name: str) -> Iterator[Sample]:
    """The tops of a noisy frequency list, and texts that are drawn from it."""
    words, random = frequency_list(data, name).gold.vocabulary, seeded(name)
    counts = Counter(dict(zip(words.forms, words.counts.tolist(), strict=True)))
    stems = reversed(sets.stems(data, name))
    class_of = _by_form({form: stem.gold_class for stem in stems for form in stem.counts})
    for size in LIST_SIZES:
        yield _raw(dict(counts.most_common(size)), name, class_of)
    for size in TEXT_SIZES:
        rates = size * words.counts / counts.total() * random.lognormal(0, TOPIC, len(counts))
        drawn = Counter(dict(zip(counts, random.poisson(rates).tolist(), strict=True)))
        yield _raw(+drawn, name, class_of)


def _treebank(data: Path, name: str) -> Sample:
    """A treebank names no classes. The part of speech and the lemma's ending stand in for them."""
    tokens = [t for t in sets.treebank_tokens(data, name) if is_word(key(t.form))]
    tagged = Counter((key(t.form), key(t.lemma), SAME_KIND.get(t.pos, t.pos)) for t in tokens)
    usual = {form: (lemma, pos) for (form, lemma, pos), _ in reversed(tagged.most_common())}

    def class_of(form: str, stem: str) -> object:
        lemma, pos = usual[form]
        return (pos, lemma.partition(stem)[2]) if stem in lemma else None

    return _raw(Counter(key(token.form) for token in tokens), name, class_of)


def _by_form(classes: Mapping[str, object]) -> ClassOf:
    return lambda form, _: classes.get(form)


def _raw(counts: Mapping[str, int], name: str, class_of: ClassOf) -> Sample:
    """The stems that we find ourselves. Each has the class of its commonest form."""
    lang = sets.language(name)
    words = sets.vocabulary(counts, lang)
    lexicon = first_lexicon(words, Settings(), held_out(lang))
    lexicon = split_by_analogy(lexicon, np.ones(len(lexicon.paradigm_of), bool))
    stems = Stems.of(words, lexicon.rows, variants=True)
    rows = lexicon.rows.take(lexicon.main_row[stems.lexeme])
    forms = (words.forms[form] for form in rows.form.tolist())
    spans = zip(forms, rows.start.tolist(), rows.end.tolist(), strict=True)
    numbers: dict[object, int] = {None: NONE}
    classes = (class_of(form, form[start:end]) for form, start, end in spans)
    gold = [numbers.setdefault(its, len(numbers)) for its in classes]
    return Sample(stems, np.array(gold), LANGUAGES[lang].fold)

"""Whether paradigms and base forms make sense of a tagged text, which names no classes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ..core.words import key
from ..table import Analysis
from .results import PARTS, Result, Row

Tagged = Counter[tuple[str, str, str]]  # running words, by the keys of form and lemma, and the tag

SMALLEST_CLASS = 5  # lexemes
_PARTICLES = {"ADP", "CCONJ", "SCONJ", "PART"}
_KINDS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adjective"}


class Share(NamedTuple):
    part: int
    whole: int


def score_soundness(rows: list[Row], lang: str) -> dict[str, Result]:
    """The three shares below, each as a kind of result."""
    words: Tagged = Counter()
    for said, *_ in rows:
        words[said.form, key(said.lemma, lang), said.pos] += said.times
    found = {row.said.form: row.found for row in reversed(rows)}  # in its commonest spelling
    given = {row.said.form for row in rows if any(said.lemma for said in row.told)}
    joins = [wrong_joins(words, found, lang, among) for among in (set(found) - given, given)]
    results = {}
    for name, unit, shares in (
        ("wrong_joins", "tokens", joins),
        ("false_paradigms", "tokens", [false_paradigms(words, found)]),
        ("coherence", "lexemes", [coherence(words, found)]),
    ):
        results[name] = result = Result(unit)
        for part, share in zip(PARTS, shares, strict=False):
            if share.whole:
                result.counts[part] = share.whole
                result.scores[part] = {name: share.part / share.whole}
    return results


def wrong_joins(
    words: Tagged, found: Mapping[str, Analysis], lang: str, among: set[str] | None = None
) -> Share:
    """Running words whose base form is another word of the text that shares no lemma with them."""
    lemmas = defaultdict(set)
    for form, lemma, _ in words:
        lemmas[form].add(lemma)
    bases = {form: key(found[form].base_form, lang) for form in lemmas}
    wrong = {f for f, base in bases.items() if base in lemmas and not lemmas[f] & lemmas[base]}
    among = set(lemmas) if among is None else among
    return _share(words, wrong & among, among)


def false_paradigms(words: Tagged, found: Mapping[str, Analysis]) -> Share:
    """Running words that get a paradigm, of the particles that are their lemma's only form."""
    forms = defaultdict(set)
    for form, lemma, _ in words:
        forms[lemma].add(form)
    inflected = {f for f, lemma, tag in words if tag not in _PARTICLES or len(forms[lemma]) > 1}
    particles = {form for form, _, _ in words} - inflected
    return _share(words, {form for form in particles if found[form].paradigm}, particles)


def coherence(words: Tagged, found: Mapping[str, Analysis]) -> Share:
    """Lexemes of several forms that are of their paradigm's commonest kind of word.

    A lexeme has the kind of its commonest form. One in a tiny paradigm, or in none, is wrong.
    """
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for (form, _, tag), times in sorted(words.items()):
        tags[form][_KINDS.get(tag, "other")] += times
    lexemes = defaultdict(list)
    for form in sorted(tags, key=lambda form: -tags[form].total()):
        lexemes[found[form].lexeme].append(form)
    lexemes.pop(None, None)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for commonest, *others in lexemes.values():
        if others:
            kinds[found[commonest].paradigm][tags[commonest].most_common(1)[0][0]] += 1
    classes = (its for label, its in kinds.items() if label and its.total() >= SMALLEST_CLASS)
    return Share(sum(max(its.values()) for its in classes), sum(map(Counter.total, kinds.values())))


def _share(words: Tagged, part: set[str], whole: set[str]) -> Share:
    return Share(
        *(sum(n for (form, *_), n in words.items() if form in its) for its in (part, whole))
    )

"""Adding up what the inputs say, in any order, into a vocabulary."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from .arrays import NONE
from .errors import ParadigmsError
from .records import Given, Vocabulary
from .words import is_inflected_number, is_word, key, lower, respell, tidy

MAX_FORMS = 2_000_000  # learning takes about 2 GB for each million
MAX_COUNT = 10**12  # a larger count is held at this, so that sums of counts fit 64 bits

_EMPHASIS = 10  # a spelling in capitals must be this many times commoner to be the usual one

_key = lru_cache(maxsize=4096)(key)  # for stems and affixes, which repeat


class Tally:
    """Words, their counts and statements about them. Anything that is not a word is left out."""

    def __init__(self, lang: str = "xx") -> None:
        self.lang = lang
        self._counts: dict[str, int] = {}  # by key
        self._votes: dict[str, int] = {}  # by spelling
        self._variants: dict[str, str] = {}  # the key of each spelling that is not its respelling
        self._statements: Counter[tuple] = Counter()  # the fields of `Given`, but for `times`

    def __len__(self) -> int:
        return len(self._counts)

    def knows(self, word: str) -> bool:
        return key(word, self.lang) in self._counts

    def add(
        self,
        spelling: str,
        count: int = 0,
        *,
        forced: int = 0,
        prefix: str = "",
        stem: str = "",
        suffix: str | None = None,
        lemma: str = "",
        lexeme: str = "",
        paradigm: str = "",
        corrected: bool = False,
        pos: str = "",
        features: str = "",
    ) -> bool:
        """Count a word `count` times (0 is unknown), with what is stated of it. Say if it is one.

        `forced` of those times it stood where any word takes capitals, as at a sentence's start.
        A split needs only its stem or its suffix; parts that do not make the word are an error.
        """
        form = key(spelling, self.lang)
        if not (is_word(form) or is_inflected_number(spelling, lemma)):
            return False
        self._count(form, count)
        usual = respell(form)  # a case-folded list ends words in σ
        if spelling != form:
            spelling = tidy(spelling).replace("’", "'")  # a word processor's doing
        if spelling == form:
            spelling = usual
        if forced and not spelling.islower():
            self._vote(form, lower(spelling, self.lang), 0, usual)
            if count > forced:
                self._vote(form, spelling, count - forced, usual)
        else:
            self._vote(form, spelling, count or 1, usual)
        is_split = stem or suffix is not None
        if is_split or lemma or lexeme or paradigm or corrected or pos or features:
            span = _locate(spelling, form, prefix, stem, suffix, self.lang)
            spelled = "" if spelling == form else spelling
            said = form, *span, tidy(lemma), lexeme, paradigm, spelled, corrected, pos, features
            self._statements[said] = self._statements.get(said, 0) + count
        return True

    def add_folded(self, text: str, count: int) -> None:
        """Count a word whose spelling says nothing."""
        if is_word(form := key(text, self.lang)):
            self._count(form, count)

    def update(self, other: "Tally") -> None:
        """Add all that another tally holds."""
        for form, count in other._counts.items():
            self._count(form, count)
        for spelling, votes in other._votes.items():
            self._votes[spelling] = self._votes.get(spelling, 0) + votes
        self._variants.update(other._variants)
        self._statements.update(other._statements)

    def vocabulary(self) -> Vocabulary:
        """All that was added. Having no word at all is an error."""
        if not self._counts:
            raise ParadigmsError("Found no words in the input. Give it some text or a word list.")
        forms = sorted(self._counts)
        counts = np.array([self._counts[form] for form in forms], np.int64)
        given = sorted(
            Given._make((*said, min(times, MAX_COUNT), pos, features, False))
            for (*said, pos, features), times in self._statements.items()
        )
        spellings = self._usual_spellings()
        unvoted = {key(text, self.lang) for text, votes in self._votes.items() if not votes}
        caseless = frozenset(
            form for form in unvoted if not self._votes.get(spellings.get(form) or respell(form))
        )
        return Vocabulary(forms, counts, spellings, given, self.lang, caseless=caseless)

    def _count(self, form: str, count: int) -> None:
        count += self._counts.get(form, 0)
        self._counts[form] = count if count < MAX_COUNT else MAX_COUNT
        if len(self._counts) > MAX_FORMS:
            raise ParadigmsError(
                f"The input has more than {MAX_FORMS:,} distinct words, which is the limit. "
                "Learn from a part of it, or from a list of its most frequent words."
            )

    def _vote(self, form: str, spelling: str, votes: int, usual: str) -> None:
        self._votes[spelling] = self._votes.get(spelling, 0) + votes
        if spelling != usual:
            self._variants[spelling] = form

    def _usual_spellings(self) -> dict[str, str]:
        """Each form's commonest spelling, unless that is its respelling. Lowercase wins ties."""
        all_in_capitals = 2 * sum(map(str.isupper, self._variants)) > max(len(self._votes), 10)

        def rank(spelling: str) -> tuple[int, bool, str]:
            votes = self._votes.get(spelling, -1) * (1 if spelling.isupper() else _EMPHASIS)
            if all_in_capitals and spelling.isupper():
                spelling = lower(spelling, self.lang)
            return votes, spelling.islower(), spelling

        best: dict[str, tuple[int, bool, str]] = {}
        for spelling, form in self._variants.items():
            best[form] = max(best.get(form) or rank(respell(form)), rank(spelling))
        return {form: best[form][2] for form in sorted(best) if best[form][2] != respell(form)}


def vocabulary_of(words: Mapping[str, int] | Iterable[str], lang: str = "xx") -> Vocabulary:
    """The vocabulary of words with their counts, or of a bare list, whose counts are unknown."""
    if isinstance(words, str):
        raise ParadigmsError(
            "Expected words with their counts, or a list of words, not one string. "
            "For running text, use the spaCy component's `learn`."
        )
    tally = Tally(lang)
    for word, count in words.items() if hasattr(words, "items") else ((w, 0) for w in words):
        if not isinstance(word, str):
            raise ParadigmsError(f"A word must be a string, not {word!r}.")
        if not _is_count(count):
            raise ParadigmsError(
                f"The count of {word!r} must be a whole number from 0 up, not {count!r}."
            )
        tally.add(word, int(count))
    return tally.vocabulary()


def _is_count(value: Any) -> bool:
    return isinstance(value, (int, Real)) and value % 1 == 0 and not value < 0


def _locate(
    spelling: str, form: str, prefix: str, stem: str, suffix: str | None, lang: str
) -> tuple[int, int]:
    """Where the stated stem starts and ends in the key."""
    if not stem and suffix is None:
        return NONE, NONE
    before, middle, after = _key(prefix, lang), _key(stem, lang), _key(suffix or "", lang)
    start, end = len(before), len(form) - len(after)
    if suffix is None:
        start = start or max(form.find(middle), 0)
        end = start + len(middle)
        before, after = before or form[:start], form[end:]
    if start >= end or before + (middle or form[start:end]) + after != form:
        parts = [prefix] * bool(prefix) + [stem or "…", "…" if suffix is None else suffix]
        raise ParadigmsError(
            f"{' + '.join(map(repr, parts))} does not spell {spelling!r}. "
            "Expected stem + suffix to equal the form, after any prefix."
        )
    return start, end

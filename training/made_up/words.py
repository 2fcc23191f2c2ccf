"""The words of a made-up language, in pieces that its grammar can change."""

from collections import defaultdict
from collections.abc import Mapping
from os.path import commonprefix
from typing import NamedTuple

from spacy_paradigms.core.letters import unmarked


class Word(NamedTuple):
    prefix: str
    stem: str
    ending: str
    lemma: str
    kind: str  # its part of speech
    count: int

    @property
    def form(self) -> str:
        return self.prefix + self.stem + self.ending


Words = list[Word]


def cut(counts: Mapping[tuple[str, str], int], kinds: Mapping[str, str]) -> Words:
    """From the counts of forms with their lemmas."""
    plain = defaultdict(list)
    for form, lemma in counts:
        plain[lemma] += ["".join(map(unmarked, text)) for text in (form, lemma)]
    shared = {lemma: len(commonprefix(texts)) for lemma, texts in plain.items()}
    return [
        Word("", form[:end], form[end:], lemma, kinds[lemma], count)
        for (form, lemma), count in counts.items()
        for end in [shared[lemma] if shared[lemma] > 1 else len(form)]
    ]

"""Choosing a token's lemma and tag by its neighbours, as annotated sentences taught.

A word's candidates come from counts (`candidates`), one network weighs them for the word alone, and
a second one reads the sentence (`networks`). Nothing here names a row or a lexeme of the table, so
a chooser outlasts corrections.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, joint, number, offsets, place_in_run
from ...core.edits import Edit
from ...core.index import Index
from .. import storage
from ..columns import FormColumns
from . import networks
from .candidates import Counts, candidates, raw_frequency
from .label import Tag
from .ranking import Choice, conflicts
from .rules import Casing, Rule, Rules, lemma_of
from .spellings import Spellings, marked

TAGS_KEPT = 8  # of a word's likeliest, for the sentence to start from
CONFLICT = 30.0  # off a tag's log odds, for each value that an earlier component set otherwise
SAME_POS, OTHER_POS = 0.05, 0.002  # the say in the lemma of a rule that has another tag
LEAST_CHANCE, LEAST_SHARE = 1e-3, 0.02  # for a rule to count: before and after the tag is chosen
_NO_LEMMA = int(Casing.NO_LEMMA)
_BLOCK = 1024  # words or tokens, whose arrays then stay in the processor's cache


class Weighed(NamedTuple):
    """What is known of a word before its neighbours are seen."""

    vector: Floats  # what it shows them
    tags: Ints  # (TAGS_KEPT,)
    chances: Floats  # likewise
    rules: list[tuple[int, float]]  # its candidates, and the chance of each
    stated: bool  # whether they are those that the sentences gave it


@dataclass(frozen=True)
class Chooser:
    rules: Rules
    counts: Counts
    embedded: Index  # by a clue's fingerprint: its row of the embeddings, less one
    weights: Mapping[str, Floats]
    trust: float  # in its lemmas for unseen words, against the table's
    lang: str

    def knows(self, texts: Sequence[str]) -> Bools:
        """Whether each was in the sentences."""
        words = Spellings.of(texts, [True] * len(texts), self.lang)
        return self.counts.of(marked(words.whole, 0, 0)) > 0

    def weigh(
        self, texts: Sequence[str], own_case: Sequence[bool], forms: FormColumns
    ) -> Iterator[Weighed]:
        raw = partial(raw_frequency, forms.by_key, forms.count, self.counts)
        for start in range(0, len(texts), _BLOCK):
            block = slice(start, start + _BLOCK)
            words = Spellings.of(texts[block], own_case[block], self.lang)
            word, rule, stated, inputs = candidates(words, self.rules, self.counts, raw)
            chance = networks.softmax(word, networks.word_layers(self.weights, inputs)[-1])
            tags, chances = likeliest_tags(word, self.rules.tag[rule], chance)
            clues = self.embedded.find(words.clues) + 1
            vectors = networks.word_vectors(
                self.weights, self._tag_vectors[0], tags, chances, clues
            )
            kept = stated | (chance > LEAST_CHANCE)
            rules = list(zip(rule[kept].tolist(), chance[kept].tolist(), strict=True))
            bounds = offsets(np.bincount(word[kept], minlength=len(tags))).tolist()
            has_lemma = np.bincount(word, stated & (self.rules.casing[rule] != Casing.NO_LEMMA)) > 0
            its_rules = (rules[a:b] for a, b in pairwise(bounds))
            yield from map(Weighed, vectors, tags, chances, its_rules, has_lemma.tolist())

    def choose(
        self,
        words: Sequence[Weighed],
        word: Ints,
        within: Ints,
        given: Sequence[Tag],
        tag: Ints | None,
    ) -> Ints:
        """Each token's tag. The arrays are by token: its word, its text, and its given tag."""
        vectors, tags, chances = (np.array([its[field] for its in words]) for field in range(3))
        penalties = np.array(list(map(self._penalties, given)))
        chosen = np.empty(len(word), np.int64)
        for start in range(0, len(word), _BLOCK):
            block, before = slice(start, start + _BLOCK), min(start, networks.REACH)
            around = slice(start - before, start + _BLOCK + networks.REACH)
            states, _ = networks.sentence_layers(
                self.weights, vectors[word[around]], within[around]
            )
            states, its = states[before : before + _BLOCK], word[block]
            scores = networks.tag_scores(states, self._tag_vectors[1], tags[its], chances[its])
            if tag is not None:
                scores -= penalties[tag[block]]
            chosen[block] = scores.argmax(axis=1)
        return chosen

    def choice(self, text: str, word: Weighed, tag: int) -> Choice:
        """The chance of each lemma of a word, now that it has this tag."""
        rules, tags = self.rules.rules, self.rules.tags
        pos = tags[tag][0]
        changes: dict[tuple, float] = {}
        for place, chance in word.rules:
            its, casing, edit = rules[place]
            if casing != _NO_LEMMA:
                fit = 1 if its == tag else SAME_POS if tags[its][0] == pos else OTHER_POS
                changes[casing, edit] = changes.get((casing, edit), 0) + fit * chance
        total = sum(changes.values())
        lemmas: dict[str, float] = {}
        for (casing, edit), weight in changes.items():
            if weight > LEAST_SHARE * total:
                lemma = lemma_of(text, casing, edit, self.lang) or text
                lemmas[lemma] = lemmas.get(lemma, 0) + weight / total
        return Choice(tags[tag], lemmas, word.stated and bool(lemmas), self.trust)

    @cached_property
    def _penalties(self) -> Callable[[Tag], Floats]:
        """What each tag loses if a token already has this one."""
        tags = self.rules.tags
        return cache(lambda given: CONFLICT * np.array([conflicts(given, its) for its in tags]))

    @cached_property
    def _tag_vectors(self) -> tuple[Floats, Floats]:
        return networks.tag_vectors(self.weights, self.rules.parts)

    def to_bytes(self) -> bytes:
        arrays = {
            **{f"counts.{name}": array for name, array in self.counts.arrays().items()},
            "embedded.prints": self.embedded.prints,
            "embedded.values": self.embedded.values,
            **{f"weights.{name}": its.astype(np.float16) for name, its in self.weights.items()},
        }
        return storage.dumps(
            {
                "tags": self.rules.tags,
                "kinds": self.rules.kind.tolist(),
                "rules": self.rules.rules,
                "trust": self.trust,
                "arrays": {n: (a.dtype.str, a.shape, a.tobytes()) for n, a in arrays.items()},
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes, lang: str) -> "Chooser":
        saved = storage.loads(data)
        groups: dict[str, dict[str, np.ndarray]] = {}
        for name, (dtype, shape, raw) in saved["arrays"].items():
            group, _, name = name.partition(".")
            groups.setdefault(group, {})[name] = np.frombuffer(raw, dtype).reshape(shape)
        return cls(
            Rules(
                [Rule(tag, casing, Edit(*edit)) for tag, casing, edit in saved["rules"]],
                list(map(tuple, saved["tags"])),
                np.array(saved["kinds"]),
            ),
            Counts.of_arrays(groups["counts"]),
            Index(**groups["embedded"]),
            {name: its.astype(np.float32) for name, its in groups["weights"].items()},
            saved["trust"],
            lang,
        )


def likeliest_tags(word: Ints, tag: Ints, chance: Floats) -> tuple[Ints, Floats]:
    """Each word's likeliest tags and their chances, filled up with the first at no chance."""
    pair, first = number(joint(word, tag))
    word, tag, chance = word[first], tag[first], np.bincount(pair, chance).astype(np.float32)
    order = np.argsort(2 * word - chance)
    place = place_in_run(word[order])
    order, place = order[place < TAGS_KEPT], place[place < TAGS_KEPT]
    tags = np.full((word[-1] + 1, TAGS_KEPT), NONE)
    chances = np.zeros(tags.shape, np.float32)
    tags[word[order], place], chances[word[order], place] = tag[order], chance[order]
    return tags, chances

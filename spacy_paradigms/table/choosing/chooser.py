"""Choosing a token's lemma and tag by its neighbours, as annotated sentences taught.

A word's candidates come from counts (`candidates`), one network weighs them for the word alone, and
a second one reads the sentence (`networks`). Nothing here names a row or a lexeme of the table, so
a chooser outlasts corrections.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import NONE, Bools, Floats, Ints, joint, number, offsets, place_in_run
from ...core.edits import Edit
from ...core.index import Index
from .. import storage
from ..columns import FormColumns
from ..features import Tag
from . import networks
from .candidates import candidates, raw_frequency
from .counts import WORD, Counts
from .ranking import Choice, conflicts
from .relatives import Lemmas
from .rules import Casing, Rule, Rules, lemma_of
from .spellings import Spellings
from .voting import Says

TAGS_KEPT = 8  # of a word's likeliest, for the sentence to start from
CONFLICT = 30.0  # off a tag's log odds, for each value that an earlier component set otherwise
SAME_POS, OTHER_POS = 0.15, 0.01  # the say in the lemma of a rule that has another tag
ANY_TAG = 0.7  # and of a known lemma of the chosen part of speech
LEAST_CHANCE, LEAST_SHARE = 1e-3, 0.02  # for a rule to count: before and after the tag is chosen
_NO_LEMMA = int(Casing.NO_LEMMA)
_BLOCK = 1024  # words or tokens, whose arrays then stay in the processor's cache


class Weighed(NamedTuple):
    """What is known of a word before its neighbours are seen."""

    vector: Floats  # what it shows them
    tags: Ints  # (TAGS_KEPT,)
    chances: Floats  # likewise
    rules: list[tuple[int, float, int]]  # each candidate, its chance, and its tag if it is stated
    stated: bool  # whether the sentences gave it a lemma


@dataclass(frozen=True)
class Chooser:
    rules: Rules
    lemmas: Lemmas
    counts: Counts
    embedded: Index  # by a clue's fingerprint: its row of the embeddings, less one
    weights: Mapping[str, Floats]
    says: Says  # in the vote between its lemma and the table's
    words: int  # distinct ones in the sentences
    lang: str

    def knows(self, texts: Sequence[str]) -> Bools:
        """Whether each was in the sentences."""
        words = Spellings.of(texts, [True] * len(texts), self.lang)
        return self.counts.about(WORD, words.whole) > 0

    def weigh(
        self, texts: Sequence[str], own_case: Sequence[bool], forms: FormColumns
    ) -> Iterator[Weighed]:
        raw = partial(raw_frequency, forms.by_key, forms.count, self.counts)
        for start in range(0, len(texts), _BLOCK):
            block = slice(start, start + _BLOCK)
            words = Spellings.of(texts[block], own_case[block], self.lang)
            word, rule, _, stated, inputs = candidates(
                words, self.rules, self.lemmas, self.counts, raw
            )
            chance = networks.softmax(word, networks.word_layers(self.weights, inputs)[-1])
            tags, chances = likeliest_tags(self.rules, word, rule, chance)
            clues = self.embedded.find(words.clues) + 1
            vectors = networks.word_vectors(
                self.weights, self._tag_vectors[0], tags, chances, clues
            )
            kept = stated | (chance > LEAST_CHANCE)
            gives_lemma = stated & (self.rules.casing.take(rule, mode="clip") != Casing.NO_LEMMA)
            its_tag = np.where(gives_lemma, self.rules.tag.take(rule, mode="clip"), NONE)
            rules = list(zip(*(its[kept].tolist() for its in (rule, chance, its_tag)), strict=True))
            bounds = offsets(np.bincount(word[kept], minlength=len(tags))).tolist()
            has_lemma = np.bincount(word, gives_lemma) > 0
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
        changes: dict[Any, float] = {}  # by a casing and an edit, or by a known lemma
        stated = [its for its in word.rules if its[2] == tag] if word.stated else None
        for place, chance, _ in stated or word.rules:
            if place >= len(rules):
                known = place - len(rules)
                fit = ANY_TAG if tags[self.lemmas.tag[known]][0] == pos else OTHER_POS
                changes[self.lemmas.spelling[known]] = fit * chance
            elif (rule := rules[place]).casing != _NO_LEMMA:
                fit = 1 if rule.tag == tag else SAME_POS if tags[rule.tag][0] == pos else OTHER_POS
                changes[rule[1:]] = changes.get(rule[1:], 0) + fit * chance
        total = sum(changes.values())
        lemmas: dict[str, float] = {}
        for change, weight in changes.items():
            if weight > LEAST_SHARE * total:
                lemma = (
                    change if type(change) is str else lemma_of(text, self.lang, *change) or text
                )
                lemmas[lemma] = lemmas.get(lemma, 0) + weight / total
        return Choice(tags[tag], lemmas, word.stated and bool(lemmas))

    @cached_property
    def _penalties(self) -> Callable[[Tag], Floats]:
        """What each tag loses if a token already has this one."""
        tags = self.rules.tags
        return cache(lambda given: CONFLICT * np.array([conflicts(given, its) for its in tags]))

    @cached_property
    def _tag_vectors(self) -> tuple[Floats, Floats]:
        return networks.tag_vectors(self.weights, self.rules.parts)

    def to_bytes(self) -> bytes:
        counts = self.counts
        indexes = {"clues": counts.clues, "facts": counts.facts, "stems": counts.stems}
        arrays = {
            **{
                f"{name}.{part}": getattr(index, part)
                for name, index in (indexes | {"embedded": self.embedded}).items()
                for part in ("prints", "values")
            },
            **{f"runs.{n}": getattr(counts, n) for n in ("bounds", "rest", "rule", "share")},
            **{f"weights.{name}": its.astype(np.float16) for name, its in self.weights.items()},
        }
        return storage.dumps(
            {
                "tags": self.rules.tags,
                "kinds": self.rules.kind.tolist(),
                "rules": self.rules.rules,
                "lemmas": [self.lemmas.spelling, self.lemmas.tag.tolist()],
                "says": self.says,
                "words": self.words,
                "arrays": {n: (a.dtype.str, a.shape, a.tobytes()) for n, a in arrays.items()},
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes, lang: str) -> "Chooser":
        saved = storage.loads(data)
        arrays: dict[str, dict[str, np.ndarray]] = {}
        for name, (dtype, shape, raw) in saved["arrays"].items():
            group, _, name = name.partition(".")
            arrays.setdefault(group, {})[name] = np.frombuffer(raw, dtype).reshape(shape)
        rules = [Rule(tag, casing, Edit(*edit)) for tag, casing, edit in saved["rules"]]
        indexes = {name: Index(**arrays[name]) for name in ("clues", "facts", "stems")}
        return cls(
            Rules(rules, list(map(tuple, saved["tags"])), np.array(saved["kinds"])),
            Lemmas(saved["lemmas"][0], np.array(saved["lemmas"][1], int), lang),
            Counts(**indexes, **arrays["runs"]),  # type: ignore[arg-type]
            Index(**arrays["embedded"]),
            {name: its.astype(np.float32) for name, its in arrays["weights"].items()},
            saved["says"],
            saved["words"],
            lang,
        )


def likeliest_tags(rules: Rules, word: Ints, rule: Ints, chance: Floats) -> tuple[Ints, Floats]:
    """Each word's likeliest tags and their chances, filled up with NONE at no chance."""
    is_rule = rule < len(rules.rules)
    word, tag, chance = word[is_rule], rules.tag[rule[is_rule]], chance[is_rule] + 1e-9
    chance /= np.bincount(word, chance)[word]
    pair, first = number(joint(word, tag))
    word, tag, chance = word[first], tag[first], np.bincount(pair, chance).astype(np.float32)
    order = np.argsort(2 * word - chance)
    place = place_in_run(word[order])
    order, place = order[place < TAGS_KEPT], place[place < TAGS_KEPT]
    tags = np.full((word[-1] + 1, TAGS_KEPT), NONE)
    chances = np.zeros(tags.shape, np.float32)
    tags[word[order], place], chances[word[order], place] = tag[order], chance[order]
    return tags, chances

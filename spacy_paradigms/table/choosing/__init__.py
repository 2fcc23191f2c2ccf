"""Choosing a token's lemma and tag by its neighbours, as annotated sentences taught.

A word's candidates come from counts (`candidates`), one network weighs them for the word alone, and
a second one reads the sentence (`networks`). Nothing here names a row or a lexeme of the table, so
a chooser outlasts corrections.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Floats, Ints, joint, number, place_in_run
from ...core.index import Index
from .. import storage
from ..columns import FormColumns
from ..features import features_of
from . import networks
from .candidates import Candidates, Counts, candidates
from .rules import Rule, Rules
from .spellings import Spellings

TAGS_KEPT = 8  # of a word's likeliest, for the sentence to start from
CONFLICT = 12.0  # off a tag's log odds, for each value that an earlier component set otherwise
_BLOCK = 2048  # words or tokens, whose arrays then stay in the processor's cache


class Weighed(NamedTuple):
    """What is known of some words before their neighbours are seen."""

    tags: Ints  # (words, TAGS_KEPT)
    chances: Floats  # likewise
    clues: Ints  # (words, clues): rows of the embeddings


@dataclass(frozen=True)
class Chooser:
    rules: Rules
    counts: Counts
    embedded: Index  # by a clue's fingerprint: its row of the embeddings, less one
    weights: Mapping[str, Floats]
    trust: float  # in its lemmas for unseen words, against the table's

    def weigh(self, words: Spellings, forms: FormColumns) -> tuple[Candidates, Floats, Weighed]:
        """The words' candidates, the chance of each, and the words as the sentence sees them."""
        found = candidates(words, self.rules, self.counts, forms.by_key, forms.count)
        chance = networks.softmax(found.word, networks.word_layers(self.weights, found.inputs)[-1])
        tags, chances = likeliest_tags(found.word, self.rules.tag[found.rule], chance)
        return found, chance, Weighed(tags, chances, self.embedded.find(words.clues) + 1)

    def vectors(self, words: Weighed) -> Floats:
        """What each word shows its neighbours: (words, width)."""
        return networks.word_vectors(self.weights, self._tag_vectors[0], *words)

    def choose(
        self, vectors: Floats, tags: Ints, chances: Floats, text: Ints, conflicts: Floats | None
    ) -> Ints:
        """The tag of each of a run of tokens. Neighbours count if they are in the same `text`.

        `conflicts` is (tokens, tags): how far each tag goes against what is known of the token.
        """
        states, _ = networks.sentence_layers(self.weights, vectors, text)
        scores = networks.tag_scores(states, self._tag_vectors[1], tags, chances)
        return (scores if conflicts is None else scores - CONFLICT * conflicts).argmax(axis=1)

    def conflicts(self, pos: str, features: str) -> Floats:
        """By tag: how many of these values it lacks. The part of speech counts as several."""
        parts = self.rules.parts
        wanted = np.zeros(len(self.rules.part_names), np.float32)
        for part, weight in (pos, 4), *((feature.tag, 1) for feature in features_of(features)):
            if part and part in self.rules.part_names:
                wanted[self.rules.part_names[part]] = weight
        return wanted.sum() - parts @ wanted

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
    def from_bytes(cls, data: bytes) -> "Chooser":
        saved = storage.loads(data)
        groups: dict[str, dict[str, np.ndarray]] = {}
        for name, (dtype, shape, raw) in saved["arrays"].items():
            group, _, name = name.partition(".")
            groups.setdefault(group, {})[name] = np.frombuffer(raw, dtype).reshape(shape)
        return cls(
            Rules(
                [Rule(*rule) for rule in saved["rules"]],
                list(map(tuple, saved["tags"])),
                np.array(saved["kinds"]),
            ),
            Counts.of_arrays(groups["counts"]),
            Index(**groups["embedded"]),
            {name: its.astype(np.float32) for name, its in groups["weights"].items()},
            saved["trust"],
        )


def likeliest_tags(word: Ints, tag: Ints, chance: Floats) -> tuple[Ints, Floats]:
    """Each word's likeliest tags and their chances, filled up with the first at no chance."""
    pair, first = number(joint(word, tag))
    word, tag, chance = word[first], tag[first], np.bincount(pair, chance)
    order = np.argsort(2 * word - chance)
    place = place_in_run(word[order])
    order, place = order[place < TAGS_KEPT], place[place < TAGS_KEPT]
    tags = np.full((word[-1] + 1, TAGS_KEPT), NONE)
    chances = np.zeros(tags.shape, np.float32)
    tags[word[order], place], chances[word[order], place] = tag[order], chance[order]
    return tags, chances

"""Labelled examples of the three questions that the extractor asks."""

import numpy as np
from scipy.sparse import csr_array

from spacy_paradigms.core.arrays import Floats, Ints
from spacy_paradigms.learning.network import Features

from .lessons import Lesson
from .network import Examples

STAKE = 0.75  # a question about larger groups is drawn more often, by this power of their size


class Teacher:
    """Answers the extractor's questions about one lesson, for a sample of them."""

    def __init__(self, lesson: Lesson) -> None:
        gold, forms = lesson.gold, len(lesson.gold.vocabulary.forms)
        members = csr_array((np.ones(len(gold.gold_form)), (gold.gold_form, gold.gold_lexeme)))
        members.resize(forms, members.shape[1])
        self.members = members.sign()
        self.lexemes = self.members.sum(axis=1)
        self.known = (self.lexemes > 0).astype(float)
        # A form outside a partial gold is seldom a form of one of its words: weak evidence.
        self.outsider = min(0.04, self.known.mean() / 6)
        self.random = np.random.default_rng(0)

    def merges(self, of_form: Ints, a: Ints, b: Ints, inputs: Features, quota: int) -> Examples:
        """The truth is the share of pairs of forms, one from each group, that are one word."""
        known = np.bincount(of_form, self.known)
        rows = self._sample(known[a], known[b], inputs, quota)
        # An ambiguous form counts for less, since it belongs elsewhere too.
        groups = _totals(of_form, 1 / np.sqrt(self.lexemes.clip(1))) @ self.members
        a, b = a[rows], b[rows]
        joined = (groups[a] * groups[b]).sum(axis=1)
        return _examples(inputs, rows, joined / (known[a] * known[b]).clip(1))

    def memberships(
        self, of_form: Ints, form: Ints, group: Ints, inputs: Features, quota: int
    ) -> Examples:
        """The truth is the share of the group's other forms that are one word with the form."""
        is_home = of_form[form] == group
        others = np.bincount(of_form, self.known)[group] - is_home * self.known[form]
        rows = self._sample(self.known[form], others, inputs, quota)
        form, groups = form[rows], _totals(of_form, self.known) @ self.members
        joined = (self.members[form] * groups[group[rows]]).sum(axis=1)
        joined -= is_home[rows] * self.lexemes[form]
        return _examples(inputs, rows, joined / others[rows].clip(1))

    def _sample(self, known_a: Floats, known_b: Floats, inputs: Features, quota: int) -> Ints:
        """Draw rows by how many gold forms are at stake.

        Common words count more, and so do prefixes: those tied to an ending are too rare otherwise.
        """
        stake = np.minimum(known_a, known_b) ** STAKE
        stake[(stake == 0) & (known_a + known_b > 0)] = self.outsider
        at_front = inputs.get("prefix_confidence", 0) != 0
        tied = (inputs.get("prefix_reach", 0) < -0.7) | (inputs.get("circumfix_tie", 0) > 1)
        stake *= (1 + 2 * inputs["prominence"]) * (1 + 1.5 * at_front + 6 * tied)
        if not stake.any():
            return np.zeros(0, int)
        return self.random.choice(len(stake), min(quota, 4 * len(stake)), p=stake / stake.sum())


def _totals(of_form: Ints, weights: Floats) -> csr_array:
    return csr_array((weights, (of_form, np.arange(len(of_form)))))


def _examples(inputs: Features, rows: Ints, truth: Floats) -> Examples:
    columns = {name: column[rows] for name, column in inputs.items()}
    columns["truth"] = truth.clip(0, 1)
    return {name: column.astype(np.float16) for name, column in columns.items()}

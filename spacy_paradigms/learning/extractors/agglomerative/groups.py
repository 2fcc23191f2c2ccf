"""Groups of forms on their way to being lexemes, and the paradigms that they show so far."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import (
    Floats,
    Ints,
    group_best,
    group_max,
    group_mean,
    joint,
    number,
    ranks,
    scramble,
    tally,
)
from ...network import log
from ...splitting import SHORTEST_STEM
from .forms import Forms

REACH = 4  # how far back from the end of a group's stem we look for its relatives
_COMMON_ENDINGS = 32  # an ending is described by how often it comes with each of these


class Groups:
    """A partition of the forms. A group's stem is what its forms begin with.

    Those that begin quite unlike the rest (`gemacht`, `abzulehnen`) have no say in it.
    """

    def __init__(self, forms: Forms, of_form: Ints) -> None:
        self.forms, self.of_form = forms, of_form
        self.size = np.bincount(of_form).astype(np.int32)
        everyone, lengths = np.arange(len(forms)), forms.letters.lengths
        # The head is the shortest of the forms that begin in the group's commonest way.
        peers = tally(joint(of_form, forms.beginning))
        self.head = group_best(of_form, 256 * peers - lengths, len(self))
        shared, others = lengths.copy(), np.flatnonzero(self.head[of_form] != everyone)
        shared[others] = forms.plain.common_prefix(others, self.head[of_form[others]])
        half = group_mean(of_form, shared)[of_form] / 2
        self.aside = aside = shared < np.maximum(half, lengths.clip(max=SHORTEST_STEM))
        self.stem = -group_max(of_form[~aside], -shared[~aside], len(self), -lengths.max())
        self.frequency = group_max(of_form, forms.frequency, len(self))
        self.capitals = group_mean(of_form, forms.capital)
        self.use = np.bincount(of_form, forms.use)
        # A large or frequent group that lacks something is better evidence than a small one.
        self.weight = self.size * (1 + self.frequency)

        # A form set aside is known by its first and last letter.
        start = np.where(aside, lengths - 1, self.stem[of_form])
        self._fingerprint = forms.letters.piece(everyone, start, lengths)
        self._fingerprint[aside] += scramble(forms.plain.at(everyone[aside], 0))
        # A lone form shows no ending. Ending 0 stands for all those that no group shows.
        shown = np.flatnonzero(self.size[of_form] > 1)
        ending, example = number(self._fingerprint[shown])
        self._known = self._fingerprint[shown[example]]
        self.ending = np.zeros(len(forms), np.int32)
        self.ending[shown] = ending + 1
        self._has = csr_array(
            (np.ones(len(shown), np.float32), (ending + 1, of_form[shown])),
            shape=(len(example) + 1, len(self)),
        )
        self.uses = self._has.sum(axis=1)

    def __len__(self) -> int:
        return len(self.size)

    def find(self, fingerprints: Ints) -> Ints:
        """The place of these endings in `uses`."""
        ending, example = number(fingerprints)
        after, before = (
            np.searchsorted(self._known, fingerprints[example], side) for side in ("right", "left")
        )
        return (after * (after > before))[ending]

    @cached_property
    def signature(self) -> Ints:
        """Numbers the groups by their set of endings."""
        sums = np.zeros(len(self), np.int64)
        np.add.at(sums, self.of_form, scramble(self._fingerprint))
        return number(sums)[0]

    @cached_property
    def kind(self) -> Ints:
        """A coarse paradigm. `kind[n]` numbers the groups by their most telling ending, together
        with the last `n` letters of their stem."""
        common = np.argsort(-self.uses, kind="stable")[:_COMMON_ENDINGS]
        company = (self._has @ self._has[common].T).toarray() / (self.uses[:, None] + 1)
        company[common, np.arange(len(common))] = 0
        telling = self.uses * np.square(company).sum(axis=1) ** 2
        rank = ranks(telling)
        lead = group_best(self.of_form, rank[self.ending], len(self))
        back = np.arange(REACH + 1)[:, None]
        tail = self.forms.letters.piece(self.head, np.maximum(self.stem - back, 0), self.stem)
        kinds = scramble(self._fingerprint[lead]) + tail + back * (back > self.stem)
        return number(kinds.ravel())[0].reshape(REACH + 1, -1)

    @cached_property
    def circumfixes(self) -> tuple[Ints, Ints, Floats]:
        """Row `n` numbers the groups by their first `n` letters together with how they end. Then
        how many share each number, and the log of how much more that is than chance."""
        last = self.forms.letters.at(self.head, self.forms.letters.lengths[self.head] - 1)
        end, _ = number(np.where(self.size > 1, self.signature, -last))
        numbers, peers, chance = np.zeros((3, len(self.forms.openings), len(self)), np.int32)
        for n, opening in enumerate(self.forms.openings[:, self.head]):
            numbers[n] = number(joint(opening, end))[0] if n else end
            peers[n], chance[n] = (np.bincount(its)[its] for its in (numbers[n], opening))
        return numbers, peers, log(peers / (chance / len(self) * peers[0] + 1))

"""Groups of forms on their way to being lexemes, and the paradigms that they show so far."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...arrays import group_best, group_max, group_mean, joint, number, offsets, ordering, ranges
from ...network import log
from ...records import Floats, Ints
from .rules import Forms

REACH = 4  # how far back from the end of a group's stem we look for its relatives
_LANDMARKS = 32  # an ending is described by how often it comes with each of the commonest ones


class EndingSets(NamedTuple):
    """The endings of groups cut at some stem."""

    fingerprint: Ints
    fit: Floats  # how common these endings are in other groups, as a mean log share
    company: Floats  # their mean company, as a unit vector
    landmarks: Floats  # the share of them that each landmark is
    harmony: Floats  # how usual it is for them to come together


class Groups:
    """A partition of the forms. A group's stem is what its forms begin with."""

    def __init__(self, forms: Forms, of_form: Ints) -> None:
        self.forms, self.of_form = forms, of_form
        self.size = np.bincount(of_form).astype(np.int32)
        everyone, lengths = np.arange(len(forms)), forms.letters.lengths
        self.head = group_best(of_form, -lengths, len(self))
        shared = forms.plain.common_prefix(everyone, self.head[of_form])
        self.stem = -group_max(of_form, -shared, len(self), -lengths.max())
        self.frequency = group_max(of_form, forms.frequency, len(self))
        self.capitals = group_mean(of_form, forms.capital)
        # A large or frequent group that lacks something is better evidence than a small one.
        self.weight = self.size * (1 + self.frequency)

        # A lone form shows no ending. Ending 0 stands for all those that no group shows.
        self._fingerprint = forms.letters.piece(everyone, self.stem[of_form], lengths)
        shown = np.flatnonzero(self.size[of_form] > 1)
        ending, example = number(self._fingerprint[shown])
        self._known = self._fingerprint[shown[example]]
        self._ending = np.zeros(len(forms), np.int32)
        self._ending[shown] = ending + 1
        has = csr_array(
            (np.ones(len(shown), np.float32), (ending + 1, of_form[shown])),
            shape=(len(example) + 1, len(self)),
        )
        self.uses = has.sum(axis=1)
        self._landmarks = np.argsort(-self.uses, kind="stable")[:_LANDMARKS]
        self._company = (has @ has[self._landmarks].T).toarray() / (self.uses[:, None] + 1)
        self._company[self._landmarks, np.arange(len(self._landmarks))] = 0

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
        telling = self.uses * np.square(self._company).sum(axis=1) ** 2
        rank = np.argsort(np.argsort(telling, kind="stable"))
        lead = group_best(self.of_form, rank[self._ending], len(self))
        back = np.arange(REACH + 1)[:, None]
        tail = self.forms.letters.piece(lead, np.maximum(self.stem - back, 0), self.stem)
        kinds = scramble(self._fingerprint[lead]) + tail + back * (back > self.stem)
        return number(kinds.ravel())[0].reshape(REACH + 1, -1)

    @cached_property
    def tails(self) -> Ints:
        """The last two letters of each group's forms, as a set of 64 bits."""
        letters = self.forms.letters
        tail = letters.piece(
            np.arange(len(self.forms)), (letters.lengths - 2).clip(0), letters.lengths
        )
        tails = np.zeros(len(self), np.uint64)
        np.bitwise_or.at(tails, self.of_form, 1 << (scramble(tail).view(np.uint64) & 63))
        return tails

    def cut_at(self, group: Ints, stem: Ints) -> tuple[Ints, EndingSets]:
        """Cut the groups at these stems. Gives the row of each cut, and the distinct ones."""
        cut, example = number(joint(group, stem))
        group, stem = group[example], stem[example]
        size, letters = self.size[group], self.forms.letters
        members = ordering(self.of_form)
        row, place = ranges(offsets(self.size)[group], size)
        form, bounds = members[place], offsets(size)
        fingerprints = letters.piece(form, stem[row], letters.lengths[form])
        ending = self.find(fingerprints)

        own = (stem == self.stem[group]) & (size > 1)
        commonness = log((self.uses[ending] - own[row] + 0.3) / len(self))
        shares = (1 / size).astype(np.float32)[row]
        holds = csr_array((shares, ending, bounds), shape=(len(size), len(self.uses)))
        company, landmarks = holds @ self._company, holds[:, self._landmarks].toarray()
        together = dot(landmarks, company)
        company /= np.sqrt(dot(company, company))[:, None] + 1e-3
        return cut, EndingSets(
            fingerprint=np.add.reduceat(scramble(fingerprints), bounds[:-1]),
            fit=np.add.reduceat(commonness * shares, bounds[:-1]),
            company=company,
            landmarks=landmarks,
            harmony=log((together + 1e-3) / (landmarks.sum(axis=1) + 0.05)),
        )


def dot(a: Floats, b: Floats) -> Floats:
    return np.einsum("ij,ij->i", a, b)


def scramble(fingerprints: Ints) -> Ints:
    """Mix the bits, so that sums of different fingerprints do not coincide."""
    bits = fingerprints.astype(np.uint64)
    bits = (bits ^ bits >> 29) * np.uint64(0xBF58476D1CE4E5B9) + 77
    return (bits ^ bits >> 32).view(np.int64)

"""Groups of forms on their way to being lexemes, and the paradigms that they show so far."""

from functools import cached_property

import numpy as np

from ...arrays import group_best, group_max, joint, number, ranges, run_starts
from ...records import Floats, Ints
from .network import log
from .rules import Forms

REACH = 4  # how far back from the end of a group's stem we look for its relatives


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
        # A large or frequent group that lacks something is better evidence than a small one.
        self.weight = self.size * (1 + self.frequency)

        self.ending = forms.letters.piece(everyone, self.stem[of_form], lengths)
        ending, example = number(self.ending)
        self._endings = self.ending[example]
        self._uses = np.bincount(ending, self.size[of_form] > 1).astype(np.float32)
        self._ending = ending

    def __len__(self) -> int:
        return len(self.size)

    def uses(self, endings: Ints) -> Floats:
        """In how many groups of several forms each ending occurs."""
        ending, example = number(endings)
        distinct = endings[example]
        place = np.searchsorted(self._endings, distinct).clip(max=len(self._endings) - 1)
        return (self._uses[place] * (self._endings[place] == distinct))[ending]

    @cached_property
    def signature(self) -> Ints:
        """Numbers the groups by their set of endings."""
        sums = np.zeros(len(self), np.int64)
        np.add.at(sums, self.of_form, scramble(self.ending))
        return number(sums)[0]

    @cached_property
    def kind(self) -> Ints:
        """A coarse paradigm: `kind[n]` numbers the groups by their commonest ending, together
        with the last `n` letters of their stem."""
        commonness = self._uses[self._ending] + self._ending / len(self._uses)
        lead = group_best(self.of_form, commonness, len(self))
        back = np.arange(REACH + 1)[:, None]
        tail = self.forms.letters.piece(lead, np.maximum(self.stem - back, 0), self.stem)
        kinds = scramble(self.ending[lead]) + tail + back * (back > self.stem)
        return number(kinds.ravel())[0].reshape(REACH + 1, -1)

    def cut_at(self, group: Ints, stem: Ints) -> tuple[Ints, Floats]:
        """With the groups cut at these stems: a fingerprint of each one's set of endings, and
        how common those endings are in other groups."""
        cut, example = number(joint(group, stem))
        group, stem = group[example], stem[example]
        members = np.argsort(joint(self.of_form, np.arange(len(self.forms))))
        row, place = ranges((np.cumsum(self.size) - self.size)[group], self.size[group])
        form, letters = members[place], self.forms.letters
        endings = letters.piece(form, stem[row], letters.lengths[form])
        own = (stem == self.stem[group]) & (self.size[group] > 1)
        commonness = log((self.uses(endings) - own[row] + 0.3) / len(self))
        fingerprint = np.add.reduceat(scramble(endings), np.flatnonzero(run_starts(row)))
        return fingerprint[cut], (np.bincount(row, commonness) / self.size[group])[cut]


def scramble(fingerprints: Ints) -> Ints:
    """Mix the bits, so that sums of different fingerprints do not coincide."""
    bits = fingerprints.astype(np.uint64)
    bits = (bits ^ bits >> 29) * np.uint64(0xBF58476D1CE4E5B9) + 77
    return (bits ^ bits >> 32).view(np.int64)

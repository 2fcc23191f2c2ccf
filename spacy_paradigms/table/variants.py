"""Which variant of its stem a lexeme takes with an affix, by analogy with other lexemes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, starmap

from ..core.edits import Edit, edit_between, last_accent
from ..core.letters import unmarked

Stems = Mapping[int, str]  # a lexeme's stem with each affix, most frequent form first

GUIDES = 4  # how many of a lexeme's forms are tried as the source of a new one
LEAST_SHARE = 0.02  # of the pairs; a rarer change is that of a stranger in some lexeme
SURE = 0.9  # no other guide is tried after one this sure
CONTEXT = 2  # last letters of a stem, by which its change is chosen

# Unicode has `ś` and `ŕ`, but an accent moves among vowels. So Latin consonants are hidden from it.
_HIDDEN = {
    code: 0xF0000 + code
    for code in range(0x250)
    if unmarked(chr(code)).lower() in set("bcdfghjklmnpqrstvwxz")
}
_SHOWN = {hidden: code for code, hidden in _HIDDEN.items()}

_NO_EDIT = Edit()


class Change:
    """How stems change from one affix to another, as shown by pairs of stems.

    Accents move as in stems with the same accent. Letters change only as in stems that end alike.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        seen = Counter(starmap(_shown, pairs))
        times: dict[Edit, int] = defaultdict(int)
        for (_, _, edit), n in seen.items():
            times[edit] += n
        least = LEAST_SHARE * seen.total()
        self._edits: dict[tuple[str, str], dict[Edit, int]] = defaultdict(dict)
        for (accent, last, edit), n in seen.items():
            if times[edit] >= least:
                for length in range(bool(edit.back or edit.new_back), CONTEXT + 1):
                    edits = self._edits[accent, last[len(last) - length :]]
                    edits[edit] = edits.get(edit, 0) + n
        self._reach = max([CONTEXT, *(len(e.back) for its in self._edits.values() for e in its)])
        self._best: dict[tuple[str, str], tuple[float, Edit]] = {}

    def of(self, stem: str) -> tuple[float, str]:
        """How sure the commonest change of stems like this one is, and what it makes of it."""
        old, accent = _seen(stem)
        if (ending := (accent, old[-self._reach :])) not in self._best:
            self._best[ending] = self._vote(*ending)
        sure, edit = self._best[ending]
        return sure, edit.apply(old).translate(_SHOWN) if any(edit) else stem

    def _vote(self, accent: str, old: str) -> tuple[float, Edit]:
        votes: dict[Edit, float] = {}
        for length in range(CONTEXT + 1):
            if edits := self._edits.get((accent, old[len(old) - length :])):
                fitting = {edit: n for edit, n in edits.items() if old.endswith(edit.back)}
                total = sum(fitting.values()) + 1  # the shorter ending counts as one more stem
                votes = {e: (fitting.get(e, 0) + votes.get(e, 0)) / total for e in votes | fitting}
        edit = max(votes, key=votes.__getitem__, default=_NO_EDIT)
        return votes.get(edit, 0), edit


@lru_cache(maxsize=4096)
def _seen(stem: str) -> tuple[str, str]:
    """A stem with its consonants hidden, and its accent."""
    return (hidden := stem.translate(_HIDDEN)), last_accent(hidden)


@lru_cache(maxsize=4096)
def _shown(old: str, new: str) -> tuple[str, str, Edit]:
    """What a pair of stems shows: the first one's accent and last letters, and its change."""
    hidden, accent = _seen(old)
    return accent, hidden[-CONTEXT:], edit_between(hidden, _seen(new)[0])


class Variants:
    """How the stems of a paradigm's model lexemes change between any two affixes."""

    def __init__(self, models: Sequence[Stems]) -> None:
        self._stems: dict[int, dict[int, str]] = defaultdict(dict)  # by affix, and then by model
        for model, stems in enumerate(models):
            for affix, stem in stems.items():
                self._stems[affix][model] = stem
        self._vary = any(len(set(stems.values())) > 1 for stems in models)
        self._changes: dict[tuple[int, int], Change] = {}

    def stem(self, known: Stems, target: int) -> str:
        """The stem for an affix, made from the known stem that is the surest guide to it."""
        surest, best = 0.0, next(iter(known.values()))
        for source, stem in islice(known.items(), GUIDES * self._vary):
            sure, changed = self._change(source, target).of(stem)
            if sure > surest:
                surest, best = sure, changed
            if surest >= SURE:
                break
        return best

    def _change(self, source: int, target: int) -> Change:
        if (source, target) not in self._changes:
            old = self._stems[source]
            pairs = [(old[m], new) for m, new in self._stems[target].items() if m in old]
            self._changes[source, target] = Change(pairs)
        return self._changes[source, target]

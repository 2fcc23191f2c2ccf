"""Which variant of its stem a lexeme takes with an affix, by analogy with other lexemes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from ..core.edits import edit_between, last_accent

Stems = Mapping[int, str]  # a lexeme's stem with each affix, most frequent form first

_edit_between = lru_cache(maxsize=4096)(edit_between)

GUIDES = 4  # how many of a lexeme's forms are tried as the source of a new one


class Change:
    """How stems change from one affix to another, as shown by pairs of stems."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        seen = Counter((last_accent(old), _edit_between(old, new)) for old, new in pairs)
        self._by_accent = defaultdict(list)
        for (accent, edit), times in seen.most_common():
            self._by_accent[accent].append((edit, times))

    def of(self, stem: str) -> tuple[float, str]:
        """How sure the commonest change of stems like this one is, and what it makes of it."""
        changes = self._by_accent.get(last_accent(stem), ())
        fitting = [(edit, times) for edit, times in changes if stem.endswith(edit.back)]
        if not fitting:
            return 0, stem
        edit, times = fitting[0]
        return times / (sum([n for _, n in fitting]) + 1), edit.apply(stem) if any(edit) else stem


class Variants:
    """How the stems of a paradigm's model lexemes change between any two affixes."""

    def __init__(self, models: Sequence[Stems]) -> None:
        self._models = models
        self._vary = any(len(set(stems.values())) > 1 for stems in models)
        self._changes: dict[tuple[int, int], Change] = {}

    def stem(self, known: Stems, target: int) -> str:
        """The stem for an affix, made from the known stem that is the surest guide to it."""
        surest, best = 0.0, next(iter(known.values()))
        for source, stem in islice(known.items(), GUIDES * self._vary):
            sure, changed = self._change(source, target).of(stem)
            if sure > surest:
                surest, best = sure, changed
        return best

    def _change(self, source: int, target: int) -> Change:
        if (source, target) not in self._changes:
            pairs = ((m[source], m[target]) for m in self._models if source in m and target in m)
            self._changes[source, target] = Change(pairs)
        return self._changes[source, target]

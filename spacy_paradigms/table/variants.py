"""Which variant of its stem a lexeme takes with an affix, by analogy with other lexemes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from .edits import Edit, edit_between, last_accent

Stems = Mapping[int, str]  # a lexeme's stem with each affix, most frequent form first

GUIDES = 6  # how many of a lexeme's forms are tried as the source of a new one


class Variants:
    """How the stems of some model lexemes change from one affix to another."""

    def __init__(self, models: Sequence[Stems]) -> None:
        self._models = models
        self._vary = any(len(set(stems.values())) > 1 for stems in models)
        self._changes: dict[tuple[int, int], dict[str, list[tuple[Edit, int]]]] = {}

    def stems(self, known: Stems, affixes: Sequence[int]) -> list[str]:
        """The stem for each affix, made from the known stem that is the surest guide to it."""
        usual = next(iter(known.values()))
        if not self._vary:
            return [usual] * len(affixes)
        guides = [(affix, stem, last_accent(stem)) for affix, stem in [*known.items()][:GUIDES]]
        found = []
        for target in affixes:
            surest, source, change = 0.0, usual, Edit()
            for affix, stem, accent in guides:
                changes = self._between(affix, target).get(accent, ())
                fitting = [(edit, times) for edit, times in changes if stem.endswith(edit.back)]
                if fitting and (sure := fitting[0][1] / (sum(n for _, n in fitting) + 1)) > surest:
                    surest, source, change = sure, stem, fitting[0][0]
            found.append(change.apply(source) if any(change) else source)
        return found

    def _between(self, source: int, target: int) -> dict[str, list[tuple[Edit, int]]]:
        """The changes between two affixes, commonest first, by the accent that they start from."""
        if (source, target) not in self._changes:
            pairs = [(m[source], m[target]) for m in self._models if source in m and target in m]
            seen = Counter((last_accent(old), edit_between(old, new)) for old, new in pairs)
            changes: dict[str, list[tuple[Edit, int]]] = {}
            for (accent, edit), times in seen.most_common():
                changes.setdefault(accent, []).append((edit, times))
            self._changes[source, target] = changes
        return self._changes[source, target]

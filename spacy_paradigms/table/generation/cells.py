"""Which cells a user means by some features."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from ...core.errors import ParadigmsError
from ..features import POS, Cell, Tag, cell_of, features_of, markedness
from .examples import Example

USUAL_SHAPE = 0.25  # of the commonest fuller one; in a rarer set of categories, some were left out
NEAREST_CELLS = 4  # that are tried at each corner of a proportion

# A noun has these for good, so they are part of its kind. Other words agree with it in them.
_INHERENT = ("Gender=", "Animacy=", "NounClass=")
_NOUNS = {"N", "PROPN"}


@lru_cache(maxsize=1 << 14)
def kind_of(tag: Tag) -> Cell:
    """The features that inflection leaves alone: a part of speech, and a noun's gender."""
    features = features_of(tag[1], tag[0])
    pos = {feature.tag for feature in features if feature.category == POS}
    inherent = (f.tag for f in features if pos & _NOUNS and f.text.startswith(_INHERENT))
    return frozenset(pos.union(inherent))


class Cells:
    """The cells that the examples fill."""

    def __init__(self, examples: Sequence[Example]) -> None:
        tags = Counter(example.tag for example in examples)
        self._tags = {cell_of(tag): tag for tag, _ in reversed(tags.most_common())}
        self._features = {f.tag: f for pos, features in tags for f in features_of(features, pos)}
        self._parts_of_speech = {pos for pos, _ in tags}
        self._shapes = Counter(self._shape(cell_of(example.tag)) for example in examples)
        self._of_kind: dict[Cell, list[Cell]] = defaultdict(list)
        for cell, tag in self._tags.items():
            self._of_kind[kind_of(tag)].append(cell)
        self._takes = {kind: frozenset().union(*its) for kind, its in self._of_kind.items()}

    def asked(self, features: str) -> Cell:
        """The features in a user's text. One that the input never had is an error."""
        found = features_of(features)
        if unknown := [feature.text for feature in found if feature.tag not in self._features]:
            known = sorted(self._features.values(), key=lambda feature: feature.order)
            raise ParadigmsError(
                f"The table knows no feature {unknown[0]!r}. "
                f"It knows {', '.join(feature.text for feature in known)}."
            )
        # UniMorph joins tags of one category to name a third, as `PST;PRS`, but UD does not.
        for one, other in combinations((f for f in found if "=" in f.text), 2):
            both = {one.tag, other.tag}
            if one.category == other.category and not any(both <= cell for cell in self._tags):
                raise ParadigmsError(
                    f"No form is both {one.text} and {other.text}. Ask for one at a time."
                )
        return frozenset(feature.tag for feature in found)

    def kinds(self, asked: Cell) -> list[Cell]:
        """The kinds of word that take most of these features."""
        most = max(len(asked & takes) for takes in self._takes.values())
        return [kind for kind, takes in self._takes.items() if len(asked & takes) == most]

    def matching(self, asked: Cell, kind: Cell, near: Cell) -> list[Cell]:
        """A kind of word's cells with these features: those like `near`, then the plain.

        The features are a cell of their own, seen or not, if many have just those categories.
        """
        given = self._categories(asked)
        whole = asked.union(tag for tag in kind if self._features[tag].category not in given)
        fuller = [cell for cell in self._of_kind[kind] if whole < cell]
        fuller.sort(key=lambda cell: markedness(self._tags[cell]))
        fuller.sort(key=lambda cell: (-len(cell & near), -self._shapes[self._shape(cell)]))
        if asked in self._tags:
            return [asked, *fuller]
        usual = max((self._shapes[self._shape(cell)] for cell in fuller), default=0)
        return [whole] * (self._shapes[self._shape(whole)] >= USUAL_SHAPE * usual) + fuller

    def alike(self, cell: Cell) -> list[Cell]:
        """The cell if it is known; else the nearest that differ only in kind or by saying more."""
        if cell in self._tags:
            return [cell]
        inflection = cell - kind_of(self.tag(cell))
        fuller = [other for other in self._tags if inflection <= other]
        least = min((len(cell ^ other) for other in fuller), default=0)
        return [other for other in fuller if len(cell ^ other) == least]

    def proportions(self, cell: Cell) -> Iterator[tuple[Cell, Cell, Cell]]:
        """Known cells such that the first is to the second as the third is to this one."""
        for third in sorted(self._tags, key=lambda other: len(cell ^ other))[:NEAREST_CELLS]:
            lost, gained = third - cell, cell - third
            firsts = [
                first
                for first in self._tags
                if lost <= first and not gained & first and first - lost | gained in self._tags
            ]
            for first in sorted(firsts, key=lambda other: len(third ^ other))[:NEAREST_CELLS]:
                yield first, first - lost | gained, third

    def tag(self, cell: Cell) -> Tag:
        """A cell in the input's notation."""
        if cell in self._tags:
            return self._tags[cell]
        features = sorted(map(self._features.__getitem__, cell), key=lambda feature: feature.order)
        pos = next((f.text for f in features if f.text in self._parts_of_speech), "")
        texts = [feature.text for feature in features if feature.text != pos]
        return pos, "|".join(sorted(texts)) if "=" in "".join(texts) else ";".join(texts)

    def _shape(self, cell: Cell) -> frozenset[str]:
        """Its part of speech and categories."""
        return self._categories(cell).union(t for t in cell if self._features[t].category == POS)

    def _categories(self, cell: Iterable[str]) -> frozenset[str]:
        return frozenset(self._features[tag].category for tag in cell)

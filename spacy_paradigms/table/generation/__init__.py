"""Putting a base form, seen or not, into a cell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from math import exp

from ...core.errors import ParadigmsError
from ...core.lexicon import Lexicon
from ...core.words import key
from ..features import Cell, Tag, cell_of
from ..results import Inflection, Reading
from .actions import actions_between, letters_of, spelled
from .analogy import fourth, likeness, neighbours, plans, runs
from .cells import Cells, kind_of
from .examples import Example, examples_of
from .network import Inputs, Network
from .search import likeliest

EVEN_TRUST = 200  # lexemes of one kind; a network fitted to fewer has learned them, not their rules
OWN_FORM = 4  # how much better it knows a word for each stated form that is not the base form
SEEN_FORM = 20  # how much likelier a form is if the input shows it with the lexeme


class Generator:
    """Answers from the stated forms, or else by analogy with them and by the table's network."""

    def __init__(self, lexicon: Lexicon) -> None:
        examples = sorted(examples_of(lexicon), key=lambda example: -example.times)
        if not (examples and lexicon.generator):
            raise ParadigmsError(
                "The table knows no features. Learn it from a treebank, or from some tables "
                "with the columns form, lemma and features."
            )
        self.cells, self._network = Cells(examples), Network.restored(lexicon.generator)
        self._of_base: dict[str, list[Example]] = defaultdict(list)
        self._forms: dict[Cell, dict[str, list[str]]] = defaultdict(dict)  # by cell and base
        of_kind = defaultdict(set)
        for example in examples:
            self._of_base[example.base].append(example)
            self._forms[cell_of(example.tag)].setdefault(example.base, []).append(example.form)
            of_kind[kind_of(example.tag)].add(example.lemma[::-1])
        self._lemmas = {example.lemma for example in examples}
        words = {word for example in examples for word in (example.base, example.form)}
        self._runs = {run for word in words for run in runs(word)}
        self._lemma_endings = {kind: sorted(its) for kind, its in of_kind.items()}
        self._endings = {cell: sorted(b[::-1] for b in its) for cell, its in self._forms.items()}

    def suits(self, asked: Cell, readings: Sequence[Reading]) -> bool:
        """Whether a word with these readings is of a kind that takes the features."""
        return any(kind_of(reading[:2]) in self.cells.kinds(asked) for reading in readings)

    def generate(
        self,
        lemma: str,
        asked: Cell,
        near: Cell,
        stem: str,
        readings: Sequence[Reading],
        known: Sequence[Inflection],
    ) -> list[Inflection]:
        """The forms in the cells that have the features.

        Cells like `near` come first. `readings` are the word's own, and `known` its lexeme's forms.
        """
        tags = [reading[:2] for reading in readings]
        if tags and not any(features for _, features in tags) and lemma not in self._lemmas:
            return []  # it is known not to inflect
        seen = {key(form.form): form for form in known if form.attested}
        stated = {example.form for example in self._of_base.get(letters_of(lemma), ())}
        unplaced = {letters_of(form.form) for form in seen.values()} - stated - {letters_of(lemma)}
        kind = self._kind(lemma, self.cells.kinds(asked), tags)
        filled: dict[str, list[Tag]] = defaultdict(list)
        for cell in self.cells.matching(asked, kind, near):
            for form in self._fill(lemma, cell, unplaced):
                filled[form].append(self.cells.tag(cell))
        return [
            _inflection(form, stem, seen.get(key(form))).filling(
                tuple(Reading(*tag, round(1 / len(its), 3)) for tag in its)
            )
            for form, its in filled.items()
        ]

    def _kind(self, lemma: str, kinds: list[Cell], tags: list[Tag]) -> Cell:
        """The one of these that the word is known to be, or that words like it are."""
        base, vowels = letters_of(lemma), self._network.vowels
        stated = [example.tag for example in self._of_base.get(base, ()) if example.lemma == lemma]
        if known := [kind for kind in map(kind_of, stated + tags) if kind in kinds]:
            return known[0]
        votes: Counter[Cell] = Counter()
        for kind in kinds:
            for other in neighbours(self._lemma_endings.get(kind, ()), lemma):
                if other[0].isupper() == lemma[0].isupper():
                    votes[kind] += exp(likeness(base, letters_of(other), vowels)) ** 2  # type: ignore[assignment]
        return max(kinds, key=votes.__getitem__)

    def _fill(self, lemma: str, cell: Cell, unplaced: Collection[str] = ()) -> list[str]:
        """A cell's forms. `unplaced` are forms of the lexeme whose cells were not stated."""
        base, vowels = letters_of(lemma), self._network.vowels
        if stated := self._forms.get(cell, {}).get(base):
            return [spelled(lemma, actions_between(base, form)) for form in dict.fromkeys(stated)]
        models = [
            (other, self._forms[like][other][0])
            for like in self.cells.alike(cell)
            for other in neighbours(self._endings[like], base)
        ]
        if not models:
            for cells in self.cells.proportions(cell):
                corners = (letters_of("".join(self._fill(lemma, its)[:1])) for its in cells)
                models += [(base, form)] if (form := fourth(*corners)) else []
        lessons = len(self._lemma_endings.get(kind_of(self.cells.tag(cell)), ()))
        if cell in self._forms:
            lessons *= 1 + OWN_FORM * sum(it.form != base for it in self._of_base.get(base, ()))
        trust = lessons / (lessons + EVEN_TRUST)
        inputs = Inputs(base, cell, vowels)
        chances: dict[str, float] = defaultdict(float)
        found = likeliest(
            base, inputs, self._network, trust, plans(base, models, vowels, self._runs)
        )
        for surprise, actions in found:
            if form := spelled(lemma, actions):
                chances[form] += exp(-surprise) * (SEEN_FORM if letters_of(form) in unplaced else 1)
        return [max(chances, key=chances.__getitem__)] if chances else []


def _inflection(form: str, stem: str, seen: Inflection | None) -> Inflection:
    """A form, split as the table has it or else where it shows the stem."""
    if seen and len(seen.form) == len(form):
        start, end = len(seen.prefix), len(seen.prefix + seen.stem)
    else:
        *parts, _ = SequenceMatcher(None, stem, form).get_matching_blocks()
        start = max(parts[0].b - parts[0].a, 0) if parts else 0
        end = parts[-1].b + parts[-1].size if parts else len(form)
    split = form[:start], form[start:end], form[end:]
    return Inflection(form, *split, seen.count if seen else 0, seen is not None)

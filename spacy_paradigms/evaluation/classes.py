"""Gold stems with their classes, ready to be clustered and to score every cut of a tree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..core.arrays import NONE, Floats, Ints
from ..core.errors import ParadigmsError
from ..core.lexicon import Lexicon
from ..core.records import Given, Lexemes, Vocabulary
from ..learning.clustering.stem_tree import StemTree
from ..learning.clustering.tree import first_leaves
from ..learning.clustering.vectors import Stems, members, one_hot
from ..learning.evidence import settle
from .gold import gold_lexeme
from .scores import pair_count


@dataclass(frozen=True)
class Classified:
    """The gold's lexemes and splits, which a distance sees, and their hidden classes."""

    lexicon: Lexicon
    stems: Stems
    classes: Ints  # by stem

    @classmethod
    def of(cls, statements: Iterable[Given], lang: str, most: int | None = None) -> "Classified":
        """From the `most` frequent lexemes that have a class. Without counts, the fullest."""
        grouped = defaultdict(list)
        for said in sorted(statements):
            if said.paradigm and (name := gold_lexeme(said, lang)):
                grouped[name, said.paradigm].append(said)
        lexemes = sorted(grouped.values(), key=lambda its: -sum(said.times or 1 for said in its))
        del lexemes[most or len(lexemes) :]
        counts: Counter[str] = Counter()
        given = []
        for place, its in enumerate(lexemes):
            for said in its:
                counts[said.form] += said.times
                given.append(said._replace(lexeme=str(place), paradigm=""))
        if len(lexemes) > 1:
            forms = sorted(counts)
            column = np.array([counts[form] for form in forms])
            vocabulary = Vocabulary(forms, column, given=sorted(given), lang=lang)
            lexicon = Lexicon.of(vocabulary, settle(vocabulary, Lexemes.of([], [])))
            stems = Stems.of(vocabulary, lexicon.rows)
            if len(stems.lexeme) > 1:
                said_of = lexicon.rows.given[lexicon.main_row[stems.lexeme]].tolist()
                labels = [lexemes[int(vocabulary.given[i].lexeme)][0].paradigm for i in said_of]
                return cls(lexicon, stems, np.unique(labels, return_inverse=True)[1])
        raise ParadigmsError(
            "There are not two stems to cluster. The gold must be a table with the columns form, "
            "class, and one of stem, suffix, lemma or lexeme."
        )

    def paradigms_in(self, found: Lexicon) -> Ints:
        """Each stem's paradigm in a lexicon that was learned from this one, or NONE."""
        paradigm = np.full(len(found.vocabulary.given), NONE)
        paradigm[found.rows.given] = found.paradigm
        return paradigm[self.lexicon.rows.given[self.lexicon.main_row[self.stems.lexeme]]]

    def pairs_joined(self, tree: StemTree) -> tuple[Ints, Ints]:
        """After 0, 1, 2... merges: the pairs of stems joined rightly, and those joined at all."""
        classes = (members(tree.leaf) @ one_hot(self.classes)).astype(np.int64).toarray()
        right, joined = [pair_count(classes)], [pair_count(classes.sum(axis=1))]
        for a, b in first_leaves(tree.merges).tolist():
            right.append(classes[a] @ classes[b])
            joined.append(classes[a].sum() * classes[b].sum())
            classes[a] += classes[b]
        return np.cumsum(right), np.cumsum(joined)

    def validity(self, tree: StemTree) -> tuple[Floats, Floats]:
        """Jaccard and Rand with 1, 2, 3... clusters, for as many as a numeric cut can give."""
        finest = np.count_nonzero(tree.merges[:, 2] == 0)
        right, joined = (pairs[finest:][::-1] for pairs in self.pairs_joined(tree))
        wrong = pair_count(np.bincount(self.classes)) + joined - 2 * right
        jaccard = 1 - wrong / np.maximum(right + wrong, 1)
        return jaccard, 1 - wrong / pair_count(np.array([len(self.classes)]))

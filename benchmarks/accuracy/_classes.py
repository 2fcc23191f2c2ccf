"""Gold stems made ready for clustering, and the paper's tree over them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from spacy_paradigms.core.arrays import Floats, Ints
from spacy_paradigms.core.records import Lexemes
from spacy_paradigms.evaluation.scores import pair_scores
from spacy_paradigms.learning.clustering.tree import grow_tree
from spacy_paradigms.learning.clustering.vectors import Stems, members, one_hot, unique_rows
from spacy_paradigms.learning.registry import select
from training.data import Classes, Stem, language


@dataclass(frozen=True)
class Sample:
    """Stems with their gold splits, and the class of each as a number."""

    lang: str
    stems: Stems
    gold: Ints

    @classmethod
    def of(cls, chosen: Sequence[Stem], name: str) -> "Sample":
        classes = Classes.of(chosen, language(name))
        vocabulary = classes.vocabulary
        index = {form: place for place, form in enumerate(vocabulary.forms)}
        rows = [(index[g.form], int(g.lexeme), g.end, g.times or 1) for g in vocabulary.given]
        form, lexeme, end, times = np.array(rows).T
        found = Lexemes.of(form, lexeme, 0, end, times / np.bincount(form, times)[form])
        stems = Stems.of(vocabulary, replace(found, given=np.arange(len(rows))))
        gold = np.unique(classes.gold_classes, return_inverse=True)[1]
        return cls(vocabulary.lang, stems, gold[stems.lexeme])

    def jaccard(self, found: Ints) -> float:
        return pair_scores(self.gold, found)[0]

    def validity(self, distance: str = "morph_stat", linkage: str = "average") -> Floats:
        """The Jaccard of the exact tree cut at 1, 2, 3... clusters."""
        kind, first = unique_rows(self.stems.vectors)
        between = select("distance", distance)(self.stems.vectors)
        vectors, weights = self.stems.vectors[first], np.bincount(kind)
        tree = grow_tree(vectors, weights, between, select("linkage", linkage))

        # Each merge joins the pairs between its two branches, so all cuts take one pass.
        classes = list((members(kind) @ one_hot(self.gold)).astype(np.int64).toarray())
        right = [sum(_pairs(counts) for counts in classes)]
        joined = [_pairs(weights)]
        for a, b in tree[:, :2].astype(int):
            right.append(right[-1] + classes[a] @ classes[b])
            joined.append(joined[-1] + classes[a].sum() * classes[b].sum())
            classes.append(classes[a] + classes[b])
        return (np.array(right) / (_pairs(np.bincount(self.gold)) + joined - right))[::-1]


def _pairs(sizes: Ints) -> np.int64:
    return (sizes * (sizes - 1) // 2).sum()

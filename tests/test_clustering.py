from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist, squareform

from spacy_paradigms import ParadigmsError
from spacy_paradigms.core.arrays import NONE
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Lexemes, Vocabulary
from spacy_paradigms.learning import clustering
from spacy_paradigms.learning.clustering import stem_tree, tree
from spacy_paradigms.learning.evidence import settle
from spacy_paradigms.learning.registry import select

VERB, NOUN = ("", "s", "ed", "ing"), ("us", "i", "o", "um")
LINKAGES = ("single", "complete", "average")
binary = arrays(bool, st.tuples(st.integers(2, 9), st.integers(1, 6)), fill=st.nothing())
vectors = binary.map(lambda rows: np.column_stack([rows, ~rows.any(axis=1)]).astype(np.float32))


def find(affixes, *, cut="auto", distance="morph_stat", linkage="average", said=(), judge=None):
    """The paradigm of each stem, from its suffixes, and the whole result."""
    rows = sorted((s + end, i, len(s)) for i, s in enumerate(affixes) for end in affixes[s])
    forms, lexeme, end = zip(*rows, strict=True)
    vocabulary = Vocabulary(forms, np.zeros(len(forms), int), given=sorted(said))
    lexemes = settle(vocabulary, Lexemes.of(range(len(forms)), lexeme, 0, end))
    chosen = select("distance", distance), select("linkage", linkage)
    found = clustering.cluster_stems(Lexicon.of(vocabulary, lexemes), *chosen, cut, judge)
    of_form = dict(zip(lexemes.form, found.paradigm.tolist(), strict=True))
    return {stem: of_form[forms.index(stem + affixes[stem][0])] for stem in affixes}, found


def distances(name, dense):
    sparse = csr_array(dense)
    return select("distance", name)(sparse)(sparse, sparse[:])


@given(vectors)
def test_morph_stat_is_equation_1(rows):
    def cost(i, stem):
        chance = {k: rows[rows[:, k] > 0, i].mean() for k in np.flatnonzero(rows.any(axis=0))}
        everything = sum(p for k, p in chance.items() if k != i)
        return 1 - sum(chance[k] for k in np.flatnonzero(stem)) / everything if everything else 1

    naive = [
        [sum(cost(i, b if a[i] else a) for i in np.flatnonzero(a != b)) for b in rows] for a in rows
    ]
    np.testing.assert_allclose(distances("morph_stat", rows), naive, atol=1e-5)


@given(vectors)
def test_the_other_distances_are_scipys(rows):
    np.testing.assert_equal(distances("hamming", rows), cdist(rows, rows, "cityblock"))
    for name in "jaccard dice cosine rogerstanimoto russellrao sokalsneath yule".split():  # noqa: SIM905
        np.testing.assert_allclose(
            distances(name, rows), cdist(rows > 0, rows > 0, name), atol=1e-6
        )


def grow(matrix, weights, linkage):
    leaves = csr_array(np.eye(len(matrix)))
    between = lambda a, b: matrix[np.ix_(a.indices, b.indices)]  # noqa: E731
    return tree.grow_tree(leaves, np.array(weights), between, select("linkage", linkage))


@pytest.mark.parametrize("linkage", LINKAGES)
@given(weights=st.lists(st.integers(1, 4), min_size=2, max_size=12), seed=st.integers(0, 999))
def test_weighted_linkage_is_scipys_on_the_expanded_vectors(linkage, weights, seed):
    points = np.random.default_rng(seed).random((len(weights), 3))
    matrix, leaf = cdist(points, points), np.repeat(np.arange(len(weights)), weights)
    theirs = hierarchy.linkage(squareform(matrix[np.ix_(leaf, leaf)]), linkage)
    ours = hierarchy.cophenet(grow(matrix, weights, linkage))
    expanded = squareform(squareform(ours)[np.ix_(leaf, leaf)])
    np.testing.assert_allclose(expanded, hierarchy.cophenet(theirs), rtol=1e-5)


@pytest.mark.parametrize("linkage", LINKAGES)
@given(rows=vectors)
def test_with_ties_each_merge_is_a_nearest_pair(linkage, rows):
    matrix, weights = cdist(rows, rows, "cityblock"), np.arange(len(rows)) % 3 + 1
    reduce = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
    left = {leaf: [leaf] * weight for leaf, weight in enumerate(weights)}
    for node, (a, b, height, _) in enumerate(grow(matrix, weights, linkage), len(rows)):
        nearest = min(reduce(matrix[np.ix_(*pair)]) for pair in combinations(left.values(), 2))
        assert reduce(matrix[np.ix_(left[a], left[b])]) == pytest.approx(nearest)
        assert height == pytest.approx(nearest)
        left[node] = left.pop(a) + left.pop(b)


def test_tied_pairs_merge_in_one_step_across_blocks(monkeypatch):
    monkeypatch.setattr(tree, "_BLOCK", 3)
    merges = grow(1 - np.eye(4), [1] * 4, "average")
    assert merges.tolist() == [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 1, 4]]


def test_a_numeric_cut_gives_so_many_paradigms_largest_first():
    words = {"domin": NOUN, "walk": VERB, "jump": VERB, "cat": VERB[:2], "and": ("",)}
    assert find(words, cut=2)[0] == {"domin": 1, "walk": 0, "jump": 0, "cat": 0, "and": NONE}
    paradigm, found = find(words, cut=50)
    assert sorted(paradigm.values()) == [NONE, 0, 0, 1, 2]
    assert set(found.tree[0, :2]) == {paradigm["walk"], paradigm["cat"]}


def test_too_many_vectors_for_a_numeric_cut_are_refused(monkeypatch):
    monkeypatch.setattr(stem_tree, "MOST_VECTORS", 1)
    with pytest.raises(ParadigmsError, match=r"at most 1 distinct .* has 2"):
        find({"walk": VERB, "domin": NOUN}, cut=2)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ({"and": ("",)}, [NONE]),
        ({"walk": VERB}, [0]),
        ({"walk": tuple(map(str, range(3000))), "jump": VERB}, [0, 1]),
        (
            {"walk": VERB, "jump": VERB, "talk": VERB, "kick": ("", "s", "ing"), "domin": NOUN},
            [0, 0, 0, 0, 1],
        ),
        (
            {"walk": VERB, "jump": VERB, "talk": VERB, "cat": ("", "s"), "dog": ("", "s")},
            [0] * 3 + [1] * 2,
        ),
    ],
)
def test_the_automatic_cut_on_tiny_inputs(words, expected):
    assert sorted(find(words)[0].values()) == expected


@pytest.mark.parametrize("linkage", LINKAGES)
def test_gaps_make_no_paradigms_of_their_own(linkage):
    random = Random(0)
    classes = ["a b c d e f", "a b g h i j", "k l m n o p q r"]
    words = {
        f"{i:03}{random.choice('xyz')}": [
            e for e in classes[i % 3].split() if random.random() > 0.15
        ]
        for i in range(600)
    }
    paradigm, _ = find(words, linkage=linkage)
    assert set(paradigm.values()) == {0, 1, 2}
    assert len({(int(stem[:3]) % 3, its) for stem, its in paradigm.items()}) == 3


def test_the_weights_that_are_handed_in_decide_the_cut():
    words = {"walk": VERB, "jump": VERB, "kick": VERB[:3], "domin": NOUN}

    def paradigms(chance):
        found, _ = find(words, distance="hamming", judge=lambda its: 0 * its["contrast"] + chance)
        return len(set(found.values()))

    assert (paradigms(1), paradigms(0)) == (2, 3)

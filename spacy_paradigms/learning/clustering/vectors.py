"""Suffix vectors: which affixes each stem was seen with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import (
    NONE,
    Bools,
    Floats,
    Ints,
    group_best,
    joint,
    number,
    set_fingerprints,
    tally,
)
from ...core.letters import Letters
from ...core.records import Lexemes, Vocabulary

Between = Callable[[csr_array, csr_array], Floats]
Distance = Callable[..., Between]

_SELDOM_BOTH = 0.15  # of the lexemes with the rarer of two affixes
_FREQUENT = 1500  # stems


@dataclass(frozen=True)
class Stems:
    """The lexemes that show inflection, a row each. An affix is a prefix and a suffix together."""

    lexeme: Ints
    counts: Floats  # 0 is unknown
    vectors: csr_array  # a one for each affix that the stem takes
    shares: csr_array  # the same cells, holding each affix's share of the stem's use
    endings: csr_array  # a one for the stem's last letter
    affixes: list[tuple[str, str]]  # by column: its prefix and suffix
    split_share: float  # of the forms: those that the input splits

    @classmethod
    def of(cls, vocabulary: Vocabulary, lexemes: Lexemes, variants: bool = False) -> "Stems":
        """With `variants`, those of an affix share a column: see `number_affixes`."""
        letters = vocabulary.unmarked if variants else vocabulary.letters
        rows = lexemes.take(_inflected(vocabulary, lexemes, letters))
        affix, affixes = number_affixes(vocabulary, rows, variants)
        stem, stems = number(rows.lexeme)
        counts = vocabulary.counts[rows.form] * rows.score.astype(np.float64)

        # Where counts are unknown, an affix that many stems take is presumably used much.
        use = counts + np.bincount(affix)[affix] / len(stems)
        share = (use / np.bincount(stem, use)[stem]).astype(np.float32)
        shares = csr_array((share, (stem, affix)), (len(stems), len(affixes)))
        vectors = shares.copy()
        vectors.data[:] = 1
        main = group_best(stem, use, len(stems))
        endings = one_hot(number(letters.at(rows.form[main], rows.end[main] - 1))[0])
        totals = np.bincount(stem, counts).astype(np.float64)
        shown = rows.take(affixes)
        spans = zip(shown.form.tolist(), shown.start.tolist(), shown.end.tolist(), strict=True)
        texts = [
            (vocabulary.forms[f][:start], vocabulary.forms[f][end:]) for f, start, end in spans
        ]
        split_share = vocabulary.gives_split[rows.given].sum() / max(len(stem), 1)
        return cls(rows.lexeme[stems], totals, vectors, shares, endings, texts, split_share)

    def measured_by(self, distance: Distance) -> Between:
        """Show a selected distance these stems, and get its way of comparing them."""
        return distance(self.vectors, affixes=self.affixes, counts=self.counts)

    @cached_property
    def gap_rate(self) -> float:
        """How often a much-used affix is missing from a frequent stem that is like others."""
        frequent = self.counts >= np.sort(self.counts)[-_FREQUENT:][0]
        shares = self.shares[frequent].tocoo()
        vectors = set_fingerprints(shares.row, shares.col)
        known, kind, stems = np.unique(vectors, return_inverse=True, return_counts=True)
        # By cell: the stems with the same vector but for this affix, and the others that have it.
        without = vectors[shares.row] - set_fingerprints(np.arange(shares.nnz), shares.col)
        place = np.searchsorted(known, without) % len(known)
        lack, have = stems[place] * (known[place] == without), stems[kind[shares.row]] - 1
        weight = shares.data**2 / (lack + have + 1)
        return float(weight @ lack / (weight @ (lack + have) + 1))


def number_affixes(vocabulary: Vocabulary, rows: Lexemes, variants: bool) -> tuple[Ints, Ints]:
    """Number the rows by their prefix and suffix. Gives also a row for each number.

    With `variants`, affixes that differ only in diacritics are one if a lexeme takes either and
    seldom both. Finnish `-ssa, -ssä` and Greek `-ος, -ός` are so, and Spanish `-o, -ó` not.
    """
    marked, example = number(rows.affixes(vocabulary.letters))
    if not variants:
        return marked, example
    plain, _ = number(rows.affixes(vocabulary.unmarked))
    uses = np.bincount(marked)
    usual = group_best(plain[example], uses, len(example))[plain[example]]
    with_usual = tally(joint(rows.lexeme, plain), marked == usual[marked]) > 0
    is_variant = np.bincount(marked, with_usual) < _SELDOM_BOTH * uses
    return number(np.where(is_variant[marked], usual[marked], marked))


def one_hot(column: Ints) -> csr_array:
    """A row for each entry, with a one in the column that it names, or empty for NONE."""
    named = column != NONE
    starts = np.zeros(len(column) + 1, np.int32)
    np.cumsum(named, out=starts[1:])
    cells = np.ones(starts[-1], np.float32), column[named].astype(np.int32), starts
    return csr_array(cells, (len(column), column.max(initial=NONE) + 1))


def members(cluster: Ints) -> csr_array:
    """A row for each cluster, with a one for each of its stems, to sum by cluster."""
    return one_hot(cluster).T.tocsr()


def unique_rows(vectors: csr_array) -> tuple[Ints, Ints]:
    """Number the distinct vectors as they first appear. Gives each row's number, and a row each."""
    kind, first = number(set_fingerprints(*vectors.nonzero()))
    return number(first[kind])[0], np.sort(first)


def _inflected(vocabulary: Vocabulary, lexemes: Lexemes, letters: Letters) -> Bools:
    """The regular rows of all lexemes but lone forms with no affix, given split or paradigm."""
    # A correction that leaves a form whole and names no paradigm says that it does not inflect.
    stated = [bool(s.paradigm) or (s.start != NONE and not s.corrected) for s in vocabulary.given]
    shows = np.array([*stated, False])[lexemes.given]
    shows |= lexemes.end - lexemes.start < letters.lengths[lexemes.form]
    regular = ~lexemes.irregular
    # Two forms without an affix are stem variants, and so inflection.
    return regular & (np.bincount(lexemes.lexeme, regular * (1 + shows)) > 1)[lexemes.lexeme]

"""Suffix vectors: which affixes each stem was seen with."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..arrays import joint, number
from ..letters import Letters
from ..records import Bools, Ints, Lexemes, Vocabulary


@dataclass(frozen=True)
class Stems:
    """The lexemes that show inflection. An affix is a prefix and a suffix together."""

    lexeme: Ints
    vectors: csr_array  # a row for each stem, a column for each affix

    @classmethod
    def of(cls, vocabulary: Vocabulary, lexemes: Lexemes) -> "Stems":
        letters = Letters.of(vocabulary.forms)
        rows = lexemes.take(_inflected(vocabulary, lexemes, letters))
        prefix, _ = number(letters.piece(rows.form, 0, rows.start))
        suffix, _ = number(letters.piece(rows.form, rows.end, letters.lengths[rows.form]))
        affix, affixes = number(joint(prefix, suffix))
        stem, stems = number(rows.lexeme)
        shape = len(stems), len(affixes)
        vectors = csr_array((np.ones(len(stem), np.float32), (stem, affix)), shape)
        vectors.data[:] = 1  # two stem variants may take the same affix
        return cls(rows.lexeme[stems], vectors)


def unique_rows(vectors: csr_array) -> tuple[Ints, Ints]:
    """Number the distinct vectors as they first appear. Gives each row's number, and a row each."""
    marks = np.random.default_rng(0).integers(2**64, size=vectors.shape[1], dtype=np.uint64)
    fingerprints = np.add.reduceat(marks[vectors.indices], vectors.indptr[:-1])
    _, first, kind = np.unique(fingerprints, return_index=True, return_inverse=True)
    return number(first[kind])[0], np.sort(first)


def _inflected(vocabulary: Vocabulary, lexemes: Lexemes, letters: Letters) -> Bools:
    """The regular rows of those lexemes that have an affix, a given split or a given paradigm."""
    stated = np.array([*(said.start >= 0 or bool(said.paradigm) for said in vocabulary.given), 0])
    shows = (lexemes.end - lexemes.start < letters.lengths[lexemes.form]) | (
        stated[lexemes.given] > 0
    )
    regular = ~lexemes.irregular
    shows = np.bincount(lexemes.lexeme, shows & regular) > 0
    varies = np.bincount(lexemes.lexeme, regular) > 1
    return regular & (shows | varies)[lexemes.lexeme]

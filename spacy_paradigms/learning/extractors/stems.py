"""The extractor of Detorakis and Tambouratzis: a lexeme is a stem."""

from ...core.arrays import number
from ...core.errors import ParadigmsError
from ...core.records import Lexemes, Splits, Vocabulary


def stems(vocabulary: Vocabulary, splits: Splits) -> Lexemes:
    """Groups forms by the stem that the stemmer gave them, and changes no split."""
    if not len(splits.form) and not vocabulary.live_statements():
        raise ParadigmsError(
            "The extractor 'stems' needs splits, and the input gives none. "
            "Add a table with a stem column, or choose the stemmer 'ga'."
        )
    stem, _ = number(vocabulary.letters.piece(splits.form, splits.start, splits.end))
    return Lexemes.of(splits.form, stem, splits.start, splits.end)

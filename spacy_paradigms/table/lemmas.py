"""Learning from given lemmas which form of each lexeme a dictionary would list."""

from ..records import NONE
from .base_forms import BaseForms
from .draft import Draft


def given_lemmas(draft: Draft) -> dict[int, str]:
    """The lemma of each lexeme that has one."""
    rows, given = draft.rows.take(draft.rows.given != NONE), draft.vocabulary.given
    pairs = zip(rows.lexeme.tolist(), rows.given.tolist(), strict=True)
    return {lexeme: given[said].lemma for lexeme, said in pairs if given[said].lemma}


def dictionary_forms(draft: Draft, bases: BaseForms) -> BaseForms:
    for lexeme, lemma in given_lemmas(draft).items():
        bases.spelling[lexeme] = lemma
    return bases

"""Scoring for spaCy, against the lemmas of reference docs."""

from collections.abc import Iterable

from spacy.training import Example

from ..table import Table
from .evaluating import score_table
from .gold import of_tokens

SCORES = ("base_form_acc", "lexeme_p", "lexeme_r", "lexeme_f", "best_match_f1")

_PREFIXES = {"learned": "", "given": "given_"}


def score_examples(table: Table, examples: Iterable[Example]) -> dict[str, float | None]:
    """Each score, and with `given_` before it for words whose answer the table was given.

    A score with no word to count is None.
    """
    tokens = ((t.text, t.lemma_, "") for example in examples for t in example.reference)
    found = score_table(table, of_tokens(tokens, table.lang), worst=0)
    return {
        prefix + name: found[part].get(name)
        for part, prefix in _PREFIXES.items()
        for name in SCORES
    }

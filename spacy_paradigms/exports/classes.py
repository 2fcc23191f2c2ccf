"""What the formats with inflection classes share: Hunspell and lexc."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, takewhile
from typing import TypeVar

from ..core.words import key
from ..table import Lexeme, Table

Ending = TypeVar("Ending", bound=tuple)


def accepted_lexemes(table: Table) -> list[Lexeme]:
    """Every lexeme, but for predictions that are another's attested form and would misread it."""
    seen = set(table.vocabulary().forms)
    lexemes = list(table.lexemes())
    predicted = [form.form for its in lexemes for form in its.forms if not form.attested]
    keys = key("\0".join(predicted), table.lang).split("\0")
    taken = set(compress(predicted, map(seen.__contains__, keys)))
    for lexeme in lexemes:
        lexeme.forms[:] = [form for form in lexeme.forms if form.attested or form.form not in taken]
    return lexemes


def shared_endings(members: Sequence[set[Ending]]) -> list[Ending]:
    """A class's endings, the commonest first, given those that each member takes.

    A member must take them all to use the class, so as many are kept as make the most forms.
    """
    takers = Counter(ending for taken in members for ending in taken)
    ranked = sorted(takers, key=lambda ending: (-takers[ending], ending))
    runs = sorted(len(list(takewhile(taken.__contains__, ranked))) for taken in members)
    _, size = max(((run * place, run) for place, run in enumerate(runs[::-1], 1)), default=(0, 0))
    return ranked[:size]

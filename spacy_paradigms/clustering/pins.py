"""Obeying the paradigms that corrections name."""

from collections import Counter

import numpy as np

from ..records import NONE, Ints, Lexemes, Vocabulary
from ..words import key


def pinned_labels(vocabulary: Vocabulary, lexemes: Lexemes) -> dict[int, str]:
    """The label that each pinned lexeme must have. Of several, the one that most forms name."""
    naming = [i for i, said in enumerate(vocabulary.given) if said.paradigm]
    rows = lexemes.take(np.isin(lexemes.given, naming))
    labels = (vocabulary.given[i].paradigm for i in rows.given.tolist())
    votes = Counter(zip(rows.lexeme.tolist(), labels, strict=True))
    return dict(pin for pin, _ in reversed(votes.most_common()))


def obey_pins(vocabulary: Vocabulary, lexemes: Lexemes, pins: dict[int, str], found: Ints) -> Ints:
    """Give each label a paradigm of its own, and move its lexemes there."""
    rows = lexemes.take(np.isin(lexemes.lexeme, list(pins)))
    namesakes = {
        lexeme
        for lexeme, form in zip(rows.lexeme.tolist(), rows.form.tolist(), strict=True)
        if vocabulary.forms[form].replace("-", "")
        == key(pins[lexeme], vocabulary.lang).replace("-", "")
    }
    claims = Counter((label, found[lexeme]) for lexeme, label in pins.items())
    claims.update({(pins[lexeme], found[lexeme]): len(pins) for lexeme in namesakes})
    sizes = Counter(found.tolist())

    # A label stays with the word it is named after, or else with most of its lexemes.
    homes: dict[str, int] = {}
    for label, paradigm in sorted(claims, key=lambda c: (-claims[c], -sizes[c[1]], c)):
        if paradigm != NONE and paradigm not in homes.values():
            homes.setdefault(label, paradigm)
    obeyed = found.copy()
    for lexeme, label in pins.items():
        obeyed[lexeme] = homes.setdefault(label, len(found) + len(homes))
    return obeyed

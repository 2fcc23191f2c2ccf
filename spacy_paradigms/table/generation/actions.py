"""Spelling a form by reading its base form from left to right.

Words are in small letters, with each diacritic as a letter of its own. An action is `COPY`, `SKIP`,
`END` or a letter to write: `sing` becomes `sang` by COPY, SKIP, "a", COPY, COPY, END.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from unicodedata import normalize

from ...core.spelling import capitalized

COPY, SKIP, END = MOVES = "copy", "skip", "end"
CHANCE_MATCH = 2  # letters; so short a match is chance if more than as many new ones precede it

Actions = tuple[str, ...]


def letters_of(word: str) -> str:
    return "".join(letter.lower() for letter in normalize("NFD", word))


def actions_between(base: str, form: str) -> Actions:
    """New letters follow those that they replace, but a new prefix comes first."""
    *matches, end = SequenceMatcher(None, base, form, autojunk=False).get_matching_blocks()
    stem = max(matches, key=lambda match: match.size, default=end)
    actions: list[str] = []
    read = written = 0
    for start, place, size in matches:
        if start > stem.a and size <= CHANCE_MATCH < place - written:
            break
        skips, new = [SKIP] * (start - read), list(form[written:place])
        actions += (skips + new if actions else new + skips) + [COPY] * size
        read, written = start + size, place + size
    return (*actions, *[SKIP] * (len(base) - read), *form[written:], END)


def spelled(base: str, actions: Sequence[str]) -> str:
    """What the actions make of a base form, whose capitals stay."""
    unread, form = iter(normalize("NFD", base)), ""
    for action in actions[:-1]:
        letter = next(unread) if action in MOVES else action
        form += letter * (action != SKIP)
    form = normalize("NFC", form)
    return capitalized(form) if base[0].isupper() and form.islower() else form

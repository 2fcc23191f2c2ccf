"""Turning one form into another, in a way that carries over to other words."""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from .letters import unmarked
from .words import MAX_LENGTH


class Edit(NamedTuple):
    """Replace a word's two ends, and move a diacritic in what lies between them."""

    front: str = ""
    new_front: str = ""
    back: str = ""
    new_back: str = ""
    accent: str = ""  # see `last_accent`
    new_accent: str = ""

    def middle(self, text: str) -> str:
        """What becomes of the text between the ends."""
        if self.accent == self.new_accent or last_accent(text) != self.accent:
            return text
        return _with_accent(text, self.accent, self.new_accent)

    def apply(self, text: str) -> str:
        """Edit a text that has this edit's ends."""
        front, new_front, back, new_back, accent, new_accent = self
        middle = text[len(front) : len(text) - len(back)]
        return new_front + (middle if accent == new_accent else self.middle(middle)) + new_back


def edit_between(old: str, new: str, stem: int = MAX_LENGTH) -> Edit:
    """The edit from `old` to `new`. Marks count as moved only within the first `stem` letters."""
    same, most = 0, min(len(old), len(new))
    while same < most and old[same] == new[same]:
        same += 1
    alike = same
    while alike < min(most, stem) and unmarked(old[alike]) == unmarked(new[alike]):
        alike += 1
    if alike > same:
        accents = last_accent(old[:alike]), last_accent(new[:alike])
        moved = Edit("", "", old[alike:], new[alike:], *accents)
        if moved.apply(old) == new:
            return moved
    return Edit("", "", old[same:], new[same:])


@lru_cache(maxsize=4096)
def last_accent(text: str) -> str:
    """The last diacritic, then a dot for each later letter that could bear it; "" for none."""
    for place in reversed(range(len(text))):
        if unmarked(text[place]) != text[place]:
            mark = normalize("NFD", text[place])[-1]
            return mark + "." * sum(bool(_marked(letter, mark)) for letter in text[place + 1 :])
    return ""


@lru_cache(maxsize=4096)
def _with_accent(text: str, old: str, new: str) -> str:
    letters = list(text)
    for accent, wanted in (old, False), (new, True):
        bearers = [i for i, letter in enumerate(letters) if accent and _marked(letter, accent[0])]
        if len(bearers) < len(accent):
            return text
        if accent:
            at = bearers[-len(accent)]
            letters[at] = _marked(letters[at], accent[0]) if wanted else unmarked(letters[at])
    return "".join(letters)


@lru_cache(maxsize=4096)
def _marked(letter: str, mark: str) -> str:
    """The letter with this mark alone, or "" if Unicode has no such letter."""
    composed = normalize("NFC", unmarked(letter) + mark)
    # That block has marked consonants, such as ḧ, which would be counted among the vowels.
    return composed if len(composed) == 1 and not "\u1e00" <= composed <= "\u1e9f" else ""

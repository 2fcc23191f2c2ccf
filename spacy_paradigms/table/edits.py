"""Turning one form into another, in a way that carries over to other words."""

from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple
from unicodedata import normalize

from ..letters import unmarked

_unmarked = lru_cache(maxsize=4096)(unmarked)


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
        middle = text[len(self.front) : len(text) - len(self.back)]
        return self.new_front + self.middle(middle) + self.new_back


def edit_between(old: str, new: str, stem: int | None = None) -> Edit:
    """The edit from `old` to `new`. Marks count as moved only within the first `stem` letters."""
    if old == new:
        return Edit()
    same = len(commonprefix([old, new]))
    alike = len(commonprefix([list(map(_unmarked, text[:stem])) for text in (old, new)]))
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
        if _unmarked(text[place]) != text[place]:
            mark = normalize("NFD", text[place])[-1]
            return mark + "." * sum(bool(_marked(letter, mark)) for letter in text[place + 1 :])
    return ""


def _with_accent(text: str, old: str, new: str) -> str:
    letters = list(text)
    for accent, wanted in (old, False), (new, True):
        bearers = [i for i, letter in enumerate(letters) if accent and _marked(letter, accent[0])]
        if len(bearers) < len(accent):
            return text
        if accent:
            at = bearers[-len(accent)]
            letters[at] = _marked(letters[at], accent[0]) if wanted else _unmarked(letters[at])
    return "".join(letters)


@lru_cache(maxsize=4096)
def _marked(letter: str, mark: str) -> str:
    """The letter with this mark alone, or "" if Unicode has no such letter."""
    composed = normalize("NFC", _unmarked(letter) + mark)
    # That block has marked consonants, such as ḧ, which would be counted among the vowels.
    return composed if len(composed) == 1 and not "\u1e00" <= composed <= "\u1e9f" else ""

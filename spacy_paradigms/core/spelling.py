"""Showing, in real spelling, what is stored on keys."""

from collections.abc import Sequence

from .edits import Edit
from .words import key, respell


def split_spelling(spelling: str, prefix: int, suffix: int) -> tuple[str, str, str]:
    """Cut a spelling where its key has a prefix and a suffix of these lengths."""
    end = len(spelling) - suffix
    if len(spelling.casefold()) != len(spelling):  # ß is two letters in a key
        lengths = [len(key(spelling[:place])) for place in range(len(spelling) + 1)]
        end = sum(length < lengths[-1] - suffix for length in lengths)
        prefix = min(sum(length <= prefix for length in lengths), end) - 1
    return spelling[:prefix], spelling[prefix:end], spelling[end:]


def join_spelling(prefix: str, stem: str, suffix: str) -> tuple[str, str, str]:
    """Spell a new form from affixes and from the stem as another form spells it."""
    if stem[-1:] == "ς":
        stem = stem[:-1] + "σ"
    if prefix and stem.istitle():
        prefix, stem = capitalized(prefix), stem[0].lower()[0] + stem[1:]
    if "σ" not in (form := prefix + stem + suffix):
        return prefix, stem, suffix
    form, start, end = respell(form), len(prefix), len(prefix + stem)
    return form[:start], form[start:end], form[end:]


def edited(spelling: str, edit: Sequence[str]) -> str:
    """Apply an `Edit` that was learned on keys, or the fields of one."""
    if not any(edit):
        return spelling
    front, new_front, back, new_back, accent, new_accent = edit
    middle = split_spelling(spelling, len(front), len(back))[1]
    if accent != new_accent:
        middle = Edit(*edit).middle(middle)
    return "".join(join_spelling(new_front, middle, new_back))


def with_sharp_s(text: str, word: str) -> str:
    """Restore each ß that case folding took from `text`, as far as it begins like `word`."""
    for place, letter in enumerate(word):
        if letter == "ß" and text[: place + 2].lower() == word[:place].lower() + "ss":
            text = text[:place] + "ß" + text[place + 2 :]
    return text


def capitalized(text: str, lang: str = "xx") -> str:
    """`text` with a capital first letter."""
    capital = text[:1].title()
    return ("İ" if key(capital, lang) != key(text[:1], lang) else capital) + text[1:]

"""Whether a tokenizer's rules could ever cut a word that has nothing but letters.

spaCy tries hundreds of patterns at each letter of a new word. In most languages every one of them
needs a digit or a sign, so such a word can skip them all.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache

import numpy as np

# The steps of a regular expression. One that has any other syntax is taken to cut letters.
_STEP = re.compile(
    r"""
    (?P<open> \(\?: | \(\?<?[=!] | \((?!\?) )
    | (?P<bar> \| )
    | (?: (?P<close> \) )
        | (?P<anchor> [$^] | \\[bB] )
        | (?P<one> \[\^?(?![\]^])(?:\\.|[^\]\\])+\]
                 | \\(?:[\WdDsSwWnrt]|u\w{4}|U\w{8})
                 | [^\\\[({*+?] )
      ) (?: (?P<optional> [*?] | \{0*(?:,[0-9]*)?\} ) | \+ | \{[0-9]+(?:,[0-9]*)?\} )? \??
    | (?P<unknown> . )
    """,
    re.VERBOSE | re.DOTALL,
)


def spares_letters(rule: object) -> bool:
    """Whether a rule, such as a pattern's `search`, surely finds nothing in a run of letters."""
    pattern = getattr(rule, "__self__", None)
    return rule is None or (isinstance(pattern, re.Pattern) and _spares_letters(pattern))


@cache
def _spares_letters(pattern: re.Pattern[str]) -> bool:
    steps = list(_STEP.finditer(pattern.pattern))
    is_plain = pattern.flags == re.UNICODE and not any(step["unknown"] for step in steps)
    return is_plain and not _may_match(iter(steps))


def _may_match(steps: Iterator[re.Match[str]]) -> bool:
    """Read to the end of a group. False if each of its branches must see what is no letter.

    So `(?<=[0-9])km|-+` is false, and `-?km` true.
    """
    branches = [True]
    for step in steps:
        if step["close"]:
            return bool(step["optional"]) or any(branches)
        if step["bar"]:
            branches.append(True)
        elif step["open"]:
            branches[-1] &= _may_match(steps) or "!" in step["open"]  # `(?!-)` holds among letters
        elif step["one"] and branches[-1] and not step["optional"]:
            branches[-1] = _takes_a_letter(step["one"])
    return any(branches)


@cache
def _takes_a_letter(step: str) -> bool:
    """Whether a pattern for one character, such as `[0-9]`, matches any letter."""
    if len(step) == 1 and step != ".":
        return step.isalpha()
    return re.search(step, _letters()) is not None


@cache
def _letters() -> str:
    characters = np.arange(sys.maxunicode + 1, dtype="<u4").view("<U1")
    return characters[np.strings.isalpha(characters)].tobytes().decode("utf-32-le")

"""Whether a tokenizer's rules could ever cut a word that has nothing but letters.

spaCy tries hundreds of patterns at each letter of a new word. In most languages every one of them
needs a digit or a sign, so such a word can skip them all.
"""

import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

if sys.version_info >= (3, 11):
    from re._parser import parse
else:
    from sre_parse import parse


def spares_letters(rule: object) -> bool:
    """Whether a rule, such as a pattern's `search`, surely finds nothing in a run of letters."""
    pattern = getattr(rule, "__self__", None)
    return rule is None or (isinstance(pattern, re.Pattern) and _spares_letters(pattern))


@cache
def _spares_letters(pattern: re.Pattern[str]) -> bool:
    return _needs_other(parse(pattern.pattern, pattern.flags))


def _needs_other(steps: Iterable[tuple[Any, Any]]) -> bool:
    """Whether some step of a parsed pattern must see a character that is no letter."""
    return any(_is_other(str(kind), value) for kind, value in steps)


def _is_other(kind: str, value: Any) -> bool:
    match kind:
        case "LITERAL":
            return not chr(value).isalpha()
        case "RANGE":
            return not any(map(str.isalpha, map(chr, range(value[0], value[1] + 1))))
        case "CATEGORY":
            return str(value) in ("CATEGORY_DIGIT", "CATEGORY_SPACE")
        case "IN":
            return all(_is_other(str(its), inner) for its, inner in value)
        case "BRANCH":
            return all(map(_needs_other, value[1]))
        case "SUBPATTERN" | "ASSERT":
            return _needs_other(value[-1])
        case "MAX_REPEAT" | "MIN_REPEAT":
            return value[0] > 0 and _needs_other(value[-1])
    return False

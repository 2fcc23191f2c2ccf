"""Where a stem begins and ends. Unless the input or a plugin says so, it is decided here.

1. `split` cuts at the letters that a lexeme's forms share: `ορισμό-ς, ορισμό`.
2. `split_by_analogy` moves the cut to where fuller lexemes have it: `ορισμ-ός, ορισμ-ό`.
3. `split_by_paradigm` cuts the forms that change their stem at a paradigm's affix: `zamk-u`.

`evidence` calls the first, and `paradigms` the others. A rare word that was seen in one form has
nothing to be cut against, and is left to `guesser.lone_forms`.
"""

from .by_analogy import split_by_analogy
from .by_paradigm import split_by_paradigm
from .common import LONGEST_AFFIX, SHORTEST_STEM, split, split_lone_forms

__all__ = [
    "LONGEST_AFFIX",
    "SHORTEST_STEM",
    "split",
    "split_by_analogy",
    "split_by_paradigm",
    "split_lone_forms",
]

"""Whether a token's capitals are its own, or those of a sentence's start or of a heading."""

from collections.abc import Iterable
from unicodedata import category

import numpy as np

from ...core.arrays import Bools, Ints

NEARBY = 3  # tokens on either side; with no small word among them, the line is a heading

SMALL, CAPITAL, INNER_CAPITAL, CONTINUES = 1, 2, 4, 8


def traits(texts: Iterable[str]) -> bytes:
    """What `own_case` needs to know of each text, as bits."""
    return bytes([SMALL | CONTINUES if t.isalpha() and t.islower() else _traits(t) for t in texts])


def _traits(text: str) -> int:
    continues = text[-1:] in ",(/&" or category(text[-1])[0] in "LMN"
    capital, inner = text.lower() != text, text[1:].lower() != text[1:]
    return (
        SMALL * text.islower() | CAPITAL * capital | INNER_CAPITAL * inner | CONTINUES * continues
    )


def own_case(traits: Ints, text: Ints) -> Bools:
    """True of `Dóra` and `ÖIAG` in `ma Dóra és az ÖIAG`, and of any token without a capital.

    Both arrays are by token, and `text` numbers the texts that the tokens are in.
    """
    own = traits & CAPITAL == 0
    capital = np.flatnonzero(~own)
    near = capital + np.arange(-NEARBY, NEARBY + 1)[:, None]
    inside = (text.take(near, mode="clip") == text[capital]) & (near >= 0)
    around = traits.take(near, mode="clip") * inside
    unforced = around[NEARBY] & INNER_CAPITAL | around[NEARBY - 1] & CONTINUES
    own[capital] = (around & SMALL).any(axis=0) & (unforced > 0)
    return own

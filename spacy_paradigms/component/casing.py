"""Whether a token's capitals are its own, or those of a sentence's start or of a heading."""

from unicodedata import category

from spacy.tokens import Token

NEARBY = 3  # tokens on either side; with no small word among them, the line is a heading


def has_own_case(token: Token) -> bool:
    """True of `Dóra` and `ÖIAG` in `ma Dóra és az ÖIAG`, and of any word in small letters."""
    text, doc, place = token.text, token.doc, token.i
    if text.islower():
        return True
    if not any(near.text.islower() for near in doc[max(place - NEARBY, 0) : place + NEARBY + 1]):
        return False
    if text[1:].lower() != text[1:]:  # no position explains those
        return True
    before = doc[place - 1].text[-1] if place else "."
    return before in ",(/&" or category(before)[0] in "LMN"

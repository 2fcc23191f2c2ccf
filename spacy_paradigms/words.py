"""What a word is, and the key that training and inference know it by."""

from unicodedata import category, normalize

MAX_LENGTH = 100  # characters in a key; anything longer is not a word

_DOTLESS = {"tr", "az"}


def key(text: str, lang: str = "xx") -> str:
    """The composed, case-folded spelling of `text`."""
    text = normalize("NFC", text)
    if lang in _DOTLESS:
        text = text.replace("I", "ı")
    return normalize("NFC", text.replace("İ", "i").casefold())


def is_word(form: str) -> bool:
    """Whether a key is letters, with their marks and any joiners between them."""
    return 0 < len(form) <= MAX_LENGTH and (
        form.isalpha()
        or (form[0].isalpha() and all(category(c)[0] in "LM" or c in "-'\u200c" for c in form))
    )


def respell(form: str) -> str:
    """The likeliest spelling of a key that was never seen spelled."""
    return form[:-1] + "ς" if form.endswith("σ") and len(form) > 1 else form

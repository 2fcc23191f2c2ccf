"""What a word is, and the key that training and inference know it by."""

import re
from functools import lru_cache
from unicodedata import category, normalize

MAX_LENGTH = 100  # characters in a key; anything longer is not a word

JOINERS = "\u200c\u200d"  # of zero width: they choose the shapes of the letters around them
# Thai to Myanmar, Khmer, kana and Han: the scripts that put no spaces between words.
UNSPACED = "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"

_DOTLESS = {"tr", "az"}

# Soft hyphens, the Arabic tatweel, zero-width spaces and direction marks only lay text out.
_LAYOUT = "\xad\u061c\u0640\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Ligatures, Arabic presentation forms and full-width letters are pictures of ordinary letters.
_PICTURES = "\u013f\u0140\ufb00-\ufdef\ufe70-\ufefc\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f"
_TYPESETTING = re.compile(f"[{_LAYOUT}{_PICTURES}]")

# Characters that keyboards and editors exchange for one another.
_TWINS = {**dict.fromkeys("’‘ʼ׳", "'"), **dict.fromkeys("\u2010\u2011־", "-"), "״": '"'}
_TURKIC_TWINS = {"ș": "ş"}
_TWINS_IN = {
    "az": _TWINS | _TURKIC_TWINS,
    "tr": _TWINS | _TURKIC_TWINS,
    "ro": _TWINS | {"ş": "ș", "ţ": "ț"},
    "fa": _TWINS | {"ي": "ی", "ك": "ک"},
}
_ANY_TWIN = re.compile(f"[{''.join(twin for twins in _TWINS_IN.values() for twin in twins)}]")

# Over the letters of `_role`: runs of letters, joined singly, with an apostrophe at either end.
_LETTERS = r"""[LH][LHM]*(?:(?:'|J|'J|(?<=H)"(?=H))[LH][LHM]*)*'?"""
# A number is part of a word only before a separator and letters: `7'de`, `M5-ös`, `2,5-szer`.
_WORD = re.compile(rf"(?:'|(?:L+J?)?D+(?:[J,]D+)*L?[J'])?{_LETTERS}")
_LAST_PART = re.compile(r"(.*[^-':’])([-':’\u2010\u2011][^-':’\u2010\u2011]+)")
_FINAL_SIGMA = re.compile("σ(?<=[^\0-]σ)(?![^\0-])")
_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u0300\u0301]")


def key(text: str, lang: str = "xx") -> str:
    """The composed, case-folded spelling of `text`, with one way to type each character."""
    if text.isascii() and lang not in _DOTLESS:
        return text.lower()
    form = lower(tidy(text), lang).casefold()
    if _ANY_TWIN.search(form):
        for twin, usual in _TWINS_IN.get(lang, _TWINS).items():
            form = form.replace(twin, usual)
    return normalize("NFC", form)


def tidy(text: str) -> str:
    """`text` composed and without its typesetting. Capitals stay."""
    if text.isascii():
        return text
    return normalize("NFC", _TYPESETTING.sub(_untypeset, text))


def lower(text: str, lang: str = "xx") -> str:
    """Composed `text` in small letters, by the language's rule for I."""
    if lang in _DOTLESS:
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower().replace("i\u0307", "i")


def is_word(form: str) -> bool:
    """Whether a key is letters, with their marks and any joiners between them."""
    return len(form) <= MAX_LENGTH and (
        form.isalpha() or _WORD.fullmatch("".join(map(_role, form))) is not None
    )


def is_inflected_number(text: str, lemma: str) -> bool:
    """Whether digits and letters are a word all the same, since they have another lemma: `22ο`."""
    is_mixed = text.isalnum() and text[0].isdecimal() and text[-1].isalpha()
    return is_mixed and len(key(text)) <= MAX_LENGTH and key(lemma) not in ("", key(text))


def last_part(word: str) -> tuple[str, str]:
    """What stands before a word's last separator ("" if it has none), and the rest."""
    match = _LAST_PART.fullmatch(word)
    return (match[1], match[2]) if match else ("", word)


def takes_ending(word: str) -> bool:
    """Whether a word is spelled as if its last part were an ending.

    That is not so in `l'a`, `Jean-Luc` or `add-on`: after small letters, hyphens make compounds.
    """
    head, tail = last_part(word)
    if (len(head) < 2 and not head.isdigit()) or (
        tail[1:] != tail[1:].lower() and not word.isupper()
    ):
        return False
    return tail[0] in "'’:" or head != head.lower() or any(map(str.isdigit, head))


def without_stop(token: str) -> str:
    """A token without the full stop that spaCy's rules leave on some words.

    They miss Armenian's own stop, and most of those that follow a mark or a letter with no capital.
    """
    word, stop = token[:-1], token[-1:]
    if stop not in ".։" or len(tidy(word)) < 2:  # one letter and a stop is an initial
        return token
    last = word[-1]
    caseless = _role(last) in "LHM" and last.lower() == last.title()
    return word if caseless or stop == "։" else token


def respell(form: str) -> str:
    """The likeliest spelling of a key that was never seen spelled, or of keys between zeros."""
    return _FINAL_SIGMA.sub("ς", form) if "σ" in form else form


def unpointed(form: str) -> str:
    """A key without the reading aids that most text omits: vowel points and stress marks."""
    return _POINTS.sub("", form)


def _untypeset(match: re.Match[str]) -> str:
    layout = category(match[0]) == "Cf" or match[0] == "\u0640"
    return "" if layout else normalize("NFKC", match[0])


@lru_cache(maxsize=4096)
def _role(character: str) -> str:
    """Letter, Hebrew letter (gershayim join those), Mark, Joiner, Digit, a quote, a comma."""
    if character.isalpha():
        return "H" if "א" <= character <= "ת" else "L"
    if character.isdecimal():
        return "D"
    if character in ".,":
        return ","
    if character in JOINERS or character == "\u0f0b":  # which ends a Tibetan syllable
        return "M"
    if category(character)[0] == "M" and character != "\ufe0f":  # which makes a letter an emoji
        return "M"
    if character in "-·:՛՜՞":  # as in col·legi, EU:n and Armenian questions
        return "J"
    return character if character in "'\"" else "?"

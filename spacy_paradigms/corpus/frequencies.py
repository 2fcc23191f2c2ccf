"""The frequency lists of the `wordfreq` package."""

from ..core.errors import ParadigmsError
from ..core.tally import Tally

# wordfreq's own choice of the nearest language would answer Latin with Italian's list.
_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}
_LATIN = "lj nj dž a b c č ć d đ e f g h i j k l m n o p r s š t u v z ž"
_CYRILLIC = "љњџабцчћдђефгхијклмнопрсштувзж"


def read(tally: Tally) -> None:
    """Add the list for the tally's language, counted per billion words."""
    try:
        import wordfreq
    except ImportError:
        raise ParadigmsError(
            "--wordfreq needs the package wordfreq: pip install 'spacy-paradigms[wordfreq]'."
        ) from None
    files = wordfreq.available_languages()
    file = files.get(_CODES.get(tally.lang, tally.lang))
    if file is None:
        known = sorted({*files, *_CODES} - set(_CODES.values()))
        raise ParadigmsError(
            f"wordfreq has no list for {tally.lang!r}, only for {', '.join(known)}. "
            "Learn from a text or a word list instead."
        )
    for centibels, words in enumerate(wordfreq.read_cBpack(file)):
        count = round(10 ** (9 - centibels / 100))
        for word in words:
            tally.add_folded(word, count)
            if tally.lang == "sr":  # written in two alphabets, and listed in the Latin one alone
                tally.add_folded(_in_cyrillic(word), count)


def _in_cyrillic(word: str) -> str:
    """The word in Serbian Cyrillic, or "" if it has letters from elsewhere."""
    if not set(word) <= set(_LATIN):
        return ""
    for latin, cyrillic in zip(_LATIN.split(), _CYRILLIC, strict=True):
        word = word.replace(latin, cyrillic)
    return word

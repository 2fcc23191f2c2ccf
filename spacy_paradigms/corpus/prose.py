"""Taking out of running text what a page, a subtitle file or a terminal put there."""

import html
import re
from collections.abc import Callable, Iterable, Iterator

from .files import BLOCK

BREAK = "\ud801"  # stands for a hyphen that ends a line; no decoded text holds it

_TAG = re.compile(r"(?:</?[a-zA-Z][\w.:]{0,20}(?:\s[\w:-]{1,30}=[^<>\n]{0,500})?\s?/?>)+")
_STYLE = re.compile(r"\{\\[^{}\n]{1,50}\}|\x1b\[[\d;]{0,20}m")
_ENTITY = re.compile(r"&#?\w{2,8};")
_SPEAKER = re.compile(r"-(?:(?<![^\n]-)|(?<![^\n.!?] -)(?<= -))(?=[^\W\d])")  # as in `-Hello.`
_BROKEN = re.compile(r"-(?<=[^\s\d-]-)[ \t]*\n[ \t]*(?=[^\W\d])")
_EDGES = re.compile(r"^\W+|[.,;:!?\"'”’»)\]]+$")


def plain(text: str) -> str:
    """Text without markup, and with `BREAK` joining the halves of a word that a line's end cut."""
    if "<" in text:
        text = _TAG.sub(" ", text)
    if "{\\" in text or "\x1b" in text:
        text = _STYLE.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = text.replace("\xad\n", "-\n").replace("\u2010\n", "-\n")
    return _SPEAKER.sub("- ", _BROKEN.sub(BREAK, text))


def mended(chunk: str, known: Callable[[str], bool]) -> str:
    """`gar-dens` as `gardens`, but `well-known` as it is, going by the words known elsewhere."""
    halves = _EDGES.sub("", chunk).split(BREAK)
    capital = halves[-1][:1].isupper() and not halves[0].isupper()
    compound = capital or known("-".join(halves)) or all(map(known, halves))
    return chunk.replace(BREAK, "-" if compound and not known("".join(halves)) else "")


def unbroken(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, in blocks that do not end inside a word."""
    held = ""
    for block in blocks:
        held += block
        if len(held) > 4 * BLOCK or not held.rstrip().endswith(("-", "\xad", "\u2010")):
            yield held
            held = ""
    yield held

"""What is chosen for a token, and that as a line of text which can be read without the table."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..results import Analysis

_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Label:
    """A token's analyses, the chosen one first. What is not a word has none, but may have a tag."""

    __slots__ = ("_line", "analyses", "base_form", "features", "pos", "text")

    def __init__(
        self,
        text: str,
        analyses: Sequence[Analysis] = (),
        base_form: str = "",
        pos: str = "",
        features: str = "",
    ) -> None:
        if analyses:
            base_form, pos, features = analyses[0].base_form, analyses[0].pos, analyses[0].features
        self.text, self.analyses, self._line = text, analyses, ""
        self.base_form, self.pos, self.features = base_form or text, pos, features

    @property
    def paradigm(self) -> str:
        return self.analyses[0].paradigm if self.analyses else ""

    @property
    def prefix(self) -> str:
        return self.analyses[0].prefix if self.analyses else ""

    @property
    def stem(self) -> str:
        return self.analyses[0].stem if self.analyses else self.text

    @property
    def suffix(self) -> str:
        return self.analyses[0].suffix if self.analyses else ""

    def line(self) -> str:
        """JSON: the text and then each analysis, or else the base form and the tag."""
        if not self._line:
            rest: list = [[*its, its.pos, its.features] for its in self.analyses]
            if not rest and (self.pos or self.features or self.base_form != self.text):
                rest = [self.base_form, self.pos, self.features]
            self._line = _json([self.text, *rest])
        return self._line


def lines_of(labels: Iterable[Label]) -> str:
    return "\n".join([label._line or label.line() for label in labels])


@lru_cache(maxsize=50_000)
def label_of(line: str) -> Label:
    """The reverse of `Label.line`."""
    text, *rest = json.loads(line)
    if rest and isinstance(rest[0], str):
        return Label(text, (), *rest)
    return Label(text, [Analysis(*its[:-2]).tagged(*its[-2:]) for its in rest])

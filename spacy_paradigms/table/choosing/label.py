"""What is chosen for a token, and that as a line of text which can be read without the table."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..features import Tag
from ..results import Analysis

_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

NO_TAG = "", ""


class Label:
    """A token's analyses, the chosen one first. What is not a word has none, but may have a tag.

    Most readers want only the base form, so a subclass may put the analyses off until `_find`.
    """

    __slots__ = ("_analyses", "_line", "_tag", "base_form", "text")

    def __init__(
        self,
        text: str,
        base_form: str = "",
        analyses: Sequence[Analysis] | None = None,
        tag: Tag = NO_TAG,
    ) -> None:
        self.text = text
        self.base_form = base_form or text
        self._analyses = analyses
        self._tag = tag
        self._line = ""

    @classmethod
    def of(cls, text: str, analyses: Sequence[Analysis]) -> "Label":
        return cls(text, analyses[0].base_form if analyses else text, analyses)

    @property
    def analyses(self) -> Sequence[Analysis]:
        if self._analyses is None:
            self._analyses = self._find()
        return self._analyses

    def _find(self) -> Sequence[Analysis]:
        return ()

    @property
    def tag(self) -> Tag:
        if any(self._tag) or not self.analyses:
            return self._tag
        return self.analyses[0].pos, self.analyses[0].features

    @property
    def pos(self) -> str:
        return self.tag[0]

    @property
    def features(self) -> str:
        return self.tag[1]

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
            rest: list = [[*its, *vars(its).values()] for its in self.analyses]
            if not rest and (any(self._tag) or self.base_form != self.text):
                rest = [self.base_form, *self._tag]
            self._line = _json([self.text, *rest])
        return self._line


def lines_of(labels: Iterable[Label]) -> str:
    return "\n".join([label._line or label.line() for label in labels])


@lru_cache(maxsize=50_000)
def label_of(line: str) -> Label:
    """The reverse of `Label.line`."""
    text, *rest = json.loads(line)
    if rest and isinstance(rest[0], str):
        return Label(text, rest[0], (), (rest[1], rest[2]))
    return Label.of(text, [Analysis(*its[:7]).tagged(*(its[7:] or NO_TAG)) for its in rest])

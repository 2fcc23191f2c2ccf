"""The default extractor on whole lists of inflected forms, beside Janicki's slides."""

from pathlib import Path

from training.data import LEXEME_LISTS, lexeme_list

from ..markdown import print_table
from ._groupers import default

PUBLISHED_F = {"fi": 89.1, "de": 87.4, "pl": 86.7, "la-decl": 93.9, "la-full": 73.7}


def run(data: Path) -> None:
    header = "List", "Forms", "P", "R", "F", "Janicki's F, on his lists"
    print_table(header, (_row(data, name) for name in LEXEME_LISTS))


def _row(data: Path, name: str) -> list[object]:
    gold = lexeme_list(data, name)
    scores = gold.lexeme_scores(default(gold.vocabulary))
    return [name, len(gold.vocabulary.forms), *(100 * s for s in scores), PUBLISHED_F.get(name)]

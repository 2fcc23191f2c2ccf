"""Lexemes learned from a treebank's own words, beside Snowball."""

from pathlib import Path
from statistics import fmean

from training.data import TREEBANKS, treebank

from ..markdown import print_table
from ._groupers import default, nothing, snowball


def run(data: Path) -> None:
    rows = [_row(data, name) for name in TREEBANKS]
    compared = [row[2:] for row in rows if row[-1] is not None]
    mean = ["Mean where Snowball has the language", None, *map(fmean, zip(*compared, strict=True))]
    header = "Treebank", "Forms", "P", "R", "F", "No grouping, F", "Snowball, F", "Ahead by"
    print_table(header, [*rows, mean])


def _row(data: Path, name: str) -> list:
    gold = treebank(data, name)
    words = gold.vocabulary
    ours = [100 * score for score in gold.lexeme_scores(default(words))]
    row = [name, len(words.forms), *ours, 100 * gold.lexeme_scores(nothing(words))[2]]
    if (stemmed := snowball(words)) is None:
        return [*row, None, None]
    theirs = 100 * gold.lexeme_scores(stemmed)[2]
    return [*row, theirs, ours[2] - theirs]

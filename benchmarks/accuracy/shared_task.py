"""The development languages of SIGMORPHON 2021 Task 2, beside its best systems and Snowball."""

from pathlib import Path
from statistics import fmean

from training.data import SHARED_TASK, shared_task

from ..markdown import print_table
from ._groupers import default, snowball

BEST_SYSTEM = {
    "Maltese": 45.1,
    "Persian": 55.1,
    "Portuguese": 90.0,
    "Russian": 82.0,
    "Swedish": 83.0,
}


def run(data: Path) -> None:
    rows = [_row(data, name) for name in SHARED_TASK]
    mean = ["Mean", None, *(fmean(row[column] for row in rows) for column in (2, 3)), None, None]
    header = "Language", "Forms", "Best-match F1", "Best system", "Snowball", "Our lexeme F"
    print_table(header, [*rows, mean])


def _row(data: Path, name: str) -> list:
    gold = shared_task(data, name)
    ours, stemmed = default(gold.vocabulary), snowball(gold.vocabulary)
    return [
        name,
        len(gold.vocabulary.forms),
        100 * gold.best_match_f1(ours),
        BEST_SYSTEM[name],
        None if stemmed is None else 100 * gold.best_match_f1(stemmed),
        100 * gold.lexeme_scores(ours)[2],
    ]

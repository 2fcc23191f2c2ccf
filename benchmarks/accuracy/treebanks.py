"""Lexemes and paradigms learned from a treebank's own words, beside Snowball."""

from dataclasses import replace
from pathlib import Path

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.learning import learn_table
from training.data import TREEBANKS
from training.languages import held_out

from ..markdown import print_table
from ._groupers import snowball
from ._raw import Text, mean

WORST = 5


def run(data: Path) -> None:
    found, stemmed = {}, {}
    for name, lang in TREEBANKS.items():
        text = Text.of(data, name)
        found[name] = text.scores(learn_table(text.words, Settings(), weights=held_out(lang)))
        if (stems := snowball(replace(text.words, lang=lang))) is not None:
            stemmed[name] = 100 * text.gold.lexeme_scores(stems)[2]

    rows = []
    for column, (title, sign) in enumerate(zip(Text.HEADER, (1, 1, -1, -1), strict=True)):
        figures = {name: row[column] for name, row in found.items() if row[column] is not None}
        worst = sorted(figures, key=lambda name: sign * figures[name])[:WORST]
        listed = ", ".join(f"{name} {figures[name]:.1f}" for name in worst)
        rows.append([title, mean(figures.values()), listed])
    print_table(("Score, %", f"Mean of {len(found)}", f"The {WORST} worst"), rows)

    lead = {name: found[name][0] - theirs for name, theirs in stemmed.items()}
    behind = ", ".join(f"{name} ({lead[name]:.1f})" for name in lead if lead[name] < 0) or "none"
    print(
        f"Snowball has {len(lead)} of the languages. There its mean lexeme F is "
        f"{mean(stemmed.values()):.1f}, and ours {mean(found[name][0] for name in lead):.1f}. "
        f"We are behind it on: {behind}.\n"
    )

"""How well `inflect` fills in the forms that the input lacks."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from training.data import Classes, Stem, language, lexeme_members, stems

from ..markdown import print_table


def hide_a_fifth(whole: Sequence[Stem]) -> list[Stem]:
    chance = Random(0).random
    return [
        stem._replace(counts={form: n for form, n in stem.counts.items() if chance() >= 0.2})
        for stem in whole
    ]


def predictions(table: Table, stem: Stem) -> set[str]:
    """The forms predicted for the lexeme that was given as this stem."""
    for form in list(stem.counts)[:1]:
        for analysis in table.analyze(form):
            forms = table.lexeme(analysis.lexeme).forms
            if key(analysis.stem) == stem.stem and stem.counts.keys() == {
                key(inflection.form) for inflection in forms if inflection.attested
            }:
                return {key(inflection.form) for inflection in forms if not inflection.attested}
    return set()


def scores(table: Table, whole: Sequence[Stem], shown: Sequence[Stem], real: set[str]) -> tuple:
    """How many forms were hidden and predicted, and the shares that were found and are real."""
    hidden = found = predicted = right = 0
    for stem, part in zip(whole, shown, strict=True):
        forms, missing = predictions(table, part), stem.counts.keys() - part.counts.keys()
        hidden, found = hidden + len(missing), found + len(missing & forms)
        predicted, right = predicted + len(forms), right + len(forms & real)
    return hidden, 100 * found / hidden, predicted, 100 * right / predicted


def run(data: Path) -> None:
    whole = stems(data, "pl")
    shown = hide_a_fifth(whole)
    table = learn_table(Classes.of(shown, language("pl")).vocabulary, Settings(extractor="stems"))
    real = {form for form, _ in lexeme_members(data, "pl")}
    print("Forms predicted from the splits of `classes/pl`, with a fifth of its rows hidden.\n")
    print_table(
        ("Hidden forms", "Predicted (%)", "Predictions", "Found in `lexemes/pl` (%)"),
        [scores(table, whole, shown, real)],
    )

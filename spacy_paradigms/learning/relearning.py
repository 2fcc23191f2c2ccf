"""A user's corrections: statements in the vocabulary that outlast every other."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..core.records import Given, Vocabulary
from ..core.settings import Settings
from ..core.words import key, respell
from ..table import Table
from . import learn_table

_ANCHOR_CHOICES = 20  # how many of a paradigm's most frequent lexemes may stand for it


def correct(table: Table, corrections: Sequence[Given], undo: Collection[str] = ()) -> Table:
    """Learn again from what the table holds, with these in place of their forms' analyses.

    Earlier corrections stay, but for those forms and the ones to `undo`.
    """
    vocabulary = table.vocabulary()
    forms = {said.form for said in corrections}.union(undo)
    kept = [said for said in vocabulary.given if said.corrected and said.form not in forms]
    return _learn(vocabulary, [*kept, *corrections], table.settings, table)


def learn_again(vocabulary: Vocabulary, settings: Settings, previous: Table | None) -> Table:
    """Learn from new input, keeping the corrections of the previous table."""
    if previous is not None and previous.has_corrections:
        kept = [said for said in previous.vocabulary().given if said.corrected]
        return _learn(vocabulary, kept, settings, previous)
    return learn_table(vocabulary, settings)


def _learn(
    vocabulary: Vocabulary, corrections: Sequence[Given], settings: Settings, previous: Table
) -> Table:
    """Learn with these as the vocabulary's only corrections."""
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    spellings = dict(vocabulary.spellings)
    for said in corrections:
        if said.form not in counts and said.spelling not in ("", respell(said.form)):
            spellings[said.form] = said.spelling
        counts.setdefault(said.form, 0)
    inputs = (said for said in vocabulary.given if not (said.corrected or said.is_anchor))
    forms = sorted(counts)
    vocabulary = replace(
        vocabulary,
        forms=forms,
        counts=np.array([counts[form] for form in forms], np.int64),
        spellings=dict(sorted(spellings.items())),
        given=sorted({*inputs, *corrections, *_anchors(previous, corrections, counts)}),
    )
    # With every correction undone, the labels are again those of the first table.
    return learn_table(vocabulary, settings, previous if corrections else None)


def _anchors(table: Table, corrections: Sequence[Given], known: Collection[str]) -> Iterator[Given]:
    """For each label that a correction names, a typical member that shows which paradigm it is."""
    moved = {analysis.lexeme for said in corrections for analysis in table.analyze(said.form)}
    for label in {said.paradigm for said in corrections} & set(table.paradigms):
        choices = []
        for lexeme in set(table.paradigms[label].lexemes[:_ANCHOR_CHOICES]) - moved:
            forms = [
                (inflection.count, form)
                for inflection in table.lexeme(lexeme).forms
                if (form := key(inflection.form, table.lang)) in known
                and table.analyze(form)[0].lexeme == lexeme
            ]
            if forms:
                choices.append((len(forms), max(forms)))
        if choices:
            _, (_, form) = max(choices)
            yield Given(form, paradigm=label)

"""Learning a whole table again, with all that users have said of the previous one."""

from dataclasses import replace

import numpy as np

from ..core.records import Vocabulary
from ..core.settings import Settings
from ..core.words import respell
from ..table import Table
from ..table.naming import succeed
from . import learn_table
from .network import Weights


def relearn(table: Table, weights: Weights | None = None) -> Table:
    """Learn from what the table holds, so that every word gains from its corrections."""
    return learn_again(table.vocabulary(), table.settings, table, weights)


def learn_again(
    vocabulary: Vocabulary,
    settings: Settings,
    previous: Table | None,
    weights: Weights | None = None,
) -> Table:
    """Learn from new input, keeping the corrections and names of the previous table."""
    if previous is None:
        return learn_table(vocabulary, settings, weights=weights)
    if not previous.has_corrections:
        return succeed(previous, learn_table(vocabulary, settings, weights=weights))
    vocabulary = _with_corrections(vocabulary, previous.vocabulary())
    return succeed(previous, learn_table(vocabulary, settings, previous, weights))


def _with_corrections(vocabulary: Vocabulary, old: Vocabulary) -> Vocabulary:
    """Add the old corrections, and their forms. They replace the input's own of the same forms."""
    corrections = [said for said in old.given if said.corrected]
    corrected = {said.form for said in corrections}
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    spellings = dict(vocabulary.spellings)
    for form in corrected.difference(counts):
        counts[form], spellings[form] = 0, old.spellings.get(form, respell(form))
    inputs = (
        said
        for said in vocabulary.given
        if not (said.is_anchor or (said.corrected and said.form in corrected))
    )
    forms = sorted(counts)
    return replace(
        vocabulary,
        forms=forms,
        counts=np.array([counts[form] for form in forms], np.int64),
        spellings={f: s for f, s in sorted(spellings.items()) if s != respell(f)},
        given=sorted({*inputs, *corrections}),
    )

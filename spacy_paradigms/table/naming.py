"""Naming and merging paradigms, and keeping what users said of them in a table learned anew."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ..core.arrays import NONE
from ..core.errors import ParadigmsError
from ..core.words import MAX_LENGTH, tidy
from . import history
from .compiling import compile_table
from .draft import Draft
from .table import Table


def label_of(table: Table, paradigm: str) -> str:
    """The label of a paradigm that is given by its label, or by a stored word that is in it."""
    label = tidy(paradigm).strip()
    if label not in table.columns.labels and not (
        label in table and (label := table.paradigm_of(label))
    ):
        raise ParadigmsError(
            f"There is no paradigm {paradigm!r}. Give its label, or a word that is in it."
        )
    return label


def rename(table: Table, paradigm: str, name: str) -> Table:
    """The table with a paradigm under a new name. A name that exists merges the two."""
    label, name = label_of(table, paradigm), " ".join(tidy(name).split())
    if not (0 < len(name) <= MAX_LENGTH and any(map(str.isalnum, name))):
        raise ParadigmsError(
            f"A paradigm's name needs a letter or a digit, and at most {MAX_LENGTH} characters."
        )
    draft = Draft(table)
    draft.labels = [name if its == label else its for its in draft.labels]
    draft.named.add(name)
    draft.given = [s._replace(paradigm=name) if s.paradigm == label else s for s in draft.given]
    return draft.finished()


def succeed(previous: Table, table: Table) -> Table:
    """A new table, with the history, the names and the corrected paradigms of the previous one."""
    old, lexicon = previous.lexicon(), table.lexicon()
    if previous.has_corrections or table.has_corrections:
        draft = Draft(table)
        corrections = [said for said in draft.given if said.corrected]
        draft.named = set(old.named)
        _inherit(draft, previous, draft.named | {said.paradigm for said in corrections} - {""})
        for said in corrections:
            for word in draft.analyses(said.form):
                if said not in [member.said for member in word.members]:
                    continue
                if said.paradigm:
                    word.paradigm = _place(draft, said.paradigm, word.paradigm)
                elif (said.start, said.end) == (0, len(said.form)) and len(word.members) == 1:
                    word.paradigm = NONE  # it does not inflect
        lexicon = draft.finished().lexicon()
    return compile_table(replace(lexicon, history=history.after(old, lexicon)), table.settings)


def _inherit(draft: Draft, previous: Table, names: set[str]) -> None:
    """Give each name to the paradigms whose known words mostly had it.

    If there is none, the words that had it are taken out of the paradigms that they went to.
    """
    lexicon, old = draft.lexicon, previous.columns
    main = lexicon.rows.form[lexicon.main_row]
    form = old.forms.by_key.find(lexicon.letters.piece(main, 0, lexicon.letters.lengths[main]))
    was = np.where(
        form == NONE, NONE, old.lexemes.paradigm[old.rows.lexeme[old.forms.rows[:-1][form]]]
    )
    both = (was != NONE) & (lexicon.paradigm_of != NONE)
    new = lexicon.paradigm_of[both].tolist()
    sizes = Counter(new)
    for (heir, ancestor), words in Counter(zip(new, was[both].tolist(), strict=True)).items():
        if old.labels[ancestor] in names and 2 * words > sizes[heir]:
            draft.labels[heir] = old.labels[ancestor]
    for name in sorted(names.intersection(old.labels).difference(draft.labels)):
        for word in draft.open(np.flatnonzero(was == old.labels.index(name)).tolist()):
            word.paradigm = _place(draft, name, word.paradigm)


def _place(draft: Draft, label: str, near: int) -> int:
    """The paradigm with a label. If it is new, it stands beside this one in the tree."""
    if label not in draft.labels:
        draft.labels.append(label)
        draft.parents.append(0 if near == NONE else draft.parents[near])
    return draft.labels.index(label)

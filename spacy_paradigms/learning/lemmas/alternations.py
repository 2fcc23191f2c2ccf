"""How each form differs from its candidates, and what the given lemmas show of that difference."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import NONE, Ints, number, ranges
from ...core.index import Index
from ...core.letters import Letters, joined
from ...core.lexicon import Lexicon
from ...core.words import key
from ..network import Features, log
from .candidates import Candidates

LONGEST_ENDING = 6  # letters


class Alternations(NamedTuple):
    """By candidate. `miasta`, `miasto` and `lata`, `lato` have one alternation, `a` to `o`."""

    kept: Ints  # how many first letters the form and the word share
    print: Ints  # a form that keeps itself is known by its last three letters
    number: Ints


def alternations(lexicon: Lexicon, found: Candidates) -> Alternations:
    letters, words, form = lexicon.unmarked, found.words, found.form
    seen = words.form != NONE
    # A word that the vocabulary lacks is spelled by a part of its source, and its edit's new end.
    cut = np.array([len(edit.back) for edit in words.edits])[words.edit] * ~seen
    ends = Letters.of([edit.new_back for edit in words.edits]).unmarked()
    added = ends.piece(words.edit, 0, ends.lengths[words.edit]) * ~seen
    spelled_by = np.where(seen, words.form, words.source)
    end = np.maximum(letters.lengths[spelled_by] - cut, 0)[found.word]
    other, length = spelled_by[found.word], letters.lengths[form]
    kept = np.minimum(letters.common_prefix(form, other), end)
    old = letters.piece(form, np.where(found.itself, np.maximum(length - 3, 0), kept), length)
    new = joined(letters.piece(other, kept, end), end - kept, added[found.word]) - found.itself
    return Alternations(kept, prints := 31 * old + new, number(prints)[0])


def precedents(lexicon: Lexicon, found: Candidates, its: Alternations, stated: Ints) -> Features:
    """What became of the `stated` rows that end in the letters which a candidate takes away.

    If many end in `-i` and none loses it, `amerikai` is no form of `amerika`.
    """
    words, rows = lexicon.vocabulary, lexicon.rows.take(stated)
    lemmas = (key(lexicon.given_lemmas[its], words.lang) for its in rows.lexeme.tolist())
    texts = [*(words.forms[form] for form in rows.form.tolist()), *lemmas]
    letters = Letters.of([text.replace("\0", "") for text in texts]).unmarked()
    form, lemma = pairs = np.arange(len(texts)).reshape(2, -1)
    kept, lengths = letters.common_prefix(form, lemma), letters.lengths[pairs]
    old, new = letters.piece(pairs, kept, lengths)
    changes = kept < lengths.max(axis=0)
    sizes = np.minimum(lengths[0] - 1, LONGEST_ENDING)
    which, start = ranges(lengths[0] - sizes, sizes)
    endings = letters.piece(which, start, lengths[0][which])

    length = lexicon.letters.lengths[found.form]
    start = np.minimum(its.kept, length - 1 - found.itself).clip(0)
    ending = lexicon.unmarked.piece(found.form, start, length)
    alike, unchanged = _times(endings, ending), _times(endings[~changes[which]], ending)
    same = np.where(found.itself, unchanged, _times((31 * old + new)[changes], its.print))
    inflected = log((changes.sum() + 2) / (len(changes) - changes.sum() + 3))
    return {
        "alike": log(alike + 1),  # those that end so
        "unchanged": log(unchanged + 1),  # and are their own lemmas
        "shortened": log(_times(old[changes], ending) + 1),  # or lose just these letters
        "precedents": log(same + 1),  # or have this very alternation
        "rate": log((same + 0.1) / (alike + 1)),
        "inflected": np.broadcast_to(inflected, len(same)),  # the odds that any of them changes
    }


def _times(prints: Ints, wanted: Ints) -> Ints:
    return Index.of(*np.unique(prints, return_counts=True)).find(wanted).clip(0)

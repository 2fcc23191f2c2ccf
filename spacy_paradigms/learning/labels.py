"""Naming paradigms after a typical member."""

from collections import Counter
from dataclasses import replace
from itertools import chain, count

import numpy as np

from ..core.arrays import NONE, Floats, group_max, group_mean, joint, offsets, run_starts, tally
from ..core.lexicon import Lexicon
from ..table.columns import Columns

_NEARLY = 0.7  # of the lexemes with the commonest base affix, for another to be as usual
_PER_LIKENESS, _PER_SCORE = 40, 15  # what these are worth in log counts
_FAMILIAR = 2  # log counts above the mean; words that are more frequent still are less regular


def choose_labels(lexicon: Lexicon, previous: Columns | None = None) -> Lexicon:
    """A unique label for each paradigm. Those that were there stay."""
    labels: dict[int, str] = {}
    paradigms = lexicon.paradigm_of.max() + 1
    taken = {""}
    for paradigm, label in _heirs(lexicon, previous) if previous else ():
        if paradigm not in labels and label not in taken:
            labels[paradigm] = label
            taken.add(label)

    rows = lexicon.regular[np.lexsort((-_merit(lexicon), lexicon.paradigm[lexicon.regular]))]
    bounds = offsets(np.bincount(lexicon.paradigm[rows], minlength=paradigms))
    for paradigm in range(paradigms):
        if paradigm not in labels:
            its = rows[bounds[paradigm] : bounds[paradigm + 1]]
            names = (_name(lexicon, row) for row in its)
            numbered = (f"{_name(lexicon, its[0])}-{n}" for n in count(2))
            labels[paradigm] = next(name for name in chain(names, numbered) if name not in taken)
            taken.add(labels[paradigm])
    return replace(lexicon, labels=[labels[paradigm] for paradigm in range(paradigms)])


def _merit(lexicon: Lexicon) -> Floats:
    """How well each regular row would name its paradigm: `δρόμ-ος`, and not `http-s` or `wurd-e`.

    It should be the base form of a sure, regular lexeme with a real stem and the usual affixes.
    """
    assert lexicon.bases is not None
    regular, cells, everyone = lexicon.regular, lexicon.cells, lexicon.rows
    rows, cell, paradigm = everyone.take(regular), lexicon.cell[regular], lexicon.paradigm[regular]
    count, spelled = len(lexicon.paradigm_of), lexicon.vocabulary.spelled
    pairs = zip(rows.form.tolist(), rows.lexeme.tolist(), strict=True)
    is_base = np.array([spelled[f] == lexicon.bases.spelling[its] for f, its in pairs], bool)
    bases = np.bincount(cell, is_base, len(cells.paradigm))
    usual_base = bases >= _NEARLY * group_max(cells.paradigm, bases, count)[cells.paradigm]

    varies = everyone.irregular | (lexicon.stem != lexicon.stem[lexicon.main_row][everyone.lexeme])
    is_regular = (np.bincount(everyone.lexeme, varies) == 0)[rows.lexeme]
    stem = rows.end - rows.start
    tests = np.array([is_base & usual_base[cell], stem >= 3, is_regular])

    # Among those that pass alike: a sure, familiar word, whose stem ends as the others do, and
    # whose forms are used in the paradigm's proportions (by the Bhattacharyya coefficient).
    weight, usual = lexicon.weight[regular], cells.lexemes * cells.use
    usual = usual / np.bincount(cells.paradigm, usual)[cells.paradigm]
    share = weight / np.bincount(rows.lexeme, weight)[rows.lexeme]
    likeness = np.bincount(rows.lexeme, np.sqrt(share * usual[cell]))
    merit = _PER_LIKENESS * likeness + _PER_SCORE * group_mean(rows.lexeme, rows.score)
    last_letter = tally(joint(paradigm, lexicon.unmarked.at(rows.form, rows.end - 1)))
    familiar = np.minimum(
        np.log(weight), group_mean(paradigm, np.log(weight))[paradigm] + _FAMILIAR
    )
    return (
        200 * np.array([4, 2, 1]) @ tests + merit[rows.lexeme] + familiar + np.log(last_letter) / 2
    )


def _name(lexicon: Lexicon, row: int) -> str:
    prefix, stem, suffix = lexicon.parts(row)
    return "-".join(part.strip("-") for part in (prefix, stem, suffix) if part)


def _heirs(lexicon: Lexicon, previous: Columns) -> list[tuple[int, str]]:
    """Paradigms with the old labels that they share most of their forms with, closest first."""
    first = run_starts(lexicon.rows.form)
    form, new = lexicon.rows.form[first], lexicon.paradigm[first]
    old_form = previous.forms.by_key.find(
        lexicon.letters.piece(form, 0, lexicon.letters.lengths[form])
    )
    old = previous.lexemes.paradigm[previous.rows.lexeme[previous.forms.rows[:-1][old_form]]]
    both = (old_form != NONE) & (old != NONE) & (new != NONE)
    new_sizes, old_sizes = np.bincount(new[both]), np.bincount(old[both])
    shared = Counter(zip(new[both].tolist(), old[both].tolist(), strict=True))
    return [
        (heir, previous.labels[ancestor])
        for (heir, ancestor), forms in shared.most_common()
        if 2 * forms >= min(new_sizes[heir], old_sizes[ancestor])
    ]

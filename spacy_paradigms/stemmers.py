"""The built-in stemmer."""

import numpy as np

from .hooks import Register, hookimpl
from .records import NONE, Splits, Vocabulary


def gold(vocabulary: Vocabulary) -> Splits:
    """Passes on the splits that the input gives, which may be none."""
    index = {form: i for i, form in enumerate(vocabulary.forms)} if vocabulary.given else {}
    rows = {(index[g.form], g.start, g.end) for g in vocabulary.given if g.start != NONE}
    return Splits(*np.array(sorted(rows), np.int32).reshape(-1, 3).T)


@hookimpl
def paradigms_register_stemmers(register: Register) -> None:
    register("gold", gold)

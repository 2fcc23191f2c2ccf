"""What the forms with a given lemma say about the lemmas of forms that end like them."""

import numpy as np
from scipy.sparse import csr_array, vstack

from ...core.arrays import Bools
from ...core.lexicon import Lexicon
from ...core.tails import BITS, Alphabet, Endings
from ...table.guessing import beginning_of
from ..guesser.backoff import UNKNOWN, levels
from ..guesser.examples import Examples, common_prefixes

SHORTEST_STEM = 2  # letters that a form's ending leaves before it
UNSTATED = 0.3  # the weight of a form that was only grouped with one whose lemma is given


def votes(lexicon: Lexicon, teachers: Examples, stated: Bools) -> tuple[csr_array, np.ndarray]:
    """The chance of each edit at each ending, (endings, edits), and each form's longest ending."""
    letters, forms = lexicon.letters, np.arange(len(lexicon.vocabulary.forms))
    alphabet, beginnings = Alphabet.of(letters), common_prefixes(lexicon)
    is_plain = letters.lengths[teachers.form] - teachers.back > SHORTEST_STEM
    weight = np.where(stated, 1, UNSTATED * is_plain)
    taught = list(levels(letters, teachers, alphabet, beginnings, weight))
    tails = np.concatenate([level.tail for level in taught])
    lengths = np.concatenate([np.full(len(level.tail), level.length) for level in taught])
    endings = Endings.of(alphabet, tails, lengths, np.arange(len(tails)))
    unknown = csr_array(([UNKNOWN], ([0], [0])), (1, len(teachers.edits)))  # NONE finds it

    tails = alphabet.tails(letters, forms) | beginning_of(beginnings, letters, forms) << BITS
    longest = np.clip(letters.lengths - SHORTEST_STEM, 0, alphabet.depth)
    chances = vstack([*(level.chances for level in taught), unknown], "csr", np.float32)
    return chances, endings.find(alphabet.ending(tails, longest))

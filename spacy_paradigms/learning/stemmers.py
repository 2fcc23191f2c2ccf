"""The built-in stemmer."""

from ..core.records import Splits, Vocabulary
from ..hooks import Register, hookimpl


def gold(vocabulary: Vocabulary) -> Splits:
    """Passes on the splits that the input gives, which may be none."""
    return vocabulary.given_splits()


@hookimpl
def paradigms_register_stemmers(register: Register) -> None:
    register("gold", gold)

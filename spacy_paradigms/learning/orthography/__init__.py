"""What spelling adds to inflection: second spellings, endings after a separator, and capitals."""

from collections.abc import Callable

from ...core.lexicon import Lexicon
from ...core.records import Vocabulary
from .separators import DetachedForms
from .spellings import SecondSpellings


def set_aside(vocabulary: Vocabulary) -> tuple[Vocabulary, Callable[[Lexicon], Lexicon]]:
    """The vocabulary without the forms that only spelling explains, and a stage to put them back.

    Left in, `актёры` beside `актеры` and `Ankara'da` beside `Ankara` would make false paradigms.
    """
    spellings = SecondSpellings.of(vocabulary)
    detached = DetachedForms.of(spellings.rest)
    return detached.rest, lambda lexicon: spellings.put_back(detached.put_back(lexicon))

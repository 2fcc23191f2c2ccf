"""The built-in extractors, which group forms into lexemes."""

from ...hooks import Register, hookimpl
from .agglomerative import agglomerative
from .stems import stems
from .trie import trie


@hookimpl
def paradigms_register_extractors(register: Register) -> None:
    register("agglomerative", agglomerative)
    register("stems", stems)
    register("trie", trie)

"""The four hooks: the plugin author's reference.

Each hook runs when plugins are looked up. Call ``register(name, function)`` for each thing you
offer; a name already taken is an error. The first line of the function's docstring describes it
in ``spacy-paradigms plugins``. Its keyword-only parameters are its settings, which users give as
``{"name": ..., "setting": ...}`` or with ``--set``. One called ``seed`` receives the run's seed.
"""

from collections.abc import Callable

import pluggy

hookspec = pluggy.HookspecMarker("spacy_paradigms")
hookimpl = pluggy.HookimplMarker("spacy_paradigms")

Register = Callable[[str, Callable], None]


@hookspec
def paradigms_register_stemmers(register: Register) -> None:
    """Offer stemmers: ``stemmer(vocabulary: Vocabulary) -> Splits``.

    A stemmer may split any of the forms, or none. Splits given in the input win over its own.
    """


@hookspec
def paradigms_register_extractors(register: Register) -> None:
    """Offer extractors: ``extractor(vocabulary: Vocabulary, splits: Splits) -> Lexemes``.

    Build the answer with ``Lexemes.of``. A form left out becomes a lexeme of its own, and what
    the input says of a form wins over the extractor.
    """


@hookspec
def paradigms_register_distances(register: Register) -> None:
    """Offer distances: ``distance(vectors) -> between``, with ``between(a, b) -> matrix``.

    ``vectors`` is a SciPy CSR array of zeros and ones, with a row for every stem and a column
    for every affix. ``between`` is then asked about two blocks of such rows, and answers with a
    ``len(a)`` by ``len(b)`` matrix of finite values >= 0, symmetric and zero for equal vectors.
    """


@hookspec
def paradigms_register_linkages(register: Register) -> None:
    """Offer linkages: ``linkage(to_a, to_b, weight_a, weight_b) -> distances``.

    Clusters a and b, holding so many stems, are being merged. From their distances to other
    clusters, give the merged cluster's. All arguments are arrays that broadcast together.
    The answer must not be below the smaller of the two distances.
    """

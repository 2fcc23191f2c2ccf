"""The four hooks: the plugin author's reference.

Each hook runs when plugins are looked up. Call ``register(name, function)`` for each thing you
offer; a name already taken is an error. The first line of the function's docstring describes it
in ``spacy-paradigms plugins``. Its keyword-only parameters are its settings, which users give as
``{"name": ..., "setting": ...}`` or with ``--set``. One called ``seed`` receives the run's seed.

Whoever is named decides. Each hook says all that may then happen to its answer. A stemmer or an
extractor other than the default also sees every form: none is set aside as a second spelling or
a detached ending, and names are not parted from the words that they look like.
"""

from collections.abc import Callable

import pluggy

hookspec = pluggy.HookspecMarker("spacy_paradigms")
hookimpl = pluggy.HookimplMarker("spacy_paradigms")

Register = Callable[[str, Callable], None]


@hookspec
def paradigms_register_stemmers(register: Register) -> None:
    """Offer stemmers: ``stemmer(vocabulary: Vocabulary) -> Splits``.

    A stemmer may split any of the forms, or none. Each split reaches the table under any
    extractor, unless the input splits that form or a correction names it. A form with several
    splits gets one of them in each of its lexemes. A form left out is split by the extractor.
    """


@hookspec
def paradigms_register_extractors(register: Register) -> None:
    """Offer extractors: ``extractor(vocabulary: Vocabulary, splits: Splits) -> Lexemes``.

    Build the answer with ``Lexemes.of``. Its lexemes reach the table, and a form left out becomes
    a lexeme of its own. Only the input changes them: a form goes to the lexeme that its given
    lemma, id or stem names, and so does the form that spells that lemma. The other forms of its
    lexeme follow the stated form that they begin most like, and are split anew, unless a
    correction or a lemma that begins differently marks that form as a stray.

    Its splits otherwise yield only to a named stemmer's. A row left unsplit is split at its
    lexeme's common stem, and a rare form that is whole and alone may get a guessed ending.
    """


@hookspec
def paradigms_register_distances(register: Register) -> None:
    """Offer distances: ``distance(vectors) -> between``, with ``between(a, b) -> matrix``.

    ``vectors`` is a SciPy CSR array of zeros and ones, with a row for every stem and a column
    for every affix. ``between`` is then asked about two blocks of such rows, and answers with a
    ``len(a)`` by ``len(b)`` matrix of finite values >= 0, symmetric and zero for equal vectors.

    Two more keyword-only parameters are filled in if the distance has them. ``affixes`` lists
    each column's ``(prefix, suffix)``, and ``counts`` is an array of how often each row's stem
    occurs, where 0 is unknown.

    The paradigms are whole branches of the tree that the distance and the linkage build. Stems at
    distance zero share one, also along a chain. The automatic cut only chooses where branches
    end, and never keeps the tree's highest merges. Its tree has the 2,000 best-attested vectors,
    and any other joins the one branch that is nearest by the same distance and linkage, without
    being compared with the others left out. A correction that names a paradigm moves its lexeme.
    A form that shows no affix is no stem of the tree.
    """


@hookspec
def paradigms_register_linkages(register: Register) -> None:
    """Offer linkages: ``linkage(to_a, to_b, weight_a, weight_b) -> distances``.

    Clusters a and b, holding so many stems, are being merged. From their distances to other
    clusters, give the merged cluster's. All arguments are arrays that broadcast together.
    The answer must not be below the smaller of the two distances.

    With any linkage but ``average`` the paradigms are cut from a tree, also under the default
    distance, which then compares stems in pairs.
    """

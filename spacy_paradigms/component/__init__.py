"""The `paradigms` factory. Every `spacy.load` on the machine imports this, so it stays light."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from ..core.settings import Settings

if TYPE_CHECKING:
    from .pipe import ParadigmsComponent

ATTRIBUTES = ("paradigm", "base_form", "prefix", "stem", "suffix", "features", "analyses")
DOC_ATTRIBUTES = ("base_forms", "paradigms")


@Language.factory(
    "paradigms",
    assigns=[*(f"token._.{name}" for name in ATTRIBUTES), *(f"doc._.{n}" for n in DOC_ATTRIBUTES)],
    default_config={
        **asdict(Settings()),
        "set_lemma": False,
        "set_morph": False,
        "attribute_prefix": "",
    },
    default_score_weights={
        "lexeme_f": 1.0,
        "base_form_acc": 0.0,
        "lemma_acc": 1.0,
        "morph_acc": 0.5,
    },
)
def make_paradigms(
    nlp: Language,
    name: str,
    stemmer: Any,  # `Settings` checks these, and says what it allows
    extractor: Any,
    distance: Any,
    linkage: Any,
    cut: Any,
    seed: Any,
    set_lemma: bool,
    set_morph: bool,
    attribute_prefix: str,
) -> "ParadigmsComponent":
    """Make the component from its config."""
    from .pipe import ParadigmsComponent

    settings = Settings(stemmer, extractor, distance, linkage, cut, seed)
    return ParadigmsComponent(
        nlp,
        name,
        settings=settings,
        set_lemma=set_lemma,
        set_morph=set_morph,
        attribute_prefix=attribute_prefix,
    )

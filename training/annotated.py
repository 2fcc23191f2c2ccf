"""Learning from a treebank's sentences, and labelling others, as the component does."""

from collections.abc import Mapping, Sequence

import spacy
from spacy.tokens import Doc

from spacy_paradigms.core import records
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.corpus import frequencies
from spacy_paradigms.corpus.counting import Counts
from spacy_paradigms.corpus.tokens import Tokens
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table

from .data import Token
from .languages import held_out

Sentences = Sequence[Sequence[Token]]


def counts_of(listed: Mapping[str, int], lang: str) -> Counts:
    """Some listed words, to which tokenized sentences can be added."""
    counts = Counts(Tokens(spacy.blank("xx")))
    counts.tally.lang = lang
    for form, count in listed.items():
        counts.tally.add_folded(form, count)
    return counts


def stated(token: Token) -> records.Token:
    """A treebank's token, in which `_` says nothing."""
    return records.Token(token.form, *("" if its == "_" else its for its in token[1:]))


def learned(
    annotated: Sentences, lang: str, listed: bool = False, raw: Mapping[str, int] = {}
) -> Table:
    """With `listed`, the `wordfreq` list is read too. The weights never saw the language.

    `raw` has the counts of any further words.
    """
    counts = counts_of(raw, lang)
    if listed:
        frequencies.read(counts.tally)
    for sentence in annotated:
        counts.add_sentence(list(map(stated, sentence)))
    return learn_table(counts.vocabulary(), Settings(), weights=held_out(lang))


def labelled(table: Table, text: Sentences) -> list[tuple[str, str]]:
    """Each token's base form and features, from its sentence's words alone."""
    nlp = spacy.blank("xx")
    component = nlp.add_pipe("paradigms")
    component.table = table
    docs = (Doc(nlp.vocab, [token.form for token in sentence]) for sentence in text)
    docs = component.pipe(docs, batch_size=len(text))
    return [(token._.base_form, token._.features) for doc in docs for token in doc]

"""Fit the network that picks a lexeme's lemma: `python -m benchmarks.fit.lemmas DATA`.

It learns from the treebanks' training parts, once in all and once without each language.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import spacy

from benchmarks.accuracy.lemmas import TREEBANKS, Sentences, left_out_weights, sample
from spacy_paradigms import learning
from spacy_paradigms.core.arrays import NONE, Floats, run_starts
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import key
from spacy_paradigms.corpus.counting import Counts
from spacy_paradigms.corpus.tokens import Tokens
from spacy_paradigms.learning import lemmas
from spacy_paradigms.learning.base_forms import given_lemmas
from spacy_paradigms.learning.network import Network
from training.data import Token, language, sentences

from .__main__ import save
from .descent import averaged, train
from .lessons import COUNTED, frequency_list

STEPS, COMMITTEE = 3_000, 3
FROM_LIST, FROM_TEXT = 40_000, 8_000  # examples drawn from each lesson
PER_TOKEN = 0.4  # the power of a lexeme's tokens that weighs it

Examples = dict[str, Floats]  # the features, and under "" the share of tokens that agree


def with_text(
    text: Sentences, lemmatized: int, lang: str, listed: Mapping[str, int] = {}
) -> Vocabulary:
    """A text whose first sentences have lemmas, beside any listed words."""
    counts = Counts(Tokens(spacy.blank(lang)))
    for form, count in listed.items():
        counts.tally.add_folded(form, count)
    for place, sentence in enumerate(text):
        given = [token.lemma if place < lemmatized else "" for token in sentence]
        counts.add_tokens([token.form for token in sentence], given)
    return counts.vocabulary()


def drafted(vocabulary: Vocabulary) -> Lexicon:
    """What the lemma network is shown: the lexemes and paradigms before it has had its say."""
    with patch.multiple(
        learning,
        infer_lemmas=lambda _, lexemes, __: (lexemes, {}),
        build_table=lambda *stages: Lexicon.of(*stages[:3]),
    ):
        return learning.learn_table(vocabulary, Settings())


def tokens_by_lexeme(lexicon: Lexicon, text: Sentences) -> dict[int, list[Token]]:
    lexemes = lexicon.rows.lexeme[run_starts(lexicon.rows.form)].tolist()
    lexeme_of, found = dict(zip(lexicon.vocabulary.forms, lexemes, strict=True)), defaultdict(list)
    for token in (token for sentence in text for token in sentence if token.lemma != "_"):
        found[lexeme_of.get(key(token.form), NONE)].append(token)
    found.pop(NONE, None)
    return found


def examples(vocabulary: Vocabulary, text: Sentences, size: int) -> Examples:
    """A sample of the candidates for the lemmas of the text's words."""
    lexicon = drafted(vocabulary)
    tokens, forms = tokens_by_lexeme(lexicon, text), lexicon.vocabulary.forms
    found = lemmas.nominate(lexicon, given_lemmas(lexicon))
    lexeme = lexicon.rows.lexeme[found.row]
    gold = {its: Counter(key(token.lemma) for token in some) for its, some in tokens.items()}
    right, total = np.zeros((2, len(lexeme)))
    for i in np.flatnonzero(np.isin(lexeme, list(tokens))):
        made_up = found.edits[found.edit[i]].apply(forms[lexicon.rows.form[found.row[i]]])
        right[i] = gold[lexeme[i]][made_up if found.form[i] == NONE else forms[found.form[i]]]
        total[i] = len(tokens[lexeme[i]])
    weight = total**PER_TOKEN
    rows = np.random.default_rng(0).choice(len(total), size, p=weight / weight.sum())
    drawn = {name: column[rows] for name, column in found.features.items()}
    return drawn | {"": right[rows] / total[rows]}


def lessons(data: Path, name: str) -> Iterator[Examples]:
    """From a frequency list, texts with few or many lemmas, and a list without counts."""
    lang, text, few = language(name), sentences(data, name, "train"), sample(data, name)
    if name in TREEBANKS:
        words = frequency_list(
            data, next(n for n in COUNTED if language(n) == lang)
        ).gold.vocabulary
        listed = dict(zip(words.forms, words.counts.tolist(), strict=True))
        yield examples(with_text(few, len(few), lang, listed), text, FROM_LIST)
    texts = [with_text(text, n, lang) for n in (len(few) // 8 + 1, len(few), len(text) // 2)]
    for vocabulary in *texts, replace(texts[1], counts=0 * texts[1].counts):
        yield examples(vocabulary, text, FROM_TEXT)


def fit(taught: Sequence[Examples]) -> Network:
    names = [name for name in taught[0] if name]
    *columns, truth = (np.concatenate([some[name] for some in taught]) for name in [*names, ""])
    rows, truth = np.array(columns, np.float32).T, truth.astype(np.float32)
    return averaged([train(names, rows, truth, STEPS, seed) for seed in range(COMMITTEE)])


def main(data: Path) -> None:
    taught = [(name, some) for name in (*TREEBANKS, "la_ittb") for some in lessons(data, name)]
    for without in None, *TREEBANKS:
        network = fit([some for name, some in taught if name != without])
        save({"lemma": network}, left_out_weights(without) if without else lemmas.WEIGHTS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

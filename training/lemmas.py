"""Fitting the two networks that pick a form's lemma, on the treebanks' training parts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_paradigms.core.arrays import NONE, Floats, Ints
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Given, Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import key
from spacy_paradigms.learning import first_lexicon, stages
from spacy_paradigms.learning.lemmas import nominate
from spacy_paradigms.learning.lemmas.candidates import Candidates
from spacy_paradigms.learning.network import Network, Weights, load_weights
from spacy_paradigms.learning.orthography import set_aside

from .annotated import Sentences, counts_of, stated
from .data import TREEBANKS, Token, language, sentences
from .languages import FOLDS, LANGUAGES, weights_folder
from .lessons import COUNTED, frequency_list, seeded
from .network import Examples, examples_of, save, train

STEPS, COMMITTEE = 4_000, 2
FROM_LIST, FROM_TEXT, FROM_ANSWERS = 3_000, 500, 1_000  # forms drawn from each lesson
PER_TOKEN = 0.6  # the power of a form's count that weighs it

Gold = Mapping[str, Counter[str]]  # how often each form has each lemma, both as keys


def fit(data: Path, weights: Weights | None = None) -> None:
    """Write `lemmas.npz` for each fold and for the package. `weights` run the earlier stages."""
    lessoned = [
        (LANGUAGES[lang].fold, inputs, drawn(lexicon, inputs.found, gold, size))
        for name, lang in TREEBANKS.items()
        for text in [sentences(data, name, "train")]
        for gold in [gold_lemmas(text, lang)]
        for words, size in lessons(data, name, text)
        for lexicon in [before_stage("lemmas", set_aside(words)[0], weights or load_weights())]
        for inputs in [nominate(lexicon)]
    ]

    def fitted(taught: list[tuple[str, Examples]], committee: int) -> dict[str | None, Network]:
        return {
            left_out: train([some for fold, some in taught if fold != left_out], STEPS, committee)
            for left_out in (*FOLDS, None)
        }

    drafts = fitted([(fold, examples_of(its.first(), *some)) for fold, its, some in lessoned], 1)
    # The second network learns from drafts that never saw the language, as a user's will be.
    heard = ((fold, its.after(drafts[fold](its.first())), some) for fold, its, some in lessoned)
    finals = fitted([(fold, examples_of(its, *some)) for fold, its, some in heard], COMMITTEE)
    for left_out, final in finals.items():
        save({"draft": drafts[left_out], "lemma": final}, weights_folder(left_out) / "lemmas.npz")


def lessons(data: Path, name: str, text: Sentences) -> Iterator[tuple[Vocabulary, int]]:
    """Inputs with few and many lemmas, each with the number of forms to draw from it."""
    lang, random = language(name), seeded(name)
    for fewest, most in (5, 100), (300, 1500), (2000, 5000):
        words = partly_lemmatized(text, int(fewest * (most / fewest) ** random.random()), lang)
        has_counts = random.random() > 0.2
        yield words if has_counts else replace(words, counts=0 * words.counts), FROM_TEXT
    for fewest, most in (2, 60), (50, 300):
        yield answered(text, random.integers(fewest, most), lang, random), FROM_ANSWERS
    for counted in (its for its in COUNTED if language(its) == lang):
        words = frequency_list(data, counted).gold.vocabulary
        listed = dict(zip(words.forms, words.counts.tolist(), strict=True))
        for tokens in int(random.integers(8, 30)), 150, 1000, 4000:
            yield partly_lemmatized(first_tokens(text, tokens), tokens, lang, listed), FROM_LIST


def answered(text: Sentences, answers: int, lang: str, random: np.random.Generator) -> Vocabulary:
    """A text with the lemmas of some frequent words, mostly of those that have other forms."""
    words = partly_lemmatized(text, 0, lang)
    gold = {form: its.most_common(1)[0][0] for form, its in gold_lemmas(text, lang).items()}
    forms_of = Counter(gold.values())
    merit = words.counts * random.lognormal(size=len(words.forms))
    merit *= [min(forms_of[gold.get(form)], 3) for form in words.forms]
    asked = [words.forms[form] for form in np.argsort(-merit)[:answers]]
    given = (Given(form, lemma=gold[form], corrected=True, confirms=True) for form in asked)
    return replace(words, given=sorted(given))


def gold_lemmas(text: Sentences, lang: str) -> Gold:
    gold: dict[str, Counter[str]] = defaultdict(Counter)
    for token, times in Counter(token for sentence in text for token in sentence).items():
        if token.lemma != "_":
            gold[key(token.form, lang)][key(token.lemma, lang)] += times
    return dict(gold)


def first_tokens(text: Sentences, tokens: int) -> Sentences:
    starts = np.cumsum([0, *map(len, text)]).tolist()
    return [its[: tokens - at] for its, at in zip(text, starts, strict=False) if at < tokens]


def partly_lemmatized(
    text: Sentences, tokens: int, lang: str, listed: Mapping[str, int] = {}
) -> Vocabulary:
    """A text whose first tokens have their lemmas, beside any listed words."""
    counts = counts_of(listed, lang)
    for sentence in text:
        lemmas = [token.lemma if at < tokens else "" for at, token in enumerate(sentence)]
        pairs = zip(sentence, lemmas, strict=True)
        counts.add_sentence([stated(Token(token.form, lemma, "")) for token, lemma in pairs])
        tokens -= len(sentence)
    return counts.vocabulary()


def before_stage(stop: str, vocabulary: Vocabulary, weights: Weights) -> Lexicon:
    """The lexicon as the stage of this name gets it."""
    lexicon = first_lexicon(vocabulary, Settings(), weights)
    for name, stage in stages(Settings(), weights).items():
        if name == stop:
            break
        lexicon = stage(lexicon)
    return lexicon


def drawn(lexicon: Lexicon, found: Candidates, gold: Gold, size: int) -> tuple[Ints, Floats]:
    """The candidates of `size` of the text's forms, and the share of tokens that each fits."""
    forms = lexicon.vocabulary.forms
    asked, starts, sizes = np.unique(found.row, return_index=True, return_counts=True)
    asked = [forms[form] for form in lexicon.rows.form[asked].tolist()]
    weight = np.array([gold[form].total() if form in gold else 0 for form in asked]) ** PER_TOKEN
    rows, truth, words = [], [], found.words
    for one in np.random.default_rng(0).choice(len(asked), size, p=weight / weight.sum()):
        lemmas = gold[asked[one]]
        for row in range(starts[one], starts[one] + sizes[one]):
            word = found.word[row]
            form, source, edit = words.form[word], words.source[word], words.edit[word]
            lemma = words.edits[edit].apply(forms[source]) if form == NONE else forms[form]
            rows.append(row)
            truth.append(lemmas[lemma] / lemmas.total())
    return np.array(rows), np.array(truth)

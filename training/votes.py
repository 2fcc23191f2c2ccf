"""Fitting the vote between the chooser's lemma and the table's, on treebanks' training parts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from spacy_paradigms.table import Table
from spacy_paradigms.table.choosing.labeller import Labeller
from spacy_paradigms.table.choosing.voting import QUESTIONS, Ballot, evidence

from .annotated import Sentences, learned
from .data import language, sentences, treebank_of
from .languages import FOLDS, LANGUAGES, weights_folder
from .lemmas import PER_TOKEN, first_tokens
from .lessons import frequency_list
from .network import Examples, save
from .tree_cut import regression

# Three treebanks of each fold are enough for so few weights.
TREEBANKS = (
    *("da_ddt", "got_proiel", "ug_udt", "hu_szeged", "it_isdt", "sme_giella"),
    *("bg_btb", "ga_idt", "ta_ttb", "el_gdt", "hy_armtdp", "wo_wtb"),
)
LISTS = "fi", "pl", "ru"  # of `classes/`; the others have only nouns, or no accents
ASKED = 8_000  # tokens of each lesson


def fit(data: Path) -> None:
    """Write `votes.npz` for each fold and for the package."""
    taught = [(LANGUAGES[language(its[0])].fold, examples(data, *its)) for its in lessons(data)]
    for _, some in taught:
        some["capital"] = even_handed(some["capital"])
    for left_out in *FOLDS, None:
        networks = {
            question: regression([some[question] for fold, some in taught if fold != left_out])
            for question in QUESTIONS
        }
        save(networks, weights_folder(left_out) / "votes.npz")


def even_handed(capital: Examples) -> Examples:
    """The examples and their opposites, so that the table's case holds when in doubt.

    Most of these languages give few lemmas a capital, which says nothing of a German noun.
    """
    opposite = {name: -column for name, column in capital.items()} | {"weight": capital["weight"]}
    opposite |= {name: 1 - capital[name] for name in ("base form's", "truth")}
    return {name: np.append(column, opposite[name]) for name, column in capital.items()}


def lessons(data: Path) -> Iterator[tuple[str, int, Mapping[str, int]]]:
    """A treebank, how many of its tokens are annotated, and the counts of raw words."""
    for name in TREEBANKS:
        own = Counter(token.form for its in sentences(data, name, "train") for token in its)
        yield from ((name, tokens, own) for tokens in (10, 100, 1000))
        yield from ((name, tokens, {}) for tokens in (1000, 20_000))
    for name in LISTS:
        words = frequency_list(data, name).gold.vocabulary
        listed = dict(zip(words.forms, words.counts.tolist(), strict=True))
        yield from ((treebank_of(language(name)), tokens, listed) for tokens in (30, 1000, 8000))


def examples(data: Path, name: str, tokens: int, raw: Mapping[str, int]) -> dict[str, Examples]:
    """By question: the evidence, truth and weight of the ballots in a text's last quarter."""
    text = sentences(data, name, "train")
    cut = 3 * len(text) // 4
    table = learned(first_tokens(text[:cut], tokens), language(name), raw=raw)
    ballots, words, gold = ballots_on(first_tokens(text[cut:], ASKED), table)
    rivals, columns = evidence(ballots, words, table.columns)
    right = np.zeros((len(QUESTIONS), 2, len(ballots)))  # the tokens for a yes, and for a no
    for i, lemma in gold:
        both = ballots[i].base_form.lower(), rivals[i].lower()
        if lemma.lower() in both:
            right[0, both.index(lemma.lower()), i] += both[0] != both[1]
            right[1, int(not lemma[0].isupper()), i] += ballots[i].word[0].isupper()
    found = {}
    for question, (yes, no) in zip(QUESTIONS, right, strict=True):
        times = yes + no
        weight = times**PER_TOKEN
        weight /= max(weight.sum(), 1) ** 0.5  # a long lesson counts only somewhat more
        found[question] = {**columns[question], "truth": yes / times.clip(1), "weight": weight}
    return found


def ballots_on(text: Sentences, table: Table) -> tuple[list[Ballot], int, list[tuple[int, str]]]:
    """What labelling a text puts to the vote, and how many words the chooser learned from.

    Also the place of each such token's ballot, with its true lemma.
    """
    asked = []

    def note(ballots: list[Ballot], says: object, words: int, *_: object) -> list[str]:
        asked.extend([ballots, words])
        return [f"ballot {place}" for place in range(len(ballots))]

    tokens = [token for sentence in text for token in sentence]
    forms, token = np.unique([its.form for its in tokens], return_inverse=True)
    strings, sizes = dict(enumerate(forms.tolist())), list(map(len, text))
    labels, label = Labeller(table, note).label(token, strings, sizes)
    voted = [labels[its].base_form.partition("ballot ")[2] for its in label]
    return *asked, [(int(i), its.lemma) for i, its in zip(voted, tokens, strict=True) if i]

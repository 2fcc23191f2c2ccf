"""The GA stemmer's splits, and the paradigms found from them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_paradigms.core.records import Given, Lexemes, Vocabulary
from spacy_paradigms.core.settings import Choice, Settings
from spacy_paradigms.evaluation.scores import accuracy
from spacy_paradigms.learning import first_lexicon, registry, stages
from spacy_paradigms.learning.evidence import settle
from training.data import CLASSES, Classes, classes, first_rows, language
from training.languages import held_out

from ..markdown import print_table

SAMPLE = 2000
PAPERS_FITNESS = {"name": "ga", "resemblance": 0, "sharing": 0, "endings": 0}


def run(data: Path) -> None:
    print(f"Split accuracy from {SAMPLE:,} random gold forms, on the other forms.\n")
    print_table(
        ["Set", "Sample", "Forms", "Longest known suffix", "Paper's fitness", "GA", "Paper"],
        (row for name in CLASSES for row in split_rows(data, name)),
    )
    print("Jaccard of the paradigms of the first 5,000 stems, under the default distance.\n")
    print_table(
        ["Set", "Gold lexemes", "Gold splits, by stem", "The GA's splits, by stem"],
        (paradigm_row(data, name) for name in ("el", "ru", "pl")),
        digits=3,
    )


def split_rows(data: Path, name: str) -> Iterator[list[object]]:
    gold = classes(data, name, splits=False)
    stems = gold.gold_stems()
    for seed in range(3 if name == "el" else 1):
        words = with_sample(gold, seed)
        known = {said.form for said in words.given}
        others = [place for place, form in enumerate(words.forms) if form not in known]
        answers = longest_known_suffix(words), split(words, PAPERS_FITNESS), split(words, "ga")
        right = [stems[place] for place in others]
        scores = [100 * accuracy(right, [found[place] for place in others]) for found in answers]
        yield [name, seed + 1, len(words.forms), *scores, 96 if name == "el" else None]


def paradigm_row(data: Path, name: str) -> list[object]:
    def jaccard(gold: Classes, stemmer: str) -> float:
        settings = Settings(stemmer, extractor="stems")
        lexicon = first_lexicon(gold.vocabulary, settings, weights)
        return gold.pair_scores(stages(settings, weights)["paradigms"](lexicon))[0]

    gold, weights = classes(data, name, 5000), held_out(language(name))
    sampled = replace(gold, vocabulary=with_sample(gold, 0))
    unnamed = sorted({Given(said.form, said.start, said.end) for said in gold.vocabulary.given})
    splits_only = replace(gold, vocabulary=replace(gold.vocabulary, given=unnamed))
    return [name, jaccard(gold, "gold"), jaccard(splits_only, "gold"), jaccard(sampled, "ga")]


def with_sample(gold: Classes, seed: int) -> Vocabulary:
    """The bare forms, with one gold split each for a random sample of them."""
    rng, forms, stems = np.random.default_rng(seed), gold.vocabulary.forms, gold.gold_stems()
    given = [
        Given(forms[place], 0, int(rng.choice(sorted(map(len, stems[place])))))
        for place in rng.choice(len(forms), SAMPLE, replace=False)
    ]
    return replace(gold.vocabulary, given=sorted(given))


def by_stem(words: Vocabulary, stemmer: Choice) -> Lexemes:
    splits = registry.select("stemmer", stemmer)(words)
    return settle(words, registry.select("extractor", "stems")(words, splits))


def split(words: Vocabulary, stemmer: Choice) -> list[str]:
    """Each form's stem."""
    lexemes = by_stem(words, stemmer)
    best = lexemes.take(first_rows(lexemes, len(words.forms)))
    spans = zip(words.forms, best.start.tolist(), best.end.tolist(), strict=True)
    return [form[start:end] for form, start, end in spans]


def longest_known_suffix(words: Vocabulary) -> list[str]:
    """Each form without the longest suffix of the sample that leaves it two letters."""
    known = {said.form[said.end :] for said in words.given}
    return [
        next((form[:end] for end in range(2, len(form)) if form[end:] in known), form)
        for form in words.forms
    ]

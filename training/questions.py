"""Fitting the network that doubts a base form, on the treebanks' training parts."""

from pathlib import Path

import numpy as np

from spacy_paradigms.core.arrays import run_starts
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.network import Weights
from spacy_paradigms.learning.questions import inputs

from .data import TREEBANKS, sentences
from .languages import FOLDS, LANGUAGES, weights_folder
from .lemmas import Gold, answered, gold_lemmas
from .lessons import seeded
from .network import Examples, examples_of, save, train

STEPS, HIDDEN = 2_000, (16, 8)
ASKED_AMONG = 1_500  # the most frequent forms: questions are seldom about others


def fit(data: Path, weights: Weights | None = None) -> None:
    """Write `questions.npz` for each fold and for the package. `weights` learn the tables."""
    taught = []
    for name, lang in TREEBANKS.items():
        text, random = sentences(data, name, "train"), seeded(name)
        for answers in 0, random.integers(30, 200):
            table = learn_table(answered(text, answers, lang, random), Settings(), weights=weights)
            taught.append(
                (LANGUAGES[lang].fold, examples(table.lexicon(), gold_lemmas(text, lang)))
            )
    for left_out in *FOLDS, None:
        network = train([some for fold, some in taught if fold != left_out], STEPS, hidden=HIDDEN)
        save({"doubt": network}, weights_folder(left_out) / "questions.npz")


def examples(lexicon: Lexicon, gold: Gold) -> Examples:
    """The frequent forms that have no answer, with the share of their uses that are wrong."""
    rows, words = lexicon.rows, lexicon.vocabulary
    chosen = np.flatnonzero(run_starts(rows.form) & (rows.given < 0))
    chosen = chosen[np.argsort(-words.counts[rows.form[chosen]], kind="stable")]
    chosen = [row for row in chosen if words.forms[rows.form[row]] in gold][:ASKED_AMONG]
    truth = []
    for row in chosen:
        lemmas, base = gold[words.forms[rows.form[row]]], lexicon.bases.spelling[rows.lexeme[row]]
        truth.append(1 - lemmas[key(base, words.lang)] / lemmas.total())
    return examples_of(inputs(lexicon), chosen, truth)

"""How much running text the answers to `suggest` mend, with answers taken from the gold."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import mean

import numpy as np

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.questions import questions
from spacy_paradigms.learning.relearning import relearn
from spacy_paradigms.table import Table, unpack
from spacy_paradigms.table.corrections import correct, correction
from training.data import language, text_vocabulary, treebank_tokens
from training.languages import held_out

from ..markdown import print_table

TREEBANKS = (
    *("el_gdt", "fi_tdt", "pl_pdb", "ru_gsd"),
    *("de_gsd", "lv_lvtb", "hu_szeged", "cs_fictree"),
)
ROUNDS, ANSWERS = 4, 50

Gold = Mapping[str, Counter[str]]  # how often each key has each lemma


def accuracy(table: Table, gold: Gold) -> float:
    bases = (unpack(*pair)[0].base_form for pair in zip(gold, table.pack([*gold]), strict=True))
    right = sum(
        times
        for base, lemmas in zip(bases, gold.values(), strict=True)
        for lemma, times in lemmas.items()
        if key(lemma, table.lang) == key(base, table.lang)
    )
    return 100 * right / sum(lemmas.total() for lemmas in gold.values())


def answer(table: Table, forms: Iterable[str], gold: Gold) -> Table:
    """Each form gets its commonest lemma. A question that the gold cannot answer is lost."""
    lemmas = {form: gold[form].most_common(1)[0][0] for form in forms if form in gold}
    return correct(table, [correction(table, form, lemma=its) for form, its in lemmas.items()])


def suggested(table: Table) -> list[str]:
    lexicon = table.lexicon()
    asked = lexicon.rows.form[questions(lexicon, ANSWERS, held_out(table.lang))]
    return [lexicon.vocabulary.forms[form] for form in asked]


def commonest(table: Table) -> list[str]:
    words = table.vocabulary()
    return [words.forms[form] for form in np.argsort(-words.counts, kind="stable")[:ANSWERS]]


def scores(data: Path, name: str) -> list[float]:
    lang, tokens = language(name), treebank_tokens(data, name)
    gold: dict[str, Counter[str]] = {}
    for token in tokens:
        if token.lemma != "_" and is_word(form := key(token.form, lang)):
            gold.setdefault(form, Counter())[token.lemma] += 1
    words = text_vocabulary([token.form for token in tokens], lang)
    first = learn_table(words, Settings(), weights=held_out(lang))
    tables = [first, relearn(answer(first, commonest(first), gold), held_out(lang))]
    tables.append(table := answer(first, suggested(first), gold))
    for done in range(ROUNDS):
        table = relearn(answer(table, suggested(table), gold) if done else table, held_out(lang))
        tables.append(table)
    return [accuracy(table, gold) for table in tables]


def run(data: Path) -> None:
    rows = [(name, *scores(data, name)) for name in TREEBANKS]
    rows.append(("Mean", *map(mean, list(zip(*rows, strict=True))[1:])))
    print("Running words (%) whose base form is their lemma, without regard to case.\n")
    rounds = (f"{ANSWERS * (done + 1)} suggested" for done in range(ROUNDS))
    before = f"{ANSWERS} commonest words", f"{ANSWERS} suggested, before `--relearn`"
    print_table(("Treebank", "No answers", *before, *rounds), rows)

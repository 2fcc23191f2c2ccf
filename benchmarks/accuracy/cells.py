"""How many words of a raw text get features from ten model tables, and how many the right ones."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from training.data import CONTENT_WORDS, TABLES, Token, treebank_of, treebank_tokens
from training.languages import held_out
from training.tables import Row, agree, model_tables, tally_of, with_tables

from ..markdown import print_table

NEVER_INFLECTED = ("ADP", "CCONJ", "SCONJ")
DESIGNED_ON = "cs de et fi fr hu it ka la lv pl ro ru sv".split()  # noqa: SIM905


def scores(table: Table, tokens: Sequence[Token]) -> list[float]:
    n: Counter[str] = Counter()
    for token, times in Counter(t for t in tokens if is_word(key(t.form))).items():
        readings = [r[:2] for a in table.analyze(token.form)[:1] for r in table.readings_of(a)]
        kind = "content" if token.pos in CONTENT_WORDS else token.pos in NEVER_INFLECTED and "never"
        right = [agree(reading, (token.pos, token.features)) for reading in readings]
        for group in "all", kind:
            n[f"{group}"] += times
            n[f"{group} named"] += times * bool(readings)
            n[f"{group} any"] += times * any(right)
            n[f"{group} first"] += times * any(right[:1])
    shares = (
        *(("all named", "all"), ("content named", "content")),
        *(("content any", "content named"), ("content first", "content named")),
        ("never named", "never"),
    )
    return [100 * n[part] / max(n[whole], 1) for part, whole in shares]


def measured(data: Path, lang: str, tables: Sequence[Row]) -> list[float]:
    tokens = treebank_tokens(data, treebank_of(lang))
    vocabulary = tally_of(tables, tokens).vocabulary()
    return scores(learn_table(vocabulary, Settings(), weights=held_out(lang)), tokens)


def run(data: Path) -> None:
    names = {lang: name for name, lang in TABLES.items()}
    models = {lang: model_tables(tables) for lang, tables in with_tables(data).items()}
    found = {lang: measured(data, lang, tables) for lang, tables in models.items()}
    # The first letter of a row's tags is that of its part of speech.
    broad = [lang for lang, rows in models.items() if {*"NVA"} <= {row[2][0] for row in rows}]
    worst = sorted(found, key=lambda lang: found[lang][1] * found[lang][2])[:5]
    groups = {
        f"Mean of {len(found)}": list(found),
        f"The {len(broad)} with nouns, verbs and adjectives": broad,
        "Mean of those not designed on": [lang for lang in found if lang not in DESIGNED_ON],
        **{names[lang].title(): [lang] for lang in worst},
    }
    print_table(
        (
            *("Language", "Words with features (%)", "Nouns, verbs, adjectives with features"),
            *("Of those: a reading is right", "The first is right", "Function words with features"),
        ),
        (
            (name, *map(mean, zip(*map(found.get, its), strict=True)))
            for name, its in groups.items()
        ),
    )

"""How many words of a raw text get features from ten model tables, and how many the right ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from os.path import commonprefix
from pathlib import Path
from statistics import mean

from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import Table
from spacy_paradigms.table.features import POS, features_of, unimorph
from training.data import CONTENT_WORDS, TABLES, TREEBANKS, Token, treebank_of, treebank_tokens
from training.languages import held_out

from ..markdown import print_table
from .generation import Row, rows, tally_of

MODELS = 10
COMPARED = (POS, "Case", "Number", "Person", "Tense", "Mood")
NEVER_INFLECTED = ("ADP", "CCONJ", "SCONJ")
DESIGNED_ON = ("cs", "de", "fi", "it", "lv", "ru")


def model_tables(known: Sequence[Row]) -> list[Row]:
    """As a grammar would: a table of each of the commonest classes of each part of speech."""
    tables, classes = defaultdict(list), defaultdict(list)
    for row in known:
        tables[row[0], row[2][0]].append(row)
    for (_, pos), table in tables.items():
        stem = len(commonprefix([form for _, form, _ in table]))
        classes[pos, frozenset(form[stem:] for _, form, _ in table)].append(table)
    taken: Counter[str] = Counter()
    ranked = []
    for (pos, _), members in sorted(classes.items(), key=lambda its: -len(its[1])):
        taken[pos] += 1
        ranked.append((taken[pos], members[0]))
    return [row for _, table in sorted(ranked, key=lambda its: its[0])[:MODELS] for row in table]


@cache
def agree(ours: tuple[str, str], gold: tuple[str, str]) -> bool:
    """Whether two tags share a value in each compared category that both have."""
    a, b = (features_of(unimorph(*tag)) for tag in (ours, gold))
    both = {f.category for f in a}.intersection((f.category for f in b), COMPARED)
    return bool(both) and both <= {f.category for f in a if f.tag in {g.tag for g in b}}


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


def measured(data: Path, name: str, lang: str) -> list[float]:
    tokens = treebank_tokens(data, treebank_of(lang))
    tally = tally_of(model_tables(rows(data, "tables", name, "high")))
    for form, count in Counter(token.form for token in tokens).items():
        tally.add(form, count)
    return scores(learn_table(tally.vocabulary(), Settings(), weights=held_out(lang)), tokens)


def run(data: Path) -> None:
    names = {
        lang: name
        for name, lang in TABLES.items()
        if lang in TREEBANKS.values() and (data / "tables" / f"{name}-high.tsv.gz").exists()
    }
    found = {lang: measured(data, name, lang) for lang, name in names.items()}
    worst = sorted(found, key=lambda lang: found[lang][1] * found[lang][2])[:5]
    groups = {
        f"Mean of {len(found)}": list(found),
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

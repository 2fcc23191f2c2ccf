"""The table as a Paralex lexicon: CSV tables, and a Frictionless package that describes them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from itertools import count
from pathlib import Path

from ..core.display import affix_text
from ..corpus.spreadsheets import inert
from ..table import Inflection, Lexeme, Reading, Table
from ..table.features import POS, features_of, unimorph

PACKAGE = "paralex.package.json"

# Paralex takes its parts of speech from LexInfo.
_LEXINFO = {
    **dict.fromkeys(("V", "AUX", "V.PTCP", "V.CVB", "V.MSDR"), "verb"),
    **dict.fromkeys(("CONJ", "CCONJ", "SCONJ"), "conjunction"),
    **{"N": "noun", "PROPN": "properNoun", "ADJ": "adjective", "ADV": "adverb"},
    **{"PRO": "pronoun", "DET": "determiner", "NUM": "numeral", "ADP": "adposition"},
    **{"PART": "particle", "INTJ": "interjection"},
}
_TAGS = {
    "attested": "The input had this form.",
    "predicted": "The input lacked this form of this lexeme. Similar lexemes suggest it.",
}

Row = dict[str, object]


def write_paralex(table: Table, folder: Path, predicted: bool = False) -> None:
    """Fill a folder. The package's template says which columns each table has."""
    lexicon = _Lexicon(table)
    for lexeme in table.lexemes():
        lexicon.add(lexeme._replace(forms=[f for f in lexeme.forms if f.attested or predicted]))
    tables = lexicon.tables()

    templates = files(__package__) / "paralex_templates"
    package = json.loads((templates / PACKAGE).read_bytes())
    package["languages_iso639"] = [
        table.lang if re.fullmatch("(?!xx)[a-z]{2,3}", table.lang) else "und"
    ]
    package["pos"] = sorted({str(cell["POS"]) for cell in tables["cells"]} - {""})
    for resource in package["resources"]:
        path = folder / resource["path"]
        if "schema" not in resource:
            path.write_bytes((templates / path.name).read_bytes())
            continue
        columns = [field["name"] for field in resource["schema"]["fields"]]
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(columns)
            for row in tables[resource["name"]]:
                writer.writerow(_text(row.get(column, "")) for column in columns)
    (folder / PACKAGE).write_bytes(json.dumps(package, indent=2).encode() + b"\n")


class _Lexicon:
    """Collects the rows of the tables."""

    def __init__(self, table: Table) -> None:
        self._uses = _uses(table)
        self._forms: list[Row] = []
        self._lexemes: list[Row] = []
        self._cells: dict[str, Row] = {}
        self._values: dict[str, Row] = {}  # by tag, or by affix
        self._value_ids: set[str] = set()

    def add(self, lexeme: Lexeme) -> None:
        name, parts_of_speech = f"{lexeme.base_form}_{lexeme.id}", Counter[object]()
        for form in lexeme.forms:
            uses = self._uses.get((form.form, lexeme.id), 0)
            shares = Counter[str]()
            for cell, share in self._cells_of(form):
                shares[cell] += round(uses * share)
                parts_of_speech[self._cells[cell]["POS"]] += 1
            self._forms += [
                {
                    "form_id": number,
                    "lexeme": name,
                    "cell": cell,
                    "orth_form": form.form,
                    "analysed_orth_form": "+".join(filter(None, form[1:4])),
                    "phon_form": " ".join(form.form.lower()),
                    "frequency": frequency if self._uses else "",
                    "epistemic_tag": "attested" if form.attested else "predicted",
                }
                for number, (cell, frequency) in enumerate(shares.items(), len(self._forms) + 1)
            ]
        self._lexemes.append(
            {
                "lexeme_id": name,
                "label": lexeme.base_form,
                "inflection_class": lexeme.paradigm,
                "POS": parts_of_speech.most_common(1)[0][0],
            }
        )

    def tables(self) -> dict[str, list[Row]]:
        letters = sorted(
            {letter for form in self._forms for letter in str(form["phon_form"])} - {" "}
        )
        return {
            "forms": self._forms,
            "lexemes": self._lexemes,
            "cells": list(self._cells.values()),
            "features-values": list(self._values.values()),
            # Qumin tells sounds apart by their features, and takes 0 and 1 for minus and plus.
            "sounds": [{"sound_id": c, "letter": n} for n, c in enumerate(letters, 2)],
            "tags": [
                {"tag_id": tag, "tag_column_name": "epistemic_tag", "comment": comment}
                for tag, comment in _TAGS.items()
            ],
        }

    def _cells_of(self, form: Inflection) -> Iterator[tuple[str, float]]:
        """Each cell's id and share of the form's uses. The affix names an unknown cell."""
        readings = [its for its in form.readings if features_of(its.features, its.pos)]
        yield from ((self._cell(reading), reading.share) for reading in readings)
        if not readings:
            label = f"affix {affix_text(form.prefix, form.suffix)}"
            cell = self._value(label, f"affix{len(self._values) + 1}", label, "affix")
            self._cells.setdefault(cell, {"cell_id": cell, "label": label, "POS": ""})
            yield cell, 1

    def _cell(self, reading: Reading) -> str:
        pos, written, _ = reading
        features = sorted(features_of(written, pos), key=lambda feature: feature.order)
        cell = ".".join(self._value(f.tag, f.tag, f.text, f.category) for f in features)
        if cell not in self._cells:
            self._cells[cell] = {
                "cell_id": cell,
                "label": f"{pos} {written}",
                "POS": next((_LEXINFO[f.tag] for f in features if f.tag in _LEXINFO), ""),
                "unimorph": unimorph(pos, written),
                "ud": written if "=" in written else "",
            }
        return cell

    def _value(self, tag: str, name: str, label: str, category: str) -> str:
        """A value's id: two or more small letters or digits, and unlike any other."""
        if tag not in self._values:
            plain = re.sub("[^a-z0-9]", "", name.lower())
            if len(plain) < 2:
                plain = _LEXINFO.get(tag) or ("person" if category == "Person" else "value") + plain
            ids = (f"{plain}{n if n > 1 else ''}" for n in count(1))
            self._value_ids.add(free := next(its for its in ids if its not in self._value_ids))
            feature = "part of speech" if category == POS else category.lower()
            self._values[tag] = {"value_id": free, "label": label, "feature": feature}
        return str(self._values[tag]["value_id"])


def _text(value: object) -> str:
    """One line that no spreadsheet runs. The hyphen among the sounds is no formula."""
    text = " ".join(str(value).split())
    return text if text == "-" else inert(text)


def _uses(table: Table) -> dict[tuple[str, int | None], float]:
    """Each form's count, shared out among its lexemes. Empty if the input had no counts."""
    entries = [entry for entry in table.entries() if entry.count]
    totals: dict[str, float] = {}
    for form, analysis, *_ in entries:
        totals[form] = totals.get(form, 0) + analysis.score
    return {(f, a.lexeme): n * a.score / (totals[f] or 1) for f, a, n, _ in entries}

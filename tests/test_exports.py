"""The UniMorph, Paralex and lexc exports. `benchmarks/readers.py` has the heavier readers."""

import csv
import json
import re
import shutil
import subprocess
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_paradigms import Table
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table, table_file

DATA = Path(__file__).parent / "data"
LATIN = (DATA / "latin.tsv").read_text(encoding="utf-8").splitlines()
NAMES = ["4th declension", '=1+1 "x"; #0 <a>!\nLEXICON END %', "Root", "-ar verbs"]
# Prefixes, a zero, lexc's own words and signs, and marks that no letter is composed with.
AWKWARD = [
    *(f"{p}{s}\t{s}\tku{s}" for s in ("soma", "lala", "pika") for p in ("ku", "ana", "ali")),
    *("kucheza\tcheza\tkucheza", "anacheza\tcheza\tkucheza", "alicheza\talicheza\talicheza"),
    *(f"{s}{end}\t{s}\t{s}" for s in ("bẹ", "lọ", "kọ̀q") for end in ("", "\u0301", "\u0300n")),
    *("10-ben\t10\t10", "END\tEND\tEND", "lexicons\tlexicon\tLEXICON", 'odd\todd\t=a: 0%;"!#'),
]


def trained(folder, source, *options):
    model = str(folder / "model")
    assert main(["train", str(source), "--lang", "xx", *options, "--output", model]) == 0
    return model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A pipeline without features, whose largest paradigms have awkward names."""
    source = (folder := tmp_path_factory.mktemp("exports")) / "awkward.tsv"
    source.write_text("form\tstem\tlemma\n" + "\n".join(AWKWARD), encoding="utf-8")
    options = ["--extractor", "stems", "--distance", "hamming", "--cut", "14"]
    path = str(folder / "model")
    sources = [str(source), str(DATA / "dictionary.tsv")]
    assert main(["train", *sources, "--lang", "xx", *options, "--output", path]) == 0
    columns = load_table(path).columns
    named = replace(columns, labels=[*NAMES, *columns.labels[len(NAMES) :]])
    Table(named).to_disk(table_file(path))
    return path


def export(model, format, output, *options):
    assert main(["export", str(model), "--format", format, "--output", str(output), *options]) == 0
    return output


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def test_unimorph_gives_back_what_was_given(tagged_model, tmp_path):
    assert sorted(lines(export(tagged_model, "unimorph", tmp_path / "a"))) == sorted(LATIN)
    more = lines(export(tagged_model, "unimorph", tmp_path / "b", "--predicted"))
    assert sorted(more) == sorted([*LATIN, "rosa\trosās\tN;ACC;PL"])


def test_unimorph_keeps_each_row_s_own_spelling(tmp_path):
    rows = ["Reise\tReisen\tN;NOM;PL", "reisen\treisen\tV;NFIN", "Maß\tMaße\tN;NOM;PL"]
    rows += ["Masse\tMasse\tN;NOM;SG"]
    (source := tmp_path / "de.tsv").write_text("\n".join(rows), encoding="utf-8")
    found = lines(export(trained(tmp_path, source), "unimorph", tmp_path / "out"))
    assert sorted(found) == sorted(rows)


def test_unimorph_translates_a_treebank_s_features(tmp_path):
    (source := tmp_path / "a.conllu").write_text(
        "1\tDogs\tdog\tNOUN\t_\tNumber=Plur\t_\t_\t_\t_\n"
        "2\tchased\tchase\tVERB\t_\tTense=Past\t_\t_\t_\t_\n"
        "3\tdogs\tdog\tNOUN\t_\tNumber=Plur\t_\t_\t_\t_\n"
    )
    found = lines(export(trained(tmp_path, source), "unimorph", tmp_path / "out"))
    assert found == ["dog\tdogs\tN;PL", "chase\tchased\tV;PST"]


def test_unimorph_without_features(model, tmp_path):
    found = lines(export(model, "unimorph", tmp_path / "a"))
    assert {"λόγος\tλόγου\t", "'=a: 0%;\"!#\todd\t"} <= set(found)
    assert len(found) == len(list(load_table(model).entries()))
    assert "λόγος\tλόγοι\t" in lines(export(model, "unimorph", tmp_path / "b", "--predicted"))


def paralex(model, folder, *options):
    """The tables by name, once they agree with their package's keys."""
    export(model, "paralex", folder, *options)
    package, tables = json.loads((folder / "paralex.package.json").read_bytes()), {}
    for resource in reversed(package["resources"]):
        with (folder / resource["path"]).open(encoding="utf-8", newline="") as file:
            if schema := resource.get("schema"):
                rows = list(csv.DictReader(file))
                tables[resource["name"]] = {row[schema["primaryKey"][0]]: row for row in rows}
                assert len(tables[resource["name"]]) == len(rows)
    for form in tables["forms"].values():
        assert form["lexeme"] in tables["lexemes"] and form["cell"] in tables["cells"]
        assert re.fullmatch(r"[a-z0-9][a-z0-9.]+", form["cell"])
        assert set(form["cell"].split(".")) <= set(tables["features-values"])
        assert set(form["phon_form"].split()) <= set(tables["sounds"])
        assert form["epistemic_tag"] in tables["tags"]
    return tables


def unimorph_rows(tables, tag):
    lexemes, cells = tables["lexemes"], tables["cells"]
    return sorted(
        f"{lexemes[row['lexeme']]['label']}\t{row['orth_form']}\t{cells[row['cell']]['unimorph']}"
        for row in tables["forms"].values()
        if row["epistemic_tag"] == tag
    )


def test_paralex_has_forms_cells_and_classes(tagged_model, tmp_path):
    tables = paralex(tagged_model, tmp_path / "a")
    assert unimorph_rows(tables, "attested") == sorted(LATIN)
    assert unimorph_rows(tables, "predicted") == []
    assert tables["cells"]["noun.gen.pl"]["POS"] == "noun"
    table = load_table(tagged_model)
    for lexeme in tables["lexemes"].values():
        assert lexeme["inflection_class"] == table.paradigm_of(lexeme["label"]) != ""
    more = paralex(tagged_model, tmp_path / "b", "--predicted")
    assert unimorph_rows(more, "predicted") == ["rosa\trosās\tN;ACC;PL"]


def test_paralex_without_features(model, tmp_path):
    tables = paralex(model, tmp_path)
    [form] = [row for row in tables["forms"].values() if row["orth_form"] == "λόγου"]
    assert (form["analysed_orth_form"], form["frequency"]) == ("λόγ+ου", "40")
    assert tables["cells"][form["cell"]]["label"] == "affix -ου"
    classes = {row["inflection_class"] for row in tables["lexemes"].values()}
    assert {"4th declension", "'-ar verbs", "'" + " ".join(NAMES[1].split())} <= classes


@pytest.mark.parametrize(
    ("format", "file"), [("paralex", "sounds.csv"), ("unimorph", ""), ("lexc", "")]
)
def test_an_edited_export_is_not_replaced(tagged_model, tmp_path, capsys, format, file):
    export(tagged_model, format, output := tmp_path / "out")
    export(tagged_model, format, output)
    (output / file).write_text("mine")
    assert main(["export", str(tagged_model), "--format", format, "--output", str(output)]) == 1
    assert "may hold edits" in capsys.readouterr().err
    assert (output / file).read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "advice"), [(["--format", "paralex"], "FOLDER"), (["--predicted"], "unimorph")]
)
def test_options_that_cannot_work(tagged_model, capsys, options, advice):
    assert main(["export", str(tagged_model), *options]) == 1
    assert advice in capsys.readouterr().err


def compiled(model, folder):
    """`flookup` on the compiled export: a set of answers for each word that has any."""
    if not shutil.which("foma"):
        pytest.skip("foma is not on PATH")
    export(model, "lexc", folder / "a.lexc")
    script = ["foma", "-e", "read lexc a.lexc", "-e", "save stack a.bin", "-s"]
    done = subprocess.run(script, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    assert not re.search("(?i)warning|error", done.stdout + done.stderr)

    def flookup(words, *options):
        command, answers = ["flookup", *options, folder / "a.bin"], defaultdict(set)
        said = subprocess.check_output(command, input="\n".join(words) + "\n", encoding="utf-8")
        for word, answer in (line.split("\t") for line in said.split("\n") if line):
            if answer != "+?":
                answers[word].add(answer)
        return answers

    return flookup


def test_flookup_analyses_and_generates_as_the_table_does(model, tmp_path):
    table, flookup, bases = load_table(model), compiled(model, tmp_path), defaultdict(set)
    forms = [(form, lexeme.base_form) for lexeme in table.lexemes() for form in lexeme.forms]
    for form, base in forms:
        if form.attested or form.form not in table:
            bases[form.form].add(base)
    assert {"λόγοι", "gemacht", "anasoma", "lọ́", "kọ̀q\u0300n", "10-ben", "odd"} <= set(bases)

    # Each affix on each stem, of which only the table's own forms may pass.
    stems, affixes = {f.stem for f, _ in forms}, {(f.prefix, f.suffix) for f, _ in forms}
    analyses = flookup([*bases, *(stem.join(affix) for stem in stems for affix in affixes)])
    assert {form: {a.rpartition("+[")[0] for a in its} for form, its in analyses.items()} == bases
    assert analyses["λόγου"] == {"λόγος+[-ου]"}

    generated = flookup(set().union(*analyses.values()), "-i")
    pairs = {(form, analysis) for form, its in analyses.items() for analysis in its}
    assert {(form, analysis) for analysis, its in generated.items() for form in its} == pairs


def test_lexc_tags_are_the_features(tagged_model, tmp_path):
    flookup = compiled(tagged_model, tmp_path)
    assert flookup(["rosae"])["rosae"] == {"rosa+N+GEN+SG", "rosa+N+NOM+PL"}
    assert flookup(["rosa+N+ACC+PL"], "-i") == {"rosa+N+ACC+PL": {"rosās"}}


def test_each_paradigm_is_a_continuation_class(model, tmp_path):
    text = export(model, "lexc", tmp_path / "a").read_text(encoding="utf-8")
    [name] = re.findall(r"^λόγος:λόγ (\S+) ;$", text, re.M)
    assert f"\nνόμος:νόμ {name} ;\n" in text
    assert "+[-ου]:ου # ;" in text.partition(f"LEXICON {name}\n")[2].partition("LEXICON")[0]
    labels = re.findall(r"^LEXICON (P\d+_[^.\n]*)$", text, re.M)
    assert len(labels) == len(load_table(model).paradigms)
    assert labels[0] == "P1_4th_declension"
    assert "\n! 4th declension\n" in text

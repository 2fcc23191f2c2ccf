"""Exporting a sheet, editing it, and correcting the table."""

import csv
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table, table_file

VERBS = [s + e for s in ("walk", "jump", "talk", "kick", "pull") for e in ("", "s", "ed", "ing")]
ADJECTIVES = [s + e for s in ("small", "cold", "bright", "dark") for e in ("", "er", "est", "ly")]
WORDS = [*VERBS, *ADJECTIVES, "go", "went", "the", "true"]


class Model:
    """A pipeline on disk, and the sheet that a user has open."""

    def __init__(self, folder, lines, capsys):
        self.path, self.sheet, self.capsys = folder / "model", folder / "sheet.tsv", capsys
        (folder / "input.tsv").write_text("\n".join(lines), encoding="utf-8")
        assert self.run("train", folder / "input.tsv", "--lang", "xx", "--output", self.path) == 0
        self.rows = self.export()

    def run(self, *args):
        self.capsys.readouterr()
        status = main(list(map(str, args)))
        self.out, self.err = self.capsys.readouterr()
        return status

    def export(self):
        assert self.run("export", self.path, "--format", "tsv") == 0
        return list(csv.DictReader(self.out.splitlines(), delimiter="\t"))

    def row(self, form, **cells):
        return next(r for r in self.rows if r["form"] == form and cells.items() <= r.items())

    def correct(self, *options, rows=None, **dialect):
        rows = rows or self.rows
        with self.sheet.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **{"delimiter": "\t", **dialect})
            writer.writeheader()
            writer.writerows(rows)
        return self.run("correct", self.path, self.sheet, *options)

    @property
    def table(self):
        return load_table(self.path)

    def lemmas(self, form):
        return [analysis.base_form for analysis in self.table.analyze(form)]

    def sources(self, source):
        return sorted({entry.form for entry in self.table.entries() if entry.source == source})


@pytest.fixture
def model(tmp_path, capsys):
    return Model(tmp_path, ["form", *WORDS], capsys)


@pytest.fixture
def lemmatized(tmp_path, capsys):
    rows = [f"{verb}\t{verb[:4]}\t9" for verb in VERBS]
    more = ["saw\tsee\t7", "saw\tsaw\t3", "sees\tsee\t5", "saws\tsaw\t2", "sums\t=SUM(A1)\t1"]
    return Model(tmp_path, ["form\tlemma\tcount", *rows, *more], capsys)


def test_the_export_has_a_row_per_analysis(lemmatized):
    walked = lemmatized.row("walked")
    assert " ".join(walked) == "form prefix stem suffix lemma lexeme paradigm count source check"
    lexeme, label = lemmatized.row("walk")["lexeme"], lemmatized.table.paradigm_of("jump")
    assert list(walked.values())[:-1] == [
        "walked",
        "",
        "walk",
        "ed",
        "walk",
        lexeme,
        label,
        "9",
        "given",
    ]
    saw = [row for row in lemmatized.rows if row["form"] == "saw"]
    assert [row["lemma"] for row in saw] == ["see", "saw"]
    assert sum(int(row["count"]) for row in saw) == 10
    assert lemmatized.row("sums")["lemma"] == "'=SUM(A1)"


@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";", "quoting": csv.QUOTE_ALL}])
def test_an_unedited_sheet_changes_nothing(lemmatized, dialect):
    before = lemmatized.table.to_bytes()
    assert lemmatized.correct(rows=lemmatized.rows[::-1], **dialect) == 0
    assert "Nothing changed" in lemmatized.out and lemmatized.table.to_bytes() == before


def test_a_spreadsheets_truth_value_is_no_edit(model):
    model.row("true").update(form="TRUE", stem="TRUE", lemma="TRUE")
    assert model.correct() == 0 and "Nothing changed" in model.out


def test_a_lemma_joins_its_lexeme_and_labels_stay(model):
    labels = list(model.table.paradigms)
    model.row("went")["lemma"] = "go"
    assert model.correct() == 0
    assert "went" in model.out and "lemma go" in model.out
    assert model.table.analyze("went")[0].lexeme == model.table.analyze("go")[0].lexeme
    assert model.sources("corrected") == ["went"] and list(model.table.paradigms) == labels


def test_output_leaves_the_model_as_it_was(model, tmp_path):
    model.row("went")["lemma"] = "go"
    assert model.correct("--output", tmp_path / "new") == 0
    assert model.lemmas("went") == ["went"]
    assert spacy.load(tmp_path / "new")("went")[0]._.base_form == "go"


def test_a_split_is_corrected_within_its_lexeme(model):
    model.row("walked").update(stem="walke", suffix="d")
    model.row("walks").update(stem="wal", suffix="ks")
    assert model.correct() == 0
    walked, walks, walking = (model.table.analyze(w)[0] for w in ("walked", "walks", "walking"))
    assert (walked.stem, walks.stem) == ("walke", "wal")
    assert walked.lexeme == walks.lexeme == walking.lexeme


@pytest.mark.parametrize("edited", [["pulled"], ["pull", "pulls", "pulled"]])
def test_a_paradigm_moves_the_whole_lexeme(model, edited):
    adjective, verb = model.table.paradigm_of("small"), model.table.paradigm_of("jump")
    for form in edited:
        model.row(form)["paradigm"] = adjective
    assert model.correct() == 0 and "pulling" in model.out
    table = model.table
    assert {table.paradigm_of(word) for word in [*ADJECTIVES, *VERBS[-4:]]} == {adjective}
    assert {table.paradigm_of(word) for word in VERBS[:-4]} == {verb}
    assert len({table.analyze(word)[0].lexeme for word in VERBS[-4:]}) == 1
    assert (model.sources("corrected"), model.sources("given")) == (sorted(edited), [])


def test_an_emptied_paradigm_says_that_a_form_does_not_inflect(model):
    model.row("darkly")["paradigm"] = ""
    assert model.correct() == 0
    (darkly,) = model.table.analyze("darkly")
    assert (darkly.stem, darkly.base_form, darkly.paradigm) == ("darkly", "darkly", "")


def test_editing_one_row_of_an_ambiguous_form_keeps_the_other(lemmatized):
    row = lemmatized.row("saw", lemma="saw")
    row["lemma"] = "handsaw"
    assert lemmatized.correct(rows=[row]) == 0
    assert lemmatized.lemmas("saw") == ["see", "handsaw"]


def test_an_analysis_is_added_and_removed(lemmatized):
    lemmatized.rows.append({**lemmatized.row("talks"), "lemma": "talks"})
    lemmatized.row("saw", lemma="saw").update(lemmatized.row("saw", lemma="see"))
    assert lemmatized.correct() == 0
    assert sorted(lemmatized.lemmas("talks")) == ["talk", "talks"]
    assert lemmatized.lemmas("saw") == ["see"]


def test_an_older_sheet_undoes_nothing_that_followed(model):
    model.row("pulled")["paradigm"] = adjective = model.table.paradigm_of("small")
    model.row("talks")["lemma"] = "talks"  # its split and paradigm will change too
    assert model.correct() == 0
    assert model.correct() == 0 and "Nothing changed" in model.out
    model.row("went")["lemma"] = "go"
    assert model.correct() == 0
    assert model.sources("corrected") == ["pulled", "talks", "went"]
    assert model.table.paradigm_of("pulling") == adjective


@pytest.mark.parametrize(
    "kept", ["", "lemma", "paradigm", "stem suffix", "stem lemma paradigm", "lemma check"]
)
def test_an_unedited_sheet_is_no_correction_however_old(model, tmp_path, kept):
    nlp = spacy.load(model.path)
    component = nlp.get_pipe("paradigms")
    component.correct("walked", base_form="walking")
    component.correct("colder", suffix="r")
    component.rename_paradigm("small", "adjective")
    component.relearn()
    nlp.to_disk(model.path)
    (tmp_path / "more.txt").write_text(" ".join([*VERBS, "going goes goed gos"]))
    assert model.run("train", tmp_path / "more.txt", "--lang", "xx", "--output", model.path) == 0
    before = model.table.to_bytes()
    rows = [{name: row[name] for name in ["form", *(kept.split() or row)]} for row in model.rows]
    assert model.correct(rows=rows) == 0 and "Nothing changed" in model.out
    assert model.table.to_bytes() == before
    if "lemma" in rows[0]:
        next(row for row in rows if row["form"] == "jumps")["lemma"] = "leap"
        assert model.correct(rows=rows) == 0
        assert model.sources("corrected") == ["colder", "jumps", "walked"]
        assert model.lemmas("walks") == ["walking"]


def test_a_sheet_outlasts_retraining_without_corrections(model, tmp_path):
    (tmp_path / "more.txt").write_text("walked jumps cat cats")
    assert model.run("train", tmp_path / "more.txt", "--lang", "xx", "--output", model.path) == 0
    rows = [{"form": row["form"], "lemma": row["lemma"]} for row in model.rows]
    assert model.correct(rows=rows) == 0 and "Nothing changed" in model.out


def test_a_new_export_takes_a_correction_back(model):
    assert model.correct(rows=[{"form": "went", "lemma": "go"}]) == 0
    assert model.correct(rows=[{"form": "went", "lemma": "went"}]) == 0
    assert "edit a new export" in model.out and model.lemmas("went") == ["go"]
    model.rows = model.export()
    model.row("went")["lemma"] = "went"
    assert model.correct() == 0 and model.lemmas("went") == ["went"]


def test_a_sheet_applied_twice_changes_nothing(lemmatized):
    model = lemmatized
    model.rows.append({**model.row("talks"), "lemma": "talks"})
    model.row("saw", lemma="saw")["lemma"] = "handsaw"
    model.row("kicked").update(stem="kicke", suffix="d")
    model.row("pulling")["paradigm"] = ""
    model.rows = [{**row, "join": "walk" * (row["form"] == "jumps")} for row in model.rows]
    assert model.correct() == 0 and model.lemmas("jumped") == ["walk"]
    once = model.table.to_bytes()
    assert model.correct() == 0 and "Nothing changed" in model.out
    assert model.table.to_bytes() == once


def test_a_dry_run_lists_the_changes_and_saves_nothing(model):
    before = model.table.to_bytes()
    model.row("walked")["lemma"] = "walking"
    assert model.correct("--dry-run") == 0
    assert "kicks: kick+s, lemma kick," in model.out and "lemma kicking" in model.out
    assert model.table.to_bytes() == before


def test_suggest_asks_for_frequent_words_once_and_needs_no_spacy(tmp_path, capsys):
    counts = {word: 900 if word.startswith(("kick", "dark")) else 2 for word in WORDS}
    model = Model(tmp_path, ["form\tcount", *(f"{w}\t{n}" for w, n in counts.items())], capsys)
    code = (
        "import sys; from spacy_paradigms.cli import main; main(); sys.exit('spacy' in sys.modules)"
    )
    command = ["suggest", model.path, "--count", "2", "--output", tmp_path / "asked.tsv"]
    subprocess.run([sys.executable, "-c", code, *command], check=True)
    rows = list(csv.DictReader((tmp_path / "asked.tsv").read_text().splitlines(), delimiter="\t"))
    assert sorted((row["guess"], row["lemma"]) for row in rows) == [("dark", ""), ("kick", "")]
    assert model.correct(rows=rows) == 0 and "Nothing changed" in model.out

    answers = [{**row, "lemma": row["guess"]} for row in rows]
    assert model.correct("--relearn", rows=answers) == 0
    assert model.sources("corrected") == ["dark", "kick"] and model.lemmas("kicked") == ["kick"]
    assert model.correct(rows=answers) == 0 and "Nothing changed" in model.out
    assert model.run("suggest", model.path, "--count", 99) == 0
    asked = [line.split("\t")[0] for line in model.out.splitlines()[1:]]
    assert sorted(asked) == sorted(set(WORDS) - {"dark", "kick"})


@pytest.mark.parametrize("lemma", ["", "walk"])
def test_train_points_to_suggest_unless_it_had_lemmas(model, tmp_path, lemma):
    (tmp_path / "in.tsv").write_text(f"form\tlemma\nwalks\t{lemma}\nwalked\t\n")
    assert model.run("train", tmp_path / "in.tsv", "--lang", "xx", "--output", model.path) == 0
    assert ("spacy-paradigms suggest" in model.out) == (not lemma)


def test_only_relearning_needs_the_plugins(model):
    table = model.table
    gone = replace(table.columns, settings={**table.columns.settings, "extractor": "gone"})
    Table(gone).to_disk(table_file(model.path))
    model.row("went")["lemma"] = "go"
    assert model.correct() == 0 and model.run("rename", model.path, "walk", "verb") == 0
    assert model.correct("--relearn") == 1 and "'gone'" in model.err


def test_a_name_outlasts_training(model, tmp_path):
    assert model.run("rename", model.path, model.table.paradigm_of("walk"), "word") == 0
    assert model.run("rename", model.path, "small", "word") == 0 and "Merged" in model.out
    assert model.run("train", tmp_path / "input.tsv", "--lang", "xx", "--output", model.path) == 0
    assert {model.table.paradigm_of(word) for word in VERBS + ADJECTIVES} == {"word"}


def test_one_lexeme_cannot_be_moved_to_two_paradigms(model):
    verb, adjective = map(model.table.paradigm_of, ["walk", "small"])
    rows = [
        {"form": "walks", "guess": "", "paradigm": verb},
        {"form": "walked", "guess": "", "paradigm": adjective},
    ]
    assert model.correct(rows=rows) == 1 and "are one lexeme" in model.err


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"suffix": "ing"}, "does not spell"),
        ({"paradigm": "nonesuch"}, "no paradigm 'nonesuch'"),
        ({"form": "3.14"}, "not one word"),
    ],
)
def test_a_bad_row_is_refused_and_nothing_is_saved(model, cells, cause):
    before = model.table.to_bytes()
    rows = [{**model.row("went"), "lemma": "go"}, {**model.row("walked"), **cells}]
    assert model.correct(rows=rows) != 0
    assert "sheet.tsv, line 3" in model.err and cause in model.err
    assert model.table.to_bytes() == before


def test_corrections_survive_learning_from_other_text(model):
    nlp = spacy.load(model.path)
    component = nlp.get_pipe("paradigms")
    component.correct("went", base_form="wend")
    component.correct("went", base_form="go")
    component.correct("Mice", base_form="mouse")
    component.correct("pulled", paradigm=component.table.paradigm_of("small"))
    component.learn(VERBS + ADJECTIVES[4:])
    went, mice, pulls, colder = nlp("went mice pulls colder")
    assert [analysis.base_form for analysis in went._.analyses + mice._.analyses] == ["go", "mouse"]
    assert pulls._.paradigm == colder._.paradigm != ""
    assert "the" not in component.table and "small" not in component.table


def test_correct_must_be_told_something(model):
    with pytest.raises(ParadigmsError, match="Say what to correct"):
        spacy.load(model.path).get_pipe("paradigms").correct("walks")

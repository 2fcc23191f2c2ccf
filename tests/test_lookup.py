"""The `lookup` command."""

import subprocess
import sys
from pathlib import Path

import pytest

from spacy_paradigms.cli import main
from spacy_paradigms.cli.export import FORMATS
from spacy_paradigms.cli.models import load_table
from spacy_paradigms.report.lexemes import inflects
from spacy_paradigms.report.text import describe
from spacy_paradigms.table import Inflection

SAMPLE = Path(__file__).parent / "data" / "dictionary.tsv"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("lookup") / "model")
    options = ["--lang", "xx", "--extractor", "stems", "--distance", "hamming", "--cut", "12"]
    assert main(["train", str(SAMPLE), *options, "--output", path]) == 0
    return path


@pytest.fixture
def lookup(model, capsys):
    def lines(*arguments):
        capsys.readouterr()
        assert main(["lookup", model, *arguments]) == 0
        return capsys.readouterr().out.splitlines()

    return lines


def test_a_word_shows_its_analysis_and_table(lookup, model):
    assert lookup("ΛΌΓΟΥ") == [
        "ΛΌΓΟΥ = λόγ + ου",
        "  base form  λόγος",
        f"  paradigm   {load_table(model).paradigm_of('λόγος')}",
        "  score      1.00",
        "",
        "  FORM    SPLIT          COUNT",
        "  λόγος   λόγ + ος          50",
        "  λόγου   λόγ + ου          40",
        "  λόγο    λόγ + ο           30",
        "  λόγων   λόγ + ων          20",
        "  λόγους  λόγ + ους         10",
        "  λόγοι   λόγ + οι   predicted",
    ]


@pytest.mark.parametrize(
    ("word", "is_guess"), [("walked", False), ("ΛΟΓΟΥ", False), ("λόγοι", True), ("zorked", True)]
)
def test_guesses_are_marked(lookup, word, is_guess):
    assert ("a guess" in lookup(word)[0]) == is_guess


def test_a_label_shows_affixes_and_members(lookup, model):
    label = load_table(model).paradigm_of("λόγος")
    lines = lookup(label)
    assert lines[0] == f"{label} is a paradigm of 5 lexemes"
    assert ["-οι", "4", "80%"] in [line.split() for line in lines]
    assert set(lines[-1].split()) == {"δρόμος", "νόμος", "τόπος", "χρόνος", "λόγος"}
    assert lookup(label.upper()) == lines


def test_long_lists_of_members_are_cut_short(lookup, model, monkeypatch):
    monkeypatch.setattr("spacy_paradigms.report.text._MEMBERS", 2)
    label = load_table(model).paradigm_of("λόγος")
    assert lookup(label)[-1] == "  and 3 more, which --all lists"
    assert len(lookup(label, "--all")[-1].split()) == 5


def test_columns_allow_for_wide_and_combining_characters(lookup):
    assert "  食べる    食べ + る       30" in lookup("食べる")
    assert "  कमरे   कमर + ◌े      20" in lookup("कमरे")


def test_several_words_and_a_non_word(lookup):
    lines = lookup("3.14\x1b", "gemacht")
    assert lines[0] == r"'3.14\x1b' is neither a word nor a paradigm's label."
    assert lines[2] == "gemacht = ge + mach + t"


def test_pasted_punctuation_and_several_words_in_one_argument(lookup):
    assert lookup("«walks», kicked.") == lookup("walks", "kicked")


def test_a_very_long_string_gets_a_short_answer(lookup):
    assert lookup("ha" * 5000) == [
        f"'{'ha' * 10}'… is too long: a word has at most 100 characters."
    ]


def test_a_label_is_found_without_its_accents(lookup, model):
    label = load_table(model).paradigm_of("λόγος")
    assert lookup(label.replace("ό", "ο")) == lookup(label)


def table_of(tmp_path, *rows):
    (source := tmp_path / "in.tsv").write_text("\n".join(rows).replace(" ", "\t"), "utf-8")
    options = ["--lang", "xx", "--extractor", "stems", "--distance", "hamming", "--cut", "1"]
    assert main(["train", str(source), *options, "--output", str(tmp_path / "model")]) == 0
    return load_table(tmp_path / "model")


def test_prefixes_irregular_words_and_forms_seen_elsewhere(tmp_path, capsys):
    verbs = [
        f"{p}{stem} {stem} ku{stem}" for stem in ("soma", "lala") for p in ("ku", "ana", "ali")
    ]
    others = ["kupika pika kupika", "anapika pika kupika", "alipika alipika alipika"]
    table = table_of(tmp_path, "form stem lemma", *verbs, *others, "go  go", "went  go")
    assert "Irregular words, in no paradigm\n    examples  go\n" in capsys.readouterr().out
    assert "  PREFIX " in describe(table, table.paradigm_of("kusoma"), {})
    assert "paradigm   irregular" in describe(table, "went", {})
    assert describe(table, "kupika", {}).endswith("ali + pika  seen under alipika")


def test_spellings_of_one_form_are_not_inflection():
    def seen(*words):
        return [Inflection(word, "", word, "", 1, True) for word in words]

    assert inflects(seen("go", "went"), "en")
    assert not inflects(seen("όχι", "οχι"), "el")


def test_features_give_a_grid(tagged_model):
    table = load_table(tagged_model)
    grid = """
       SG     PL
  NOM  rosa   rosae
  ACC  rosam  (rosās)
  GEN  rosae  rosārum
"""
    assert grid in describe(table, "rosam", {})
    assert "features   N;GEN;SG" in describe(table, "rosae", {})
    assert "  ACC  " in describe(table, table.paradigm_of("rosam"), {})


ROW = "\t_" * 8 + "\n"


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.txt", "No.\n\nI ran. We WALKED, e.g. home! Yes.", ["3: We WALKED, e.g. home!"]),
        ("wrapped.txt", "It rained. So\nwe wal-\nked home. No.\n", ["1: So we walked home."]),
        ("parts.txt", "Sidewalked.\nA (walked) b.\n" * 2, ["2: A (walked) b."]),
        (
            "many.txt",
            "".join(f"On day {n}, we all walked to the old mill.\n" for n in "1234"),
            [f"{n}: On day {n}, we all walked to the old mill." for n in "123"],
        ),
        ("a.jsonl", '{"text": "No."}\n{"text": "No.\\nI walked."}\n', ["2: I walked."]),
        ("a.conllu", f"1\tNo{ROW}\n# text = I walked.\n1\tI{ROW}2\twalked{ROW}", ["3: I walked."]),
    ],
)
def test_examples(lookup, tmp_path, name, text, found):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    lines = lookup("walked", "--examples", str(path))
    assert lines == [*lookup("walked"), "", *(f"  {path}:{line}" for line in found)]


def test_examples_in_a_script_without_spaces(lookup, tmp_path):
    (path := tmp_path / "ja.txt").write_text("雨だ。パンを食べたよ。はい。", encoding="utf-8")
    assert lookup("食べた", "--examples", str(path))[-1] == f"  {path}:1: パンを食べたよ。"


def test_examples_need_running_text(model, capsys):
    assert main(["lookup", model, "walked", "--examples", str(SAMPLE)]) == 1
    assert "has no running text" in capsys.readouterr().err


def test_reading_a_table_never_waits_for_spacy(model, tmp_path):
    (text := tmp_path / "a.txt").write_text("I walked home.")
    commands = [
        ["lookup", model, "walked", "--examples", str(text)],
        ["report", model, "--output", "-", "--examples", str(text)],
        *(["export", model, "--format", f, "--output", str(tmp_path / f)] for f in FORMATS),
    ]
    script = f"""import sys, spacy_paradigms.cli as cli
assert not any(map(cli.main, {commands!r}))
assert not {{"spacy", "scipy"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)

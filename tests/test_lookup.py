"""The `lookup` command."""

from pathlib import Path

import pytest

from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table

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

import csv
import io
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_paradigms.cli import annotation, main, records
from spacy_paradigms.corpus import files

CORPORA = Path(__file__).parents[1] / "corpora"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    model = str(tmp_path_factory.mktemp("annotate") / "model")
    assert main(["train", str(CORPORA / "en-splits.tsv"), "--lang", "xx", "--output", model]) == 0
    return model


@pytest.fixture
def annotate(model, capsys, monkeypatch):
    def annotate(text, *options):
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode())))
        monkeypatch.setattr(sys, "stdin", stdin)
        capsys.readouterr()
        assert main(["annotate", model, *options]) == 0
        return capsys.readouterr().out

    return annotate


def rows_of(tsv):
    return list(csv.DictReader(io.StringIO(tsv), delimiter="\t"))


def test_tsv_has_every_token_and_no_formula(annotate):
    rows = rows_of(annotate('moving  " @sum\n\n3.14 walks\n'))
    assert [row["token"] for row in rows] == ["moving", '"', "'@sum", "3.14", "walks"]
    assert [row["base_form"] for row in rows] == ["move", '"', "'@sum", "3.14", "walk"]
    assert (rows[0]["stem"], rows[0]["suffix"], rows[3]["paradigm"]) == ("mov", "ing", "")


def test_decomposed_text_is_cut_as_composed_text_is_and_stays_decomposed(annotate):
    assert [row["token"] for row in rows_of(annotate("a cafe\u0301."))] == ["a", "cafe\u0301", "."]


def test_jsonl_has_an_object_for_each_line(annotate):
    first, blank, last = map(json.loads, annotate("A  walked\n\nx", "--format=jsonl").splitlines())
    assert (first["text"], blank["tokens"], last["text"]) == ("A  walked", [], "x")
    walked = first["tokens"][-1]
    assert (walked["start"], walked["text"], walked["base_form"]) == (3, "walked", "walk")


def test_conllu_from_text(annotate):
    lines = annotate("\n walked,\t3\n", "--format=conllu").split("\n")
    assert lines[:2] == ["# sent_id = 1-2", "# text = walked, 3"]
    first, *rest = (line.split("\t") for line in lines[2:])
    assert first[:9] == ["1", "walked", *"_" * 7]
    assert first[9].startswith("SpaceAfter=No|BaseForm=walk|Paradigm=")
    assert rest == [["2", ",", *"_" * 8], ["3", "3", *"_" * 8], [""], [""]]


def test_conllu_keeps_its_tokens_and_columns(annotate):
    multiword = "1-2\twalks'll" + "\t_" * 8 + "\n1\twalks" + "\t_" * 8 + "\n2\t'll" + "\t_" * 8
    source = (CORPORA / "en.conllu").read_text() + multiword + "\n\n"
    output = annotate(source, "--format=conllu")
    for before, after in zip(source.split("\n"), output.split("\n"), strict=True):
        assert after.startswith(before.removesuffix("_"))
    assert "\tSpaceAfter=No|BaseForm=" in output
    assert annotate(output, "--format=conllu") == output


@pytest.mark.parametrize("wrap", [str, lambda text: json.dumps({"text": text})])
def test_a_line_longer_than_spacy_takes(annotate, wrap):
    words = ["walked", "h" * 2000] * 520
    assert [row["token"] for row in rows_of(annotate(wrap(" ".join(words))))] == words


@pytest.mark.parametrize("wrap", [str, lambda text: json.dumps({"text": text})])
@pytest.mark.parametrize("format", ["tsv", "jsonl"])
def test_a_text_that_is_labelled_in_pieces_is_written_as_one(annotate, monkeypatch, wrap, format):
    def output():
        lines = annotate("\n".join(map(wrap, texts)), "--format", format).splitlines()
        return list(map(json.loads, lines)) if format == "jsonl" else lines

    texts = ["she walked, and walks " * 9, "walks", "", "we are moving on " * 9 + "now"]
    whole = output()
    for module in files, records:
        monkeypatch.setattr(module, "BLOCK", 22)
    assert output() == whole


def test_forgetting_words_changes_no_label(annotate, monkeypatch):
    text = (CORPORA / "en.txt").read_text()
    expected = annotate(text)
    monkeypatch.setattr(annotation, "MAX_KEPT", 0)
    monkeypatch.setattr(files, "BLOCK", 500)
    assert annotate(text) == expected


def test_the_output_never_replaces_the_input(model, tmp_path, capsys):
    source = tmp_path / "a.txt"
    source.write_text("walks")
    assert main(["annotate", model, str(source), "--output", str(source)]) == 1
    assert "would replace the input" in capsys.readouterr().err
    assert source.read_text() == "walks"


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_it_streams_and_ends_quietly(model, ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_paradigms.cli", "annotate", model],
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        process.stdin.write(b"walked\n")
        assert process.stdout.readline().startswith(b"token\t")
        assert process.stdout.readline().startswith(b"walked\twalk\t")
        if ending == "Ctrl-C":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"walks\n")
        assert process.stderr.read() == b""
    assert process.returncode == (130 if ending == "Ctrl-C" else 0)


@pytest.mark.parametrize("format", ["tsv", "jsonl", "conllu"])
def test_a_long_run_of_punctuation_is_one_token(annotate, format):
    """spaCy would take a minute to strip it off mark by mark."""
    run = "!" * 32_000
    cells = re.split(r'[\t\n"]', annotate(f"walks {run} moving\n", "--format", format))
    assert {"walks", run, "moving"} <= set(cells)


def test_a_table_in_a_folder_of_texts_is_left_out(annotate, tmp_path):
    (tmp_path / "a.txt").write_text("She walks past the garden.")
    (tmp_path / "metadata.csv").write_text("file,author\na.txt,Ana\n")
    tokens = [row["token"] for row in rows_of(annotate("", str(tmp_path)))]
    assert tokens == ["She", "walks", "past", "the", "garden", "."]

"""No command loses what a user has. Each test is a row, and the commands are its columns."""

import errno
import io
import json
import os
import shutil
import stat
import sys
import threading
from pathlib import Path

import pytest
import spacy

from spacy_paradigms.cli import main, outputs
from spacy_paradigms.cli.models import load_table

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")

# Each writes `out`, or for Hunspell `out.aff` and `out.dic`.
FILES = {
    "annotate": "annotate model words.txt --output out",
    "export": "export model --output out",
    "hunspell": "export model --format hunspell --output out",
    "report": "report model --output out",
}
PIPELINES = {
    "train": "train words.txt --lang xx --output out",
    "correct a copy": "correct model went.tsv --output out",
    "correct in place": "correct out went.tsv",
}
COMMANDS = FILES | PIPELINES


def each(commands):
    return pytest.mark.parametrize("command", commands.values(), ids=commands)


def run(command):
    return main(command.split())


def snapshot(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def written():
    return [path for top in Path().glob("out*") for path in (top, *top.rglob("*"))]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, verbs):
    folder = tmp_path_factory.mktemp("outputs")
    (folder / "words.txt").write_text(" ".join([*verbs, "go", "went", "men"]))
    (folder / "went.tsv").write_text("form\tlemma\nwent\tgo\n")
    (folder / "men.tsv").write_text("form\tlemma\nmen\tman\n")
    assert main(["train", f"{folder}/words.txt", "--lang=xx", f"--output={folder}/model"]) == 0
    return folder


@pytest.fixture(autouse=True)
def desk(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "desk"))


@pytest.fixture
def earlier(command):
    """An output that the command may replace."""
    if command in PIPELINES.values():
        shutil.copytree("model", "out")
    else:
        assert run(command) == 0


@pytest.fixture
def refused(capsys):
    def check(command, message):
        before = snapshot()
        assert run(command) == 1
        assert message in capsys.readouterr().err
        assert snapshot() == before

    return check


@each(COMMANDS)
def test_a_full_disk_changes_nothing(command, earlier, refused, monkeypatch):
    def fill(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill)
    refused(command, "No space left")


@each(COMMANDS)
def test_a_read_only_output_is_refused(command, earlier, refused):
    for file in filter(Path.is_file, written()):
        file.chmod(0o444)
    refused(command, "read-only")


@posix
@each(COMMANDS)
def test_rights_and_owners_stay_and_nothing_is_left_behind(command, earlier):
    def rights():
        return {path: (path.stat().st_mode, path.stat().st_uid) for path in snapshot()}

    for path in written():
        path.chmod(0o600 if path.is_file() else 0o700)
        os.chown(path, os.getuid() or 1234, -1)
    before = rights()
    assert run(command) == 0
    assert rights() == before


@posix
@each({name: command for name, command in COMMANDS.items() if "--output" in command})
def test_a_new_output_has_the_usual_rights(command):
    Path("folder").mkdir()
    Path("file").touch()
    assert run(command) == 0
    usual = {stat.S_IMODE(os.stat(name).st_mode) for name in ("folder", "file")}
    assert {stat.S_IMODE(path.stat().st_mode) for path in written()} <= usual


@each({name: FILES[name] for name in ("annotate", "export", "report")})
def test_a_file_spares_every_pipeline_but_may_lie_in_one(command, refused, capsys):
    shutil.copytree("model", "other")
    for part in ("model/config.cfg", "model/paradigms/table.msgpack", "other/meta.json"):
        refused(command.replace(" out", f" {part}"), "part of the pipeline")
    assert run(command.replace(" out", " -")) == run(command.replace(" out", " model/mine")) == 0
    assert Path("model/mine").read_bytes().decode() == capsys.readouterr().out


@pytest.mark.parametrize(
    "command",
    [
        "annotate model words.txt --output words.txt",
        "annotate model --output words.txt",
        "train words.txt --lang xx --output .",
    ],
)
def test_an_input_is_not_replaced(command, refused, monkeypatch):
    with open("words.txt") as words:
        monkeypatch.setattr(sys, "stdin", words)
        refused(command, "would replace the input")


def test_an_input_is_not_appended_to(refused, monkeypatch):
    with open("words.txt", "a") as words:
        monkeypatch.setattr(sys, "stdout", words)
        refused("annotate model words.txt", "would replace the input")


def test_an_edited_sheet_is_not_replaced(refused):
    assert run(FILES["export"]) == 0
    Path("out").write_bytes(Path("out").read_bytes().replace(b"\twent\t", b"\tgo\t"))
    refused(FILES["export"], "may hold edits")


@each({name: PIPELINES[name] for name in ("train", "correct a copy")})
def test_only_our_own_pipelines_are_replaced(command, refused):
    Path("out").mkdir()
    Path("out/thesis.txt").write_text("mine")
    refused(command, "not a spaCy pipeline")
    refused(command + "/thesis.txt", "not a spaCy pipeline")
    nlp = spacy.load("model")
    nlp.add_pipe("sentencizer")
    nlp.to_disk("out")
    refused(command, "sentencizer")


def test_a_copy_does_not_replace_other_corrections(refused):
    assert run(PIPELINES["correct a copy"]) == run(PIPELINES["correct a copy"]) == 0
    refused("correct model men.tsv --output out", "corrections of its own")


@each(PIPELINES)
def test_a_pipelines_owner_keeps_what_they_added(command, earlier):
    meta = json.loads(Path("out/meta.json").read_text()) | {"author": "Ana", "version": "2.1.0"}
    Path("out/meta.json").write_text(json.dumps(meta))
    own = [Path("out", name) for name in ("notes", "paradigms/notes", ".git/objects/ab")]
    for file in own:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
        file.chmod(0o444)
    before = [file.stat().st_ino for file in own]
    assert run(command) == 0
    assert [file.stat().st_ino for file in own] == before
    assert json.loads(Path("out/meta.json").read_text()) == meta


def test_retraining_keeps_corrections_the_tokenizer_and_the_config(refused):
    nlp = spacy.blank("xx")
    nlp.tokenizer.add_special_case("gonna", [{"ORTH": "gon"}, {"ORTH": "na"}])
    component = nlp.add_pipe("paradigms", "forms", config={"set_lemma": True})
    component.table = load_table("model")
    component.correct("went", base_form="go")
    nlp.to_disk("out")
    refused("train words.txt --lang en --output out", "corrections for the language")
    assert run(PIPELINES["train"] + " --seed 7") == 0
    nlp = spacy.load("out")
    assert [token.lemma_ for token in nlp("gonna went")] == ["gon", "na", "go"]
    assert nlp.get_pipe("forms").settings.seed == 7


@each(PIPELINES)
def test_a_writer_waits_for_another_and_keeps_its_corrections(command, earlier, monkeypatch):
    waiting, statuses = threading.Event(), []
    monkeypatch.setattr(outputs.warnings, "warn", lambda *_, **__: waiting.set())
    second = threading.Thread(target=lambda: statuses.append(run(command)))
    with outputs.locked("out"):
        nlp = spacy.load("out")
        nlp.get_pipe("paradigms").correct("men", base_form="man")
        waiting.clear()
        second.start()
        assert waiting.wait(30)
        nlp.to_disk("out")
    second.join()
    assert statuses == [1 if command == PIPELINES["correct a copy"] else 0]
    assert load_table("out").analyze("men")[0].base_form == "man"


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    "command",
    [
        "train odd.tsv --lang xx --output out",
        "correct model odd.tsv",
        "lookup odd walks",
        "annotate odd words.txt",
        "export odd",
        "evaluate model odd.tsv",
        "lookup \x1b[2J walks",
    ],
)
def test_no_control_character_reaches_a_terminal(command, verbs, monkeypatch):
    rows = [f"{verb}\t\x1b[2J\x9b{verb[:4]}\n" for verb in verbs]
    Path("odd.tsv").write_text("".join(["form\tlemma\n", *rows]), encoding="utf-8")
    assert run("train odd.tsv --lang xx --output odd") == 0
    screen = Screen()
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stderr", screen)
    run(command)
    shown = screen.getvalue().replace("\x1b[A", "")  # a progress bar's own
    assert r"\x1b[2" in shown and not {"\x1b", "\x9b"} & set(shown)


def test_a_pipe_gets_exact_data_with_line_feeds_even_on_windows(monkeypatch):
    Path("odd.txt").write_text("She walks past \x1b and talks.\n")
    pipe = io.TextIOWrapper(io.BytesIO(), newline="\r\n")
    monkeypatch.setattr(sys, "stdout", pipe)
    assert run("annotate model odd.txt --format conllu") == 0
    assert b"\x1b" in pipe.buffer.getvalue() and b"\r" not in pipe.buffer.getvalue()

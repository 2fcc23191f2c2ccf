"""The examples in the README and the docs run.

Each page runs in a process and a folder of its own, with copies of corpora/ and configs/. Its
`python` and `sh` blocks run in order, unless the line above one is `<!-- not run -->`. Any block
below `<!-- file: NAME -->` is written to that file. One below `<!-- output -->` must be printed.
"""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:<!-- ([^\n]*?) -->\n)?^( *)```(\w*)\n(.*?)^\2```$", re.M | re.S)
MODULES = {"spacy": "spacy", "spacy-paradigms": "spacy_paradigms.cli"}


def examples(page):
    """Each block's file name, or else its language, and its text."""
    for note, _, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if note.startswith("file: "):
            yield Path(note.removeprefix("file: ")), textwrap.dedent(text)
        elif language in ("python", "sh") and note != "not run":
            yield language, textwrap.dedent(text)


def run_shell(script):
    """Plain calls of our two commands stay in this process, which has imported spaCy already."""
    commands = [
        shlex.split(line, comments=True) for line in script.replace("\\\n", "").splitlines()
    ]
    if re.search(r"[|<>;&$*]", script) or any(c and c[0] not in MODULES for c in commands):
        subprocess.run(["bash", "-e", "-c", script], check=True)
        return
    for sys.argv in filter(None, commands):
        try:
            runpy.run_module(MODULES[sys.argv[0]], run_name="__main__")
        except SystemExit as stop:
            assert not stop.code, sys.argv


def run_page(page):
    namespace = {"__name__": "__main__"}
    sys.path.insert(0, os.getcwd())
    for kind, text in examples(page):
        if kind == "python":
            exec(compile(text, str(page), "exec"), namespace)
        elif kind == "sh":
            run_shell(text)
        else:
            kind.parent.mkdir(parents=True, exist_ok=True)
            kind.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    for folder in ("corpora", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, __file__, page],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr
    for note, _, _, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert note != "output" or textwrap.dedent(text) in done.stdout, done.stdout[-1000:]


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page).lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))

"""The report, opened from a file in real headless Chromium."""

import json
import os
import shutil
import subprocess
from itertools import count
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote

import pytest

from spacy_paradigms import learn
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table
from spacy_paradigms.report import write_report
from spacy_paradigms.table.notebook import notebook_html

SAMPLE = Path(__file__).parent / "data" / "dictionary.tsv"
MARKUP = "</script><img src=x onerror=document.title=1><!-- $style"
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Browser:
    """One tab, driven by the DevTools protocol over a pipe."""

    def __init__(self, process):
        self.process, self.ids, self.session, self.events = process, count(1), {}, []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        request = {"id": next(self.ids), "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != request["id"]:
            pass
        return message["result"]

    def receive(self):
        text = bytearray()
        while (byte := self.process.stdout.read(1)) not in (b"\0", b""):
            text += byte
        self.events.append(json.loads(text))
        return self.events[-1]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, page, fragment="", width=1280):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.call("Page.navigate", url=f"{page.as_uri()}?{next(self.ids)}#{fragment}")
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def press(self, key, code=0, text=""):
        self.call(
            "Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, text=text
        )

    def search(self, word):
        self.value("document.getElementById('search').blur()")
        self.press("/", text="/")
        self.call("Input.insertText", text=word)
        return self.texts("#results h3")

    def complaints(self):
        return self.seen("Runtime.exceptionThrown") + self.seen("Log.entryAdded")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", chromium, profile, *FLAGS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    persian = folder / "fa.tsv"
    persian.write_text("form\tstem\nکتاب\tکتاب\nکتابها\tکتاب\n", encoding="utf-8")
    for lang, source in {"el": SAMPLE, "tr": SAMPLE, "fa": persian}.items():
        options = ["--lang", lang, "--extractor", "stems", "--distance", "hamming", "--cut", "12"]
        assert main(["train", str(source), *options, "--output", str(folder / lang)]) == 0
    return {lang: folder / lang for lang in ("el", "tr", "fa")}


@pytest.fixture(scope="module")
def pages(models):
    for model in models.values():
        assert main(["report", str(model), "--output", f"{model}.html"]) == 0
    return {lang: model.with_suffix(".html") for lang, model in models.items()}


def test_overview_shows_the_table_and_loads_nothing(browser, pages, models):
    paradigms = load_table(models["el"]).paradigms
    browser.open(pages["el"])
    assert browser.texts("h1") == ["Greek paradigms"]
    assert browser.texts(".cards h3") == list(paradigms)
    assert sorted(browser.texts(".tree a")) == sorted(paradigms)
    assert {"-ος100%", "-οι80%"} <= set(browser.texts(".bar"))
    assert len(browser.seen("Network.requestWillBeSent")) == 1
    assert browser.complaints() == []


def test_the_policy_refuses_even_a_neighbouring_file(browser, pages):
    pages["el"].with_name("other.js").write_text("")
    browser.open(pages["el"])
    browser.value("""new Promise(onerror => document.body.append(
        Object.assign(document.createElement("script"), {src: "other.js", onerror, onload: onerror})
    ))""")
    assert "Content Security Policy" in str(browser.complaints())


def test_a_word_shows_its_inflection_table(browser, pages, models):
    browser.open(pages["el"], f"word={quote('λόγου')}")
    assert browser.texts(".form bdi") == ["λόγος", "λόγου", "λόγο", "λόγων", "λόγους", "λόγοι"]
    assert browser.texts(".form .note") == ["50", "40", "30", "20", "10", "predicted"]
    assert browser.texts(".form[aria-current] b") == ["", "ου"]
    assert browser.texts(".tree [aria-current]") == [load_table(models["el"]).paradigm_of("λόγος")]


@pytest.mark.parametrize(
    ("lang", "searches"),
    [
        ("el", {"ΛΌΓΟΣ": "λόγος", "ΛΟΓΟΥ": "λόγος", "λόγοι": "λόγος", " Walked ": "walk"}),
        ("el", {"STRASSEN": "Straße", normalize("NFD", "ŽENĚ"): "žena", "l'amis": "l’ami"}),
        ("el", {"wal\xadks": "walk", "ｗａｌｋ": "walk"}),
        ("tr", {"KIZLAR": "kız", "İPLER": "ip", "KIZ": "kız", "KİZ": "kiz"}),
        ("fa", {"كتابها": "کتاب", "کِتاب": "کتاب"}),
    ],
)
def test_search_finds_a_word_however_it_is_typed(browser, pages, lang, searches):
    browser.open(pages[lang])
    for typed, base_form in searches.items():
        assert browser.search(typed) == [base_form]


def test_an_unknown_word_offers_completions(browser, pages):
    browser.open(pages["el"], "word=wal")
    assert browser.texts("#results p") == ["wal is not in the table.", "walk"]
    for query in ("constructor", "%", "ha" * 5000):
        assert browser.search(query) == []
    assert browser.complaints() == []


def test_keyboard_leads_from_a_word_to_its_paradigm(browser, pages):
    browser.open(pages["el"])
    browser.search("νόμοι")
    browser.press("Tab", 9)
    browser.value("window.moved = new Promise(done => addEventListener('hashchange', done)); 0")
    browser.press("Enter", 13)
    browser.value("moved.then(() => 0)")
    assert {"λόγος", "νόμος", "τόπος"} <= set(browser.texts("#results .words a"))


def test_coverage_follows_the_arrow_keys(browser, pages, models):
    sizes = [len(paradigm.lexemes) for paradigm in load_table(models["el"]).paradigms.values()]
    browser.open(pages["el"])
    browser.value("document.querySelector('[role=slider]').focus()")
    for _ in sizes:
        browser.press("ArrowLeft", 37)
    assert browser.texts("b.lexemes") == [f"{sizes[0] / sum(sizes):.0%} of inflected lexemes"]


def test_words_stay_text(browser, pages):
    browser.open(pages["el"], "word=marks", width=320)
    assert browser.texts("#results h3") == [MARKUP]
    assert browser.value("document.documentElement.scrollWidth <= innerWidth")
    browser.search(MARKUP + "!")
    assert browser.texts("img") == browser.complaints() == []


def test_right_to_left(browser, pages):
    browser.open(pages["fa"], f"word={quote('کتاب')}")
    assert browser.value("getComputedStyle(document.querySelector('.form')).direction") == "rtl"


def test_a_table_without_paradigms(browser, tmp_path):
    write_report(learn({"alone": 1}), tmp_path / "report.html")
    browser.open(tmp_path / "report.html", "word=alone")
    assert browser.texts("#results h3") == ["alone"]
    assert browser.texts("#paradigms") == ["No word in this table shows inflection."]
    assert browser.complaints() == []


def test_notebook_display(models):
    table = load_table(models["el"])
    shown = notebook_html(table)
    assert shown == table._repr_html_()
    assert f"{len(table)} forms in 12 paradigms. The 10 largest" in shown
    assert "&lt;/script&gt;" in shown
    assert "<img" not in shown

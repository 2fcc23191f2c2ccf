"""The report, opened from a file in real headless Chromium."""

import json
import os
import shutil
import subprocess
from dataclasses import replace
from itertools import count
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote

import pytest

from spacy_paradigms import Table, learn
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import load_table
from spacy_paradigms.report import write_report
from spacy_paradigms.report.text import describe, queries
from spacy_paradigms.table.notebook import notebook_html

SAMPLE = Path(__file__).parent / "data" / "dictionary.tsv"
MARKUP = "</script><img src=x onerror=document.title=1><!-- $style"
ENDS = ("", "s", "ed")
EXTRA = "form stem lemma count\n" + "".join(
    f"{row}\n"
    for row in [
        *("παιδί παιδί παιδί 90", "παιδιά παιδι παιδί 80", "παιδι παιδι παιδι 2"),
        *("go  go 9", "went  go 8", "and  and 9"),
        *(
            f"{a}{b}k{end} {a}{b}k {a}{b}k 5"
            for a in "bcdfghjlm"
            for b in "aeiouyrln"
            for end in ENDS
        ),
        *("pok pok pok 4", "poks pok pok 4", "poked poked poked 7"),
    ]
)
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
        self.value("""new Promise(function wait(done) {
            document.getElementById("loading") ? setTimeout(wait, 5, done) : done()
        })""")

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

    def click(self, selector):
        self.value(f"(e => (e.focus(), e.click()))(document.querySelector({selector!r}))")

    def back(self):
        self.value("""new Promise(done => {
            addEventListener("popstate", () => done(), {once: true}); history.back()
        })""")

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
    persian, extra = folder / "fa.tsv", folder / "extra.tsv"
    persian.write_text(
        "form\tstem\nکتاب\tکتاب\nکتابها\tکتاب\nخانه\tخانه\nخانه\u200cها\tخانه\n", encoding="utf-8"
    )
    extra.write_text(EXTRA.replace(" ", "\t"), encoding="utf-8")
    for lang, sources in {"el": [SAMPLE], "tr": [SAMPLE], "fa": [persian], "xx": [extra]}.items():
        cut = "1" if lang == "xx" else "12"
        options = ["--lang", lang, "--extractor", "stems", "--distance", "hamming", "--cut", cut]
        assert main(["train", *map(str, sources), *options, "--output", str(folder / lang)]) == 0
    return {lang: folder / lang for lang in ("el", "tr", "fa", "xx")}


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
        ("el", {"walks,": "walk", "«λόγου».": "λόγος", "कमरे": "कमरा"}),
        ("fa", {"كتابها": "کتاب", "کِتاب": "کتاب", "خانهها": "خانه", "خانه ها": "خانه"}),
    ],
)
def test_search_finds_a_word_however_it_is_typed(browser, pages, lang, searches):
    browser.open(pages[lang])
    for typed, base_form in searches.items():
        assert set(browser.search(typed)) == {base_form}  # its paradigm may be named after it


def test_a_stray_spelling_hides_no_word(browser, pages):
    browser.open(pages["xx"])
    assert browser.search("ΠΑΙΔΙ") == ["παιδί", "παιδι"]
    assert browser.search("παιδι") == ["παιδι"]
    assert browser.texts("#results .words a") == ["παιδί"]


@pytest.mark.parametrize(
    "name", ["4th declension", "-ar & -er + 100%", MARKUP, "long " * 60 + "x"], ids=len
)
def test_a_paradigm_s_name_is_any_text(browser, models, tmp_path, name):
    columns = load_table(models["el"]).columns
    table = Table(replace(columns, labels=[name, *columns.labels[1:]]))
    write_report(table, page := tmp_path / "report.html")
    browser.open(page)
    browser.click(".cards h3 a")
    assert browser.texts("#results h3") == browser.texts(".tree [aria-current]") == [name]
    assert name in browser.search(name.upper())
    assert browser.texts("img") == browser.complaints() == []
    assert f"{name} is a paradigm of" in describe(table, *queries(table, name.upper()), {})


def test_a_label_is_found_without_its_accents(browser, pages, models):
    label = load_table(models["el"]).paradigm_of("λόγος")
    browser.open(pages["el"])
    assert label != (bare := normalize("NFD", label).replace("\u0301", "").upper())
    assert browser.search(bare) == [label]


@pytest.mark.parametrize(
    ("query", "answer", "links"),
    [
        ("wal", "wal is not in the table.", {"walk"}),
        ("wlaked", "wlaked is not in the table.", {"walked"}),
        ("δρομπς", "δρομπς is not in the table.", {"δρόμος"}),
        ("Haus-x", "Haus-x is not in the table.", {"Haus"}),
        ("walks, kicked", "Choose one word:", {"walks", "kicked"}),
        ("constructor", "constructor is not in the table.", set()),
        ("%", "Type any form of a word", None),
        (" ", "Type any form of a word", None),
        ("ha" * 5000, "That is too long.", set()),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_search_that_misses_gets_help(browser, pages, query, answer, links):
    browser.open(pages["el"])
    assert browser.search(query) == []
    assert browser.texts("#results p")[0].startswith(answer)
    assert len(browser.texts("#results")[0]) < 150
    assert links in (None, set(browser.texts("#results a")))
    assert browser.complaints() == []


def test_what_the_input_had_is_not_called_predicted(browser, pages):
    browser.open(pages["xx"], "word=poks")
    assert browser.texts(".form .note") == ["4", "4", "seen under poked"]


def test_only_a_word_that_inflects_is_irregular(browser, pages):
    browser.open(pages["xx"], "word=went")
    assert browser.texts("#results .heading .note") == ["irregular"]
    browser.search("and")
    assert browser.texts("#results .heading .note") == ["no paradigm"]


def test_features_give_a_grid(browser, tagged_model, tmp_path):
    write_report(table := load_table(tagged_model), page := tmp_path / "report.html")
    browser.open(page, "word=rosae")
    assert browser.texts("#results th") == ["SG", "PL", "NOM", "ACC", "GEN"]
    assert browser.texts(".entry") == ["rosa", "rosae", "rosam", "rosās", "rosae", "rosārum"]
    assert browser.texts(".entry[aria-current]") == ["rosae", "rosae"]
    assert browser.texts(".entry.predicted") == ["rosās"]
    browser.search(table.paradigm_of("servus"))
    assert len(browser.texts(".entry")) == 6


def test_the_page_explains_itself(browser, pages):
    browser.open(pages["el"])
    assert "Learned automatically" in browser.texts("header")[0]
    assert {"predicted", "∅", "1,234", "paradigm"} <= set(browser.texts("#legend dt"))
    browser.click("header a")
    assert browser.value("document.activeElement.id") == "legend"
    assert browser.value("""[...document.links].every(
        link => getComputedStyle(link).textDecorationLine == "underline")""")


def test_each_search_is_a_step_in_the_history(browser, pages):
    browser.open(pages["el"])
    browser.search("wa")
    browser.call("Input.insertText", text="lked")
    browser.value("document.getElementById('search').select()")
    browser.call("Input.insertText", text="jumps")
    browser.search("sang")
    for typed, found in [("jumps", ["jump"]), ("walked", ["walk"]), ("", [])]:
        browser.back()
        assert browser.value("document.getElementById('search').value") == typed
        assert browser.texts("#results h3") == found


def test_back_keeps_the_place_and_a_link_scrolls_to_its_view(browser, pages, models):
    label = load_table(models["xx"]).paradigm_of("bak")
    browser.open(pages["xx"], f"paradigm={quote(label)}", width=320)
    browser.click("#results button:not(.skip)")
    members = browser.texts("#results .words a")
    assert len(members) > 80
    browser.value("scrollTo(0, 500)")
    browser.click("#results .words a:nth-child(70)")
    assert (browser.texts("#results h3"), browser.value("scrollY")) == ([members[69]], 0)
    browser.back()
    assert (browser.texts("#results .words a"), browser.value("scrollY")) == (members, 500)
    assert browser.value("document.activeElement.textContent") == members[69]

    steps = browser.value("history.length")
    browser.click(".cards h3 a")
    assert browser.value("[scrollY, history.length]") == [0, steps]

    browser.click("#results .skip")
    browser.press("Tab", 9)
    assert not browser.value("document.activeElement.matches('#results div > .words > a')")


def test_related_paradigms_are_near_and_say_how_near(browser, tmp_path):
    classes = {"bak": "a e i o", "dul": "a e i u", "fim": "a ys yt yn"}
    rows = [
        f"{first}{stem}{end}\t{first}{stem}\n"
        for stem, ends in classes.items()
        for first in "pqrst"
        for end in ends.split()
    ]
    (tmp_path / "in.tsv").write_text("form\tstem\n" + "".join(rows))
    options = ["--lang", "xx", "--extractor", "stems", "--distance", "hamming", "--cut", "3"]
    assert main(["train", str(tmp_path / "in.tsv"), *options, "--output", str(tmp_path / "m")]) == 0
    write_report(table := load_table(tmp_path / "m"), tmp_path / "report.html")
    browser.open(tmp_path / "report.html", f"paradigm={table.paradigm_of('pbaka')}")
    assert browser.texts(".related .words > span") == [f"{table.paradigm_of('pdula')} 75%"]
    assert browser.texts("#results h4")[0].startswith("Each suffix")


def test_the_page_says_that_it_is_loading_before_its_words_arrive(browser, pages, tmp_path):
    whole = pages["el"].read_text(encoding="utf-8")
    (page := tmp_path / "cut.html").write_text(whole[: whole.index("<script")], encoding="utf-8")
    browser.events.clear()
    browser.call("Page.navigate", url=page.as_uri())
    while not browser.seen("Page.loadEventFired"):
        browser.receive()
    assert "Loading" in browser.value("document.body.innerText")


def test_examples_are_shown_only_on_request(browser, pages, models, tmp_path):
    text, page = tmp_path / "diary.txt", tmp_path / "report.html"
    text.write_text("Nothing here.\n😀 She Walked </script> & a < b home. He walks.\n", "utf-8")
    assert main(["report", str(models["el"]), "--output", str(page), "--examples", str(text)]) == 0
    browser.open(page, "word=walks")
    assert browser.texts("blockquote bdi") == ["He walks.", "😀 She Walked & a < b home."]
    assert browser.texts("blockquote mark") == ["walks", "Walked"]
    assert browser.texts("blockquote .note") == ["diary.txt:2", "diary.txt:2"]
    assert tmp_path.name not in page.read_text(encoding="utf-8")
    browser.open(pages["el"], "word=walks")
    assert browser.texts("blockquote") == []


def test_keyboard_leads_from_a_word_to_its_paradigm(browser, pages):
    browser.open(pages["el"])
    browser.search("νόμοι")
    browser.press("Tab", 9)
    browser.press("Enter", 13)
    assert {"λόγος", "νόμος", "τόπος"} <= set(browser.texts("#results .words a"))


def test_coverage_follows_the_keys(browser, pages, models):
    sizes = [len(paradigm.lexemes) for paradigm in load_table(models["el"]).paradigms.values()]
    browser.open(pages["el"])
    browser.value("document.querySelector('[role=slider]').focus()")
    for key, code, held in [
        ("End", 35, sizes),
        ("Home", 36, sizes[:1]),
        ("ArrowRight", 39, sizes[:2]),
    ]:
        browser.press(key, code)
        assert browser.texts("b.lexemes") == [f"{sum(held) / sum(sizes):.0%} of inflected lexemes"]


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

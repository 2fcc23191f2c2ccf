"""What users bring in normal work, from the input to the labelled token."""

import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from unicodedata import normalize

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paradigms import ParadigmsError
from spacy_paradigms.cli import main

CZECH = [stem + suffix for stem in ("žen", "ryb", "hlav", "stěn") for suffix in "ayěu"]


def trained(lang, words, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("paradigms", config=config).learn(" ".join(words))
    return nlp


def labels(tokens):
    return [(token._.base_form, token._.paradigm) for token in tokens]


def python(code, *args, **env):
    command = [sys.executable, "-c", code, *args]
    done = subprocess.run(command, env={**os.environ, **env}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def english(verbs):
    return trained("en", verbs)


@pytest.mark.parametrize(("learned", "asked"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_decomposed_text(learned, asked):
    nlp = trained("cs", [normalize(learned, word) for word in CZECH])
    text = normalize(asked, "ženě")
    doc = nlp(text)
    assert labels(doc) == labels(nlp("ženě")) == labels(nlp("ženy"))
    assert (doc.text, doc[0]._.stem, doc[0]._.suffix) == (text, "žen", "ě")


@pytest.mark.parametrize(
    ("lang", "word", "stop"),
    [
        ("cs", normalize("NFD", "ženě"), "."),
        ("hy", "տունը", "։"),
        ("gu", "ઘરો", "."),
        ("ml", "വീട്", "."),
        ("xx", "სახლები", "."),
    ],
)
def test_a_word_that_spacy_leaves_its_full_stop_on(lang, word, stop):
    nlp = trained(lang, [*CZECH[:2], word + stop, *CZECH[4:]])
    assert word in nlp.get_pipe("paradigms").table
    doc = nlp(f"{word} {word}{stop}")
    assert doc[1]._.analyses == doc[0]._.analyses != []


def test_abbreviations_are_not_words(english):
    doc = english("Mr. Prof. " + normalize("NFD", "Ž."))
    assert [token._.analyses for token in doc] == [[], [], []]


def test_turkish_capitals(english):
    nlp = trained("tr", ["kız", "kızlar", "ip", "ipler"])
    doc = nlp("KIZLAR İPLER")
    assert labels(doc) == labels(nlp("kızlar ipler"))
    assert [token._.base_form for token in doc] == ["kız", "ip"]
    assert "\u0307" not in str([token._.analyses for token in doc])
    assert labels(english("KICKS")) == labels(english("kicks"))


@pytest.mark.parametrize(
    ("lang", "stems", "suffixes"),
    [
        ("hi", ["कमर", "कपड़", "लड़क", "बच्च"], ["ा", "े", "ों"]),
        ("kn", ["ಮನೆ", "ಶಾಲೆ", "ಕಥೆ", "ಆನೆ"], ["", "ಗೆ", "ಗಳು"]),
    ],
)
def test_scripts_with_vowel_signs(lang, stems, suffixes):
    splits = [(stem, suffix) for stem in stems for suffix in suffixes]
    words = ["".join(split) for split in splits]
    nlp = trained(lang, words)
    assert nlp.get_pipe("paradigms").table.vocabulary().forms == sorted(words)
    doc = nlp(" ".join(words))
    assert [(token._.stem, token._.suffix) for token in doc] == splits
    assert all(token._.paradigm for token in doc)


def test_numbers_addresses_emoji_and_punctuation(english, verbs):
    others = ["3.14", "1990s", "–", "👍🏽", "https://example.org/walks", "anna@example.org"]
    nlp = trained("en", verbs + others)
    assert nlp.get_pipe("paradigms").to_bytes() == english.get_pipe("paradigms").to_bytes()
    doc = nlp(" ".join(others[:1] + others[2:]))
    assert labels(doc) == [(token.text, "") for token in doc]
    assert labels(nlp("1990s")) == [("1990s", "")]


def test_empty_and_blank_documents(english):
    docs = list(english.pipe(["", "walks", " \n", ""]))
    assert list(map(labels, docs)) == [[], labels(english("walks")), [(" \n", "")], []]
    with pytest.raises(ParadigmsError, match="no words"):
        spacy.blank("xx").add_pipe("paradigms").learn(["", " "])


def test_a_very_long_token(english, verbs):
    long = "ha" * 5000 + "s"
    start = time.process_time()
    doc = trained("en", [*verbs, long])(" ".join([*verbs, long]))
    assert time.process_time() - start < 5
    assert labels(doc) == [*labels(english(" ".join(verbs))), (long, "")]


def test_hand_edited_files(verbs, tmp_path, capsys):
    def train(name, text):
        (tmp_path / f"{name}.tsv").write_bytes(text.encode())
        paths = [str(tmp_path / f"{name}.tsv"), "--output", str(tmp_path / name)]
        return main(["train", *paths, "--lang", "xx"])

    lines = ["form\tstem\tsuffix", *(f"{verb}\t{verb[:4]}\t{verb[4:]}" for verb in verbs)]
    assert train("clean", "\n".join(lines)) == 0
    assert train("windows", "\ufeff" + "\r\n".join([*lines, "", ""])) == 0
    clean, windows = sorted(tmp_path.glob("*/paradigms/table.msgpack"))
    assert clean.read_bytes() == windows.read_bytes()

    capsys.readouterr()
    assert train("wrong", "\n".join([*lines[:2], "walked\twalk\ting"])) != 0
    (message,) = capsys.readouterr().err.splitlines()
    assert "wrong.tsv" in message and "line 3" in message and "stem + suffix" in message


def everything(doc):
    """The attributes, written so that their types show."""
    names = ("paradigm", "base_form", "prefix", "stem", "suffix", "analyses")
    return repr([[token._.get(name) for name in names] for token in doc])


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(english, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    texts = ["walks jumped", "zorbing 12", ""]
    docs = english.pipe(texts, n_process=2, batch_size=1)
    assert list(map(everything, docs)) == [everything(english(text)) for text in texts]


def test_pickled_pipelines_and_stored_docs(english, tmp_path):
    doc = english("walks jumped zorbing 12")
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (tmp_path / "docs.spacy").write_bytes(stored)
    (tmp_path / "nlp.pickle").write_bytes(pickle.dumps(english))
    assert everything(next(DocBin().from_bytes(stored).get_docs(english.vocab))) == everything(doc)
    assert everything(pickle.loads(pickle.dumps(doc))) == everything(doc)

    code = """if True:
        import pickle, sys, spacy
        nlp = pickle.load(open(sys.argv[1] + "/nlp.pickle", "rb"))
        (stored,) = spacy.tokens.DocBin().from_disk(sys.argv[1] + "/docs.spacy").get_docs(nlp.vocab)
        for doc in (stored, nlp(stored.text)):
            print([token._.analyses for token in doc])
    """
    assert python(code, tmp_path).stdout.splitlines() == [str([t._.analyses for t in doc])] * 2


def test_two_instances(verbs):
    english = trained("en", verbs)
    before = english("walks")
    czech = trained("cs", CZECH)
    assert labels(english("walks")) == labels(before) != labels(czech("walks"))

    second = english.add_pipe("paradigms", name="czech", config={"attribute_prefix": "cs_"})
    second.learn(CZECH)
    walks, zeny = english("walks ženy")
    assert labels([walks]) == labels(before)
    assert [(zeny._.cs_base_form, zeny._.cs_paradigm)] == labels(czech("ženy"))
    assert zeny._.paradigm != zeny._.cs_paradigm


def test_repeated_runs(english, verbs):
    code = """if True:
        import sys, spacy
        component = spacy.blank("en").add_pipe("paradigms")
        component.learn(sys.argv[1])
        print(component.to_bytes().hex())
        component.correct("talks", base_form="talks", paradigm=component.table.paradigm_of("walk"))
        print(component.to_bytes().hex())
    """
    (output,) = {python(code, " ".join(verbs), PYTHONHASHSEED=seed).stdout for seed in "123"}
    assert output.split()[0] == english.get_pipe("paradigms").to_bytes().hex()


def test_false_suffixes_and_corrections(verbs, tmp_path):
    nlp = trained("en", [*verbs, "thing", "bed"])
    assert [t._.base_form for t in nlp("thing bed talks talked")] == ["thing", "bed", *["talk"] * 2]
    nlp.get_pipe("paradigms").correct("talks", base_form="talks")
    assert [t._.base_form for t in nlp("talks talked")] == ["talks", "talk"]
    nlp.to_disk(tmp_path)
    code = "import sys, spacy; print(spacy.load(sys.argv[1])('talks')[0]._.base_form)"
    assert python(code, tmp_path).stdout == "talks\n"


def test_a_broken_plugin(verbs, tmp_path):
    (tmp_path / "broken_metric.py").write_text("raise ImportError('no libfoo')")
    info = tmp_path / "broken_metric-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken-metric\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[spacy_paradigms]\nbroken_metric = broken_metric\n")
    code = """if True:
        import sys, spacy
        nlp = spacy.blank("xx")
        nlp.add_pipe("paradigms").learn(sys.argv[1])
        print(nlp("walks")[0]._.base_form)
        try:
            nlp.add_pipe("paradigms", name="b", config={"distance": "foo"}).learn(sys.argv[1])
        except ValueError as error:
            print(error)
    """
    done = python(code, " ".join(verbs), PYTHONPATH=str(tmp_path))
    base_form, error = done.stdout.splitlines()
    assert base_form == "walk" and "broken_metric" in done.stderr
    assert "'foo'" in error and "broken_metric" in error

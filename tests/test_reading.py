import gzip
import random
import sys
from pathlib import Path
from unicodedata import normalize

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_paradigms import ParadigmsError, corpus
from spacy_paradigms.core import tally
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.corpus import tables
from spacy_paradigms.corpus.spreadsheets import tsv_line

CORPORA = Path(__file__).parents[1] / "corpora"
GOLD = "form\tstem\tsuffix\tcount\nwalk\twalk\t\t1200\nwalked\twalk\ted\t3\n"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("xx")


@pytest.fixture(scope="module")
def read(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")

    def read(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return corpus.read([folder / name], nlp, **options)

    return read


def counts(vocabulary):
    return dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))


def contents(vocabulary):
    return list(counts(vocabulary).items()), list(vocabulary.spellings.items()), vocabulary.given


def splits(vocabulary):
    return {said.form: said.form[said.start : said.end] for said in vocabulary.given}


@pytest.mark.parametrize(
    "content",
    [
        "walks 1200\nwalked 3\n",
        "   1200 walks\r\n      3 walked",
        "word\tcount\nwalks\t1,200\n\nwalked\t3.0\n",
        "# from my notes\nwalks;1.200\nwalked;3\n1990;4\n",
        "walks\t1200\n0,0\t7\nmp3\t5\nwalked\t3\n",
        '"walks",1.2E+03\n"walked",3\n',
        "walks 1\xa0000\nWalks 200\nwalked 3\n",
    ],
)
def test_a_list_with_counts(read, content):
    assert counts(read("list.txt", content)) == {"walked": 3, "walks": 1200}


def test_a_bare_list_has_unknown_counts_and_keeps_its_capitals(read):
    vocabulary = read("list.txt", "Haus\nwell-known\nice cream\nwalks\nwalked\nBerlin\n")
    assert counts(vocabulary) == dict.fromkeys(
        ["berlin", "haus", "walked", "walks", "well-known"], 0
    )
    assert vocabulary.spellings == {"berlin": "Berlin", "haus": "Haus"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "walks, walks 3.14 https://example.org/jumps\n\nwalked 👍🏽"),
        ("a.pt", "walks walks\rwalked\r"),
        ("a.txt.gz", gzip.compress(b"walks walks walked", mtime=0)),
        ("a.txt", gzip.compress(b"walks walks walked", mtime=0)),
        ("a.txt", "walks " + "ha" * 5000 + "s walks walked"),
        ("a.txt", "walks" + "!" * 50_000 + "\n" * 50_000 + "walks walked"),
        ("a.jsonl", '{"text": "walks\\nwalks \\ud83d", "id": "x"}\n\n{"text": "walked"}\n'),
        ("a.txt", '\ufeff{"text": "walks walks"}\r\n{"text": null}\r\n{"text": "walked"}'),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_running_text(read, name, content):
    assert counts(read(name, content)) == {"walked": 1, "walks": 2}


def test_decomposed_text_reads_as_composed(read):
    text = "Ta žena je tu. Dal to ženě. Ženy jdou."
    assert contents(read("a.txt", normalize("NFD", text))) == contents(read("a.txt", text))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "\ufeff" + GOLD.replace("\n", "\r\n") + "\r\n"),
        ("a.csv", GOLD.replace("\t", ";").replace("1200", "1.200")),
        ("a.csv", "sep=,\n" + GOLD.replace("\t", ", ").replace("1200", '"1,200"') + ",,,\n"),
        ("a.TSV", "My verbs\n\n" + GOLD.replace("form", " Form ") + GOLD.splitlines()[0]),
        ("a.txt", GOLD),
        ("a.tsv", GOLD + "Total\t\t\t1,203\n"),
        ("a.tsv", GOLD.replace("\t\t", "\tNA\t") + '"\t"\t\t1\n'),
        ("a.tsv", 'count\t"form"\tstem\tsuffix\n3\t"walked"\twalk\ted\n1200\twalk\twalk\n'),
        ("a.csv", 'form,stem,count,note\nwalk,walk,1200,"two\nlines"\nwalked,walk,3,\n'),
    ],
)
def test_a_table_as_people_save_it(read, name, content):
    assert contents(read(name, content)) == contents(read("clean.tsv", GOLD))


def test_what_a_table_states(read):
    vocabulary = read(
        "a.tsv",
        "form\tprefix\tstem\tsuffix\tlemma\tlexeme\tsource\tcount\n"
        "gemacht\tge\tmach\tt\tmachen\t7\tgiven\t2\n"
        "Straßen\t\tStraße\tn\tStraße\t\tcorrected\t1\n"
        "macht\t\tm\tacht\tmein\t9\tlearned\t5\n",
    )
    assert counts(vocabulary) == {"gemacht": 2, "macht": 5, "strassen": 1}
    assert splits(vocabulary) == {"gemacht": "mach", "strassen": "strasse"}
    stated = [(said.lemma, said.lexeme, said.corrected) for said in vocabulary.given]
    assert stated == [("machen", "7", False), ("Straße", "", True)]


def test_ignored_columns_say_nothing(read):
    vocabulary = read("a.tsv", GOLD.replace("1200", "many"), ignore=["stem", "count"])
    assert (counts(vocabulary), vocabulary.given) == ({"walk": 0, "walked": 0}, [])
    with pytest.raises(ParadigmsError, match="Cannot ignore 'lemmas'"):
        read("a.tsv", GOLD, ignore=["lemmas"])


def test_a_treebank_gives_words_and_lemmas(read):
    words = [("1-2", "Zum", "_"), ("1", "Zu", "zu"), ("2", "dem", "_"), ("3", "Hause", "Haus")]
    treebank = "".join("\t".join([*word, *"_" * 7]) + "\n" for word in words)
    vocabulary = read("a.conllu", treebank)
    assert counts(vocabulary) == {"dem": 1, "hause": 1, "zu": 1, "zum": 1}
    assert vocabulary.spellings == {"hause": "Hause"}
    assert {said.form: said.lemma for said in vocabulary.given} == {"hause": "Haus", "zu": "zu"}
    assert not read("a.conllu", treebank, ignore=["lemma"]).given


def test_tags_are_kept_and_alone_name_no_lexeme(read):
    vocabulary = read("a.tsv", "form\tpos\tfeatures\nwalks\tVERB\tPerson=3\n")
    assert [(said.pos, said.features) for said in vocabulary.given] == [("VERB", "Person=3")]
    assert vocabulary.live_statements() == []


def test_statements_that_differ_only_in_tags_are_one_analysis(read):
    vocabulary = read("a.csv", "form,lemma,pos,count\nwalks,walk,N,2\nwalks,walk,V,5\n")
    [(place, times)] = vocabulary.live_analyses().items()
    assert (vocabulary.given[place].pos, times) == ("V", 7)


def test_annotated_sentences_are_kept_in_one_order(read):
    one = "1\tWalks\twalk\tNOUN\t_\tNumber=Plur\t_\t_\t_\t_\n2\t!" + "\t_" * 8 + "\n\n"
    two, bare = one.replace("alk", "ade"), "1\tbare" + "\t_" * 8 + "\n\n"
    kept = read("a.conllu", one + bare + two).sentences
    assert kept == read("a.conllu", two + one).sentences
    assert kept[1] == (("Walks", "walk", "NOUN", "Number=Plur"), ("!", "", "", ""))
    assert not read("a.conllu", one, ignore=["lemma", "pos", "features"]).sentences


def test_lemmas_count_in_stored_docs_and_otherwise_on_request(read, nlp):
    doc = Doc(nlp.vocab, ["went", "home"], lemmas=["go", ""])
    assert [said.lemma for said in read("a.spacy", DocBin(docs=[doc]).to_bytes()).given] == ["go"]
    assert [said.lemma for said in corpus.read_docs(doc, nlp, True).given] == ["go"]
    assert not corpus.read_docs([doc], nlp, False).given


@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1252"])
def test_another_encoding_must_be_named(read, encoding):
    content = "die Häuser".encode(encoding)
    with pytest.raises(ParadigmsError, match=r"a\.txt, line 1: .*--encoding"):
        read("a.txt", content)
    assert read("a.txt", content, encoding=encoding).forms == ["die", "häuser"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", GOLD.replace("\ted", "\ting"), r"a\.tsv, line 3: .*stem \+ suffix"),
        ("a.tsv", "form\tstem\nžena\tz\n", "line 2: 'z'"),
        ("a.tsv", GOLD.replace("\t3", "\t0.5"), "line 3: the count '0.5'"),
        ("a.tsv", GOLD.replace("\t3", "\t-3"), "line 3: the count '-3'"),
        ("a.tsv", "form\tlemma\tLemma\n", "two columns are named 'lemma'"),
        ("a.csv", "form,count\nwalk,1,200\n", "line 2: found 3 cells"),
        ("a.csv", 'form,count\n"walk,1\nwalks,2\n', "line 2: a quote"),
        ("a.txt", "a\nb\nc\nd\ne\nand then the list turns into a story", "line 6: running text"),
        ("a.txt", b"one line\nand caf\xe9", "line 2: this is not UTF-8"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: this is not JSON"),
        ("a.jsonl", '{"body": "a"}', 'line 1: there is no string called "text"'),
        ("a.conllu", "# text = a\n1 a a\n", "line 2: expected CoNLL-U"),
        ("a.spacy", "walks", "not a readable .spacy file"),
        ("a.txt.gz", gzip.compress(b"walks " * 99, mtime=0)[:-9], "damaged gzip"),
        ("a.xlsx", "PK", "cannot read .xlsx"),
        ("a.txt", "", "Found no words"),
        ("a.txt", " \n3.14 – 1990s\n", "Found no words"),
        ("a.txt", "我们今天在学校里学习了很多新的汉字和词语。\n" * 3, "without spaces"),
    ],
)
def test_refusals_name_their_cause(read, name, content, message):
    with pytest.raises(ParadigmsError, match=message):
        read(name, content)


def test_a_folder_is_searched_and_each_file_read_once(nlp, tmp_path):
    for name in ("a.txt", "deep/b.txt", ".hidden/c.txt", "notes.pdf"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("walks walked")
    with pytest.warns(UserWarning, match=r"notes\.pdf"):
        vocabulary = corpus.read([tmp_path, tmp_path / "a.txt"], nlp)
    assert counts(vocabulary) == {"walked": 2, "walks": 2}


def test_the_order_of_files_and_rows_changes_nothing(nlp, tmp_path):
    header, *rows = (CORPORA / "en-splits.tsv").read_text().splitlines(keepends=True)
    random.Random(0).shuffle(rows)
    (tmp_path / "shuffled.tsv").write_text("".join([header, *rows]))
    others = [CORPORA / "en.txt", CORPORA / "en.conllu"]
    one = corpus.read([*others, CORPORA / "en-splits.tsv"], nlp)
    assert contents(one) == contents(corpus.read([tmp_path / "shuffled.tsv", *others[::-1]], nlp))


def test_too_many_forms_are_refused(read, monkeypatch):
    monkeypatch.setattr(tally, "MAX_FORMS", 2)
    with pytest.raises(ParadigmsError, match="more than 2 distinct words"):
        read("a.txt", "one two three")


@pytest.mark.parametrize("words", ["walks", {"walks": -1}, {"walks": 0.5}, {"walks": "3"}, [3]])
def test_bad_counts_from_python_are_refused(words):
    with pytest.raises(ParadigmsError):
        vocabulary_of(words)


def test_wordfreq_matches_normal_text_and_has_no_say_in_spelling(tmp_path):
    pytest.importorskip("wordfreq")
    (tmp_path / "a.txt").write_text("Ο λόγος για την Αθήνα.", encoding="utf-8")
    vocabulary = corpus.read([tmp_path / "a.txt"], spacy.blank("el"), wordfreq=True)
    assert counts(vocabulary)["λόγοσ"] > 10_000
    assert vocabulary.spellings == {"αθήνα": "Αθήνα"}


def test_wordfreq_offers_no_other_language_in_place_of_a_missing_one(nlp, monkeypatch):
    pytest.importorskip("wordfreq")
    with pytest.raises(ParadigmsError, match="no list for 'xx'"):
        corpus.read([], nlp, wordfreq=True)
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(ParadigmsError, match=r"spacy-paradigms\[wordfreq\]"):
        corpus.read([], nlp, wordfreq=True)


@given(st.lists(st.text("'\"=+-@a,", min_size=1), min_size=2, max_size=2))
def test_cells_are_no_formulas_and_come_back(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "cells.tsv"
    path.write_text("form\tlemma\n" + (line := tsv_line(cells)))
    assert not any(cell.removeprefix('"').startswith(tuple("=+-@")) for cell in line.split("\t"))
    assert [list(row.values()) for _, row in tables.rows(path)] == [cells]


@given(
    st.sampled_from(["a.txt", "a.tsv", "a.csv", "a.jsonl", "a.conllu", "a.spacy"]),
    st.sampled_from([b"", GOLD.encode(), b'{"text": "', b"\x1f\x8b"]),
    st.binary(max_size=20) | st.text('a1 \t\n,."').map(str.encode),
)
def test_any_bytes_give_words_or_our_own_error(read, name, start, rest):
    try:
        assert read(name, start + rest).forms
    except ParadigmsError as error:
        assert "\n" not in str(error)

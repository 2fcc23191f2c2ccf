"""Files as people have them: each is read right, or refused with its cause."""

import os
import warnings
from functools import cache

import pytest
import spacy

from spacy_paradigms import ParadigmsError, corpus
from spacy_paradigms.corpus import conllu, files, tasks, tokens
from spacy_paradigms.evaluation.gold import read_gold

blank = cache(spacy.blank)
COUNTS = {"the": 9000, "form": 900, "cats": 5}
LIST = "the\t9000\nform\t900\ncats\t5\n"
UNIMORPH = "form\tformed\tV;PST\nform\tforms\tV;PRS;3;SG\n\ngo\twent\tV;PST\n"
MANY = [a + b + "o" for a in "tkmps" for b in "aeiur"]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return corpus.read([tmp_path / name], blank("xx"), **options)

    return read


def counts(vocabulary):
    return dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))


def lemmas(statements):
    return {said.form: said.lemma for said in statements}


def treebank(*words):
    return "".join(
        "\t".join([*(cells := w.split()), *"_" * (10 - len(cells))]) + "\n" for w in words
    )


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.csv", "a"])
@pytest.mark.parametrize(
    "content",
    [
        LIST,
        LIST.replace("\t", ","),
        LIST.replace("\t", " "),
        LIST.replace("\t", ": "),
        "form,900\nthe,9000\ncats,5",
        "word,count\n" + LIST.replace("\t", ","),
        "My words\nform\tfrequency\n" + LIST,
        "Words, by frequency\n\nWort;Anzahl\n" + LIST.replace("\t", ";"),
        "Frequencies\n" + LIST,
        "word count\n" + LIST.replace("\t", " "),
        "the\t9000\t0.9\nform\t900\t0.09\ncats\t5\t0.0005\n",
        "1\tthe\t9000\n2\tform\t900\n3\tcats\t5\n",
        "1. the 9,000\n2. form 900\n3. cats 5\n",
        "the (9000)\nform (900)\ncats (5)\n",
        '"the"\t"9000"\n"form"\t"900"\n"cats"\t"5"\n',
        "the" + " " * 20 + "9 000\nform" + " " * 20 + "900\ncats" + " " * 20 + "5\n",
        "the 9000\nice cream 7\nform 900\ncats 5",
        LIST + "Total\t9905\n",
        LIST.replace("\t", " ") + "total 12000\n",
        LIST + "Summe\t9905\n",
        LIST.encode("utf-16"),
    ],
)
def test_a_list_gives_its_counts_under_any_name(read, name, content):
    assert counts(read(name, content)) == COUNTS


@pytest.mark.parametrize(
    "content",
    [
        "1 the\n2 walks\n3 cats",
        "rank,word\n1,the\n2,walks\n3,cats",
        "the 120.000\nwalks 4.500\ncats 0.125",
        "the\t0,05\nwalks\t0,004\ncats\t1e-7\nTotal\t0,054",
        "word,frequency\nthe,5.1%\nwalks,5%\ncats,0.2%",
    ],
)
def test_ranks_and_shares_keep_the_order_of_frequency(read, content):
    found = counts(read("a.txt", content))
    assert len(found) == 3 and found["the"] > found["walks"] > found["cats"] > 3


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        ("the DET 5000\nwalks VERB 12", "form,pos,count", {"the": 5000, "walks": 12}),
        ("the\t5000\t70\nwalks\t12\t3", "form,-,count", {"the": 70, "walks": 3}),
        ("go\twent\nform\tformed", "lemma,form", {"went": 0, "formed": 0}),
        ("go,went\nbe,was\nsee,saw", "lemma,form", {"went": 0, "was": 0, "saw": 0}),
        ("Lemma\tWort\ngo\twent", "lemma,form", {"went": 0}),
        ("7\teng\tI sat, I did.\n9\teng\tI sat.", "-,-,text", {"i": 3, "sat": 2, "did": 1}),
        ("".join(f"{w} {w}s\n" for w in MANY), "lemma,form", {w + "s": 0 for w in MANY}),
        ("".join(f"{w} {w}\n" for w in MANY), "text", dict.fromkeys(MANY, 2)),
        ("".join(f"{w} {n}\n" for n, w in enumerate(MANY)), "form,-", dict.fromkeys(MANY, 0)),
    ],
)
def test_columns_in_doubt_must_be_named(read, content, columns, expected):
    with pytest.raises(ParadigmsError, match=r"a\.txt: cannot tell .*--columns"):
        read("a.txt", content)
    assert counts(read("a.txt", content, columns=columns)) == expected


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("go/120 -> goes,went", "", "lemma -> forms"),
        ("go\tgoes,went\nbe\twas", "lemma,form", "line 1: .*one form"),
        (LIST, "lemma,form", "fits no input"),
        (LIST, "form,cuont", "cannot take 'form,cuont'"),
    ],
)
def test_what_no_columns_can_read_is_refused(read, content, columns, cause):
    with pytest.raises(ParadigmsError, match=cause):
        read("a.txt", content, columns=columns)


@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "eng"])
def test_unimorph_needs_no_option_to_train_or_to_evaluate(read, name, tmp_path):
    given = read(name, UNIMORPH).given
    assert lemmas(given) == {"formed": "form", "forms": "form", "went": "go"}
    assert [said.features for said in given] == ["V;PST", "V;PRS;3;SG", "V;PST"]
    assert lemmas(read_gold(tmp_path / name, "en").statements) == lemmas(given)


def test_unimorph_may_be_mostly_phrases(read):
    phrases = "sich irren\tirrt sich\t3;SG;V\nsich irren\tirrte sich\t3;PST;V\n"
    assert lemmas(read("a.txt", phrases + "irren\tirrt\t3;SG;V").given) == {"irrt": "irren"}


def test_each_input_is_accounted_for(read):
    said = []
    read("a.csv", "word,count,gloss\ncats,5,pets\nice cream,2,\n", report=said.append)
    read("a.conllu", treebank("1 went go VERB"), report=said.append, ignore=["pos"])
    read("b.csv", ",form,lemma\n0,went,go\n", report=said.append)  # as pandas saves it
    numbers = f"form,lemma\n1990s,1990\nmp3,mp3\n{'a' * 101},a\n"
    assert read("c.csv", numbers, report=said.append).forms == ["1990s"]
    assert [line.partition(": ")[2] for line in said] == [
        "1 form with counts; column 'gloss' not read; 1 row left out, such as 'ice cream'",
        "1 token with lemmas",
        "1 form with lemmas",
        f"1 form with lemmas; 2 rows left out, such as {'a' * 30!r}",
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("She\nwalked.\nShe\nsat", "she walked she sat"),
        ("walk-\ning in the gar- \r\ndens", "walking in the gardens"),
        ("so well it is known: well-\nknown", "so well it is known well known"),
        ("<i>She walked home.</i>\n-Hello there. -Hi!", "she walked home hello there hi"),
        ('{\\an8}<font color="red">-Caf&eacute;</font> if a < b or c > d', "café if a b or c d"),
        (
            "1\n00:00:01,000 --> 00:00:02,000\nGo on\n\n2\n00:00:03,000 --> 00:00:04,000\nNo",
            "go on no",
        ),
        ("12\tShe sat down.\n15\tHe did too.", "she sat down he did too"),
        ("Hello, world\nGood, bye\nOh, no", "hello world good bye oh no"),
        ("I have 3 cats", "i have cats"),
        ("walks " + "_" * 50_000 + " walked on", "walks walked on"),
    ],
    ids=lambda value: value[:20],
)
def test_running_text_gives_every_word_and_no_other(read, content, words):
    assert counts(read("a.txt", content)) == {w: words.split().count(w) for w in words.split()}


def test_a_token_a_line_keeps_capitals(read):
    assert read("a.txt", "Das\nHaus\n.\nDas\nist\nes\n.\n").spellings == {"haus": "Haus"}


@pytest.mark.parametrize("workers", [1, 2])
def test_no_block_or_task_ends_inside_a_word(read, monkeypatch, workers):
    monkeypatch.setattr(files, "BLOCK", 64)
    monkeypatch.setattr(tasks, "SMALLEST_TASK", 100)
    found = counts(read("a.txt", "we go walk-\ning in the gar-\ndens now\n" * 51, workers=workers))
    assert found == dict.fromkeys(["we", "go", "walking", "in", "the", "gardens", "now"], 51)


def test_conllu_plus_names_its_columns(read):
    plus = "# global.columns = ID FORM UPOS LEMMA\n1\twent\tVERB\tgo\n"
    [said] = read("a.txt", plus).given
    assert (said.form, said.lemma, said.pos) == ("went", "go", "VERB")


@pytest.mark.parametrize(
    ("form", "marked", "lemma"),
    [
        ("yliopistossa", "yli#opisto", "yliopisto"),
        ("linja-autossa", "linja#auto", "linja-auto"),
        ("mondta", "el+mond", "elmond"),
        ("voorkwam", "voor_komen", "voorkomen"),
        ("itd", "i_tak_dalej", "i tak dalej"),
        ("ندانسته", "دانست#دان", "دانست"),
        ("C#", "C#", "C#"),
        ("+", "+", "+"),
        ("a+b", "a+b", "a+b"),
    ],
)
def test_marks_are_taken_out_of_lemmas(form, marked, lemma):
    assert conllu.plain_lemma(form, marked) == lemma


def test_a_multiword_token_has_its_content_words_lemma(read, tmp_path):
    words = [
        "1-2 darle",
        "1 dar dar VERB",
        "2 le él PRON",
        "3-4 בבית",
        "3 ב ב ADP",
        "4 בית ב#ית NOUN",
    ]
    vocabulary = read("a.conllu", treebank(*words))
    surface = {"darle": "dar", "בבית": "בית"}
    assert lemmas(vocabulary.given) == surface | {"dar": "dar", "le": "él", "ב": "ב", "בית": "בית"}
    words, tokens = ([token.text for token in its] for its in vocabulary.sentences)
    assert (words, tokens) == (["dar", "le", "ב", "בית"], list(surface))
    assert lemmas(read_gold(tmp_path / "a.conllu", "xx").statements) == surface


@pytest.mark.parametrize(("encoding", "culprit"), [(None, "old"), ("cp1252", "new")])
def test_no_encoding_garbles_part_of_a_folder(tmp_path, encoding, culprit):
    (tmp_path / "new.txt").write_text("Hän käveli", encoding="utf-8")
    (tmp_path / "old.txt").write_text("Hän käveli", encoding="cp1252")
    with pytest.raises(ParadigmsError, match=rf"{culprit}\.txt, line 1: .*UTF-8"):
        corpus.read(tmp_path, blank("xx"), encoding=encoding)


def test_a_folder_as_people_keep_it(tmp_path, monkeypatch):
    texts, elsewhere = tmp_path / "texts", tmp_path / "elsewhere"
    for folder in (texts, elsewhere, texts / "closed"):
        folder.mkdir()
        (folder / "a.txt").write_text("she walks")
    (texts / "metadata.csv").write_text("file,author,year\na.txt,Austen,1813\n")
    (texts / "linked").symlink_to(elsewhere)
    (elsewhere / "loop").symlink_to(texts)

    def scandir(path, real=os.scandir):  # permissions would not stop root
        if str(path).endswith("closed"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert counts(corpus.read(texts, blank("xx"))) == {"she": 2, "walks": 2}
    closed, metadata = (str(warning.message) for warning in caught)
    assert "closed: cannot be opened" in closed and "metadata.csv" in metadata


def test_a_line_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 2 * files.BLOCK)
    with pytest.raises(ParadigmsError, match="line 2: the line is longer than the limit"):
        read("a.jsonl", '{"text": "a"}\n{"text": "' + "a " * 2 * files.BLOCK + '"}')


@pytest.mark.parametrize("run", ["!" * 32_000, "_" * 32_000, "_!" * 16_000], ids=lambda s: s[:2])
def test_a_long_run_of_punctuation_is_one_token(run):
    doc = tokens.make_doc(blank("xx"), text := f"walks{run}  walked, {run} ")
    assert doc.text == text
    assert [token.text for token in doc] == ["walks", run, " ", "walked", ",", run]

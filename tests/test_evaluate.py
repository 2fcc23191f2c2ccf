import gzip
import json

import pytest
import spacy
from pytest import approx
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_paradigms
from spacy_paradigms import Lexemes, ParadigmsError, add_plugin, hookimpl, remove_plugin
from spacy_paradigms.cli import main

# The lemma of "went" is given. The rest is grouped by its first three letters, which is right but
# for "card" and "cards". The first form of each lexeme is its most frequent.
TRAINING = """form,count,lemma
walk,9,\nwalks,5,\nwalked,3,\njump,9,\njumps,5,\njumped,3,
cat,9,\ncats,5,\ncar,9,\ncars,5,\ncard,3,\ncards,2,\nwent,9,go
"""

TABLE = """form\tstem\tsuffix\tlemma\tclass
walk\twalk\t\twalk\tverb
walked\twalk\ted\twalk\tverb
jumps\tjump\ts\tjump\tverb
cats\tcat\ts\tcat\tnoun
cars\tcar\ts\tcar\tnoun
cards\tcard\ts\tcard\tnoun
"""

TOKENS = [
    ("walks", "walk", "VERB"),
    ("walks", "walk", "VERB"),
    ("cars", "Car", "PROPN"),  # case counts
    ("cards", "card", "NOUN"),
    ("went", "go", "VERB"),
    ("cat", "_", "NOUN"),  # no lemma
    (".", ".", "PUNCT"),  # no word
]
TREEBANK = "".join(
    f"{number}\t{word}\t{lemma}\t{pos}" + "\t_" * 6 + "\n"
    for number, (word, lemma, pos) in enumerate(TOKENS, 1)
)
GROUPS = "walk\nwalks\n\ncar\ncars\n\ncard\ncards\n"


class ThreeLetters:
    @hookimpl
    def paradigms_register_extractors(self, register):
        def extract(vocabulary, splits):
            heads = [form[:3] for form in vocabulary.forms]
            return Lexemes.of(range(len(heads)), [heads.index(head) for head in heads])

        register("three_letters", extract)


def train(folder, rows, *options):
    (folder / "words.csv").write_text(rows)
    model = str(folder / "model")
    assert main(["train", str(folder / "words.csv"), "--lang=xx", "--output", model, *options]) == 0
    return model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    add_plugin(ThreeLetters)
    try:
        folder = tmp_path_factory.mktemp("evaluate")
        return train(folder, TRAINING, "--extractor=three_letters", "--cut=100")
    finally:
        remove_plugin(ThreeLetters)


@pytest.fixture
def evaluate(model, tmp_path, capsys):
    def run(name, content, *options, model=model):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        capsys.readouterr()
        status = main(["evaluate", model, str(tmp_path / name), *options])
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in options else out

    return run


def test_a_table_gives_every_score(evaluate):
    result = evaluate("gold.tsv", TABLE, "--json")
    assert result["given"] == {}
    assert result["learned"] == approx(
        {
            "split_acc": 5 / 6,
            "lexeme_p": 5 / 6,  # "cars" and "cards" get a half each
            "lexeme_r": 1,
            "lexeme_f": 10 / 11,
            "best_match_f1": 5 / 6,
            "jaccard": 2 / 4,  # "cat" is apart from "car" and "card"
            "rand": 8 / 10,
            "class_f": 22 / 26,  # all precise, and recall is (1 + 1 + 1/3 + 2/3 + 2/3) / 5
            "base_form_acc": 5 / 6,
        }
    )
    assert result["errors"]["split"] == [{"word": "cards", "found": "car-ds", "expected": "card-s"}]
    assert result["errors"]["lexeme"][0]["found"] == "cards cars"
    assert [(e["word"], e["expected"]) for e in result["errors"]["paradigm"]] == [("cats", "noun")]


@pytest.mark.parametrize(
    ("gold", "kinds"),
    [
        ("form,suffix\ncats,s\n", {"split", "lexeme"}),
        ("form,lexeme\ncats,1\n", {"lexeme"}),
        ("form,lemma\ncats,cat\n", {"lexeme", "base_form"}),
        ("form,paradigm\ncats,1\n", {"paradigm"}),
        ("form,lemma,class\ncats,cat,NA\n", {"lexeme", "base_form"}),
        ("form,lexeme,source\ncats,1,learned\n", {"lexeme"}),
    ],
)
def test_only_the_scores_that_the_gold_allows(evaluate, gold, kinds):
    assert set(evaluate("gold.csv", gold, "--json")["counts"]) == kinds


def test_an_inflected_number_that_the_table_lacks_is_its_own_base_form(evaluate):
    result = evaluate("gold.csv", "form,lemma\ncats,cat\n22ο,22ος\n", "--json")
    assert result["learned"]["base_form_acc"] == 1 / 2
    assert result["errors"]["base_form"] == [{"word": "22ο", "found": "22ο", "expected": "22ος"}]


def test_any_of_a_forms_rows_is_right_and_case_is_not_counted_in_a_table(evaluate):
    result = evaluate("gold.csv", "form,stem,lemma\ncards,card,card\ncards,car,Car\n", "--json")
    assert result["learned"]["split_acc"] == result["learned"]["base_form_acc"] == 1
    assert result["counts"]["base_form"] == {"unit": "forms", "learned": 1, "given": 0}


def test_a_treebank_is_scored_by_token_with_given_answers_apart(evaluate):
    result = evaluate("gold.conllu", TREEBANK, "--json")
    assert result["counts"]["base_form"] == {"unit": "tokens", "learned": 4, "given": 1}
    assert result["learned"]["base_form_acc"] == 2 / 4
    assert result["learned"]["lexeme_p"] == approx(2 / 3)
    assert result["given"]["base_form_acc"] == 1


def test_a_tagged_treebank_shows_whether_paradigms_make_sense(evaluate):
    more = [("car", "car", "NOUN"), ("walk", "walk", "VERB"), ("jumps", "jumps", "ADP")]
    more += [("of", "of", "ADP")] * 3
    lines = (
        f"{n}\t{w}\t{lemma}\t{pos}" + "\t_" * 6 + "\n" for n, (w, lemma, pos) in enumerate(more, 8)
    )
    result = evaluate("gold.conllu", TREEBANK + "".join(lines), "--json")
    assert result["learned"]["wrong_joins"] == 1 / 10  # "cards" gets the base form "car"
    assert result["given"]["wrong_joins"] == 0
    assert result["learned"]["false_paradigms"] == 1 / 4
    assert result["learned"]["coherence"] == 0  # no paradigm has five lexemes


def test_full_tables_score_the_predicted_forms(evaluate, tmp_path):
    stems, ends = ("walk", "jump", "talk", "kick", "lock", "sing"), ("", "s", "ed", "ing")
    seen = [f"{stem}{end},{stem}" for stem in stems for end in ends]
    seen = [row for row in seen if row not in ("locked,lock", "singed,sing")]
    model = train(tmp_path, "\n".join(["form,stem", *seen]), "--extractor=stems", "--cut=1")
    gold = "\n".join(["form,lemma", *seen, "locked,lock", "sang,sing", "sung,sing"])
    result = evaluate("gold.csv", gold, "--json", model=model)
    assert [result["learned"][f"completion_{x}"] for x in "prf"] == approx([1 / 2, 1 / 3, 2 / 5])
    assert result["errors"]["completion"] == [
        {"word": "sing", "found": "singed", "expected": "sang sung"}
    ]


def test_the_function_gives_the_commands_scores(evaluate, model, tmp_path):
    printed = evaluate("gold.conllu", TREEBANK, "--json", "--pos=NOUN,VERB")
    table = spacy.load(model).get_pipe("paradigms").table
    for pos in ("noun,verb", ["NOUN", "VERB"]):
        assert spacy_paradigms.evaluate(table, tmp_path / "gold.conllu", pos=pos) == printed
    with pytest.raises(ParadigmsError, match="Expected a Table, not str"):
        spacy_paradigms.evaluate(model, tmp_path / "gold.conllu")


def test_parts_of_speech(evaluate):
    result = evaluate("gold.conllu", TREEBANK, "--json", "--pos", "noun,VERB")
    assert result["learned"]["base_form_acc"] == approx(2 / 3)
    assert result["learned"]["lexeme_f"] == 1


def test_what_was_given_is_told_by_kind_of_answer(evaluate, tmp_path):
    rows = "".join(",".join(row.split("\t")[:3]) + "\n" for row in TABLE.splitlines())
    result = evaluate("gold.tsv", TABLE, "--json", model=train(tmp_path, rows, "--extractor=stems"))
    assert set(result["learned"]) == {"jaccard", "rand", "class_f", "base_form_acc"}
    assert result["given"]["split_acc"] == result["given"]["lexeme_f"] == 1


def test_a_corrected_paradigm_is_given_for_that_lexeme_alone(evaluate, model, tmp_path):
    nlp = spacy.load(model)
    component = nlp.get_pipe("paradigms")
    add_plugin(ThreeLetters)
    try:
        component.correct("cats", paradigm=component.table.paradigm_of("walk"))
    finally:
        remove_plugin(ThreeLetters)
    nlp.to_disk(tmp_path / "corrected")
    result = evaluate("gold.tsv", TABLE, "--json", model=str(tmp_path / "corrected"))
    assert result["counts"]["paradigm"] == {"unit": "lexemes", "learned": 4, "given": 1}


def test_capitals_do_not_hide_a_given_answer(evaluate, tmp_path):
    model = train(tmp_path, "form,lemma\nλόγου,λόγος\n", "--extractor=stems")
    result = evaluate("gold.csv", "form,lemma\nΛΟΓΟΥ,λόγος\n", "--json", model=model)
    assert result["learned"] == {}


def test_unseen_words_are_grouped_by_their_guessed_base_form(evaluate):
    result = evaluate("gold.txt", "bump\nbumps\n\nфу\n\nбу\n", "--json")
    assert result["learned"]["lexeme_f"] == 1


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (GROUPS, ()),
        (gzip.compress(GROUPS.encode()), ()),
        ("\ufeff\n" + GROUPS.title().replace("\n\n", "\n \n\n").replace("\n", " \r\n"), ()),
        (GROUPS.encode("utf-16"), ("--encoding", "utf-16")),
    ],
    ids=["plain", "gzip", "untidy", "utf-16"],
)
def test_shared_task_gold(evaluate, content, options):
    result = evaluate("English.gold", content, "--json", *options)
    expected = {"lexeme_p": 4 / 6, "lexeme_r": 1, "lexeme_f": 0.8, "best_match_f1": 4 / 6}
    assert result["learned"] == approx(expected)


def test_the_summary(evaluate):
    text = evaluate("gold.conllu", TREEBANK, "--errors", "1")
    assert "Base-form accuracy 50.0% of 4 tokens 100.0% of 1 tokens" in " ".join(text.split())
    assert text.endswith("Worst base-form errors\n  cards: found car, expected card\n")


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("gold.txt", "", (), "nothing to score"),
        ("gold.txt", "walk\nwalks\ncat\n", (), "empty line"),
        ("gold.txt", "walk\n\nThe cat walks to the car.\n", (), "line 3"),
        ("gold.txt", "walks walk\n\ncats cat\n", (), "nothing to score"),
        ("gold.csv", "form,count\nwalk,1\n", (), "lemma"),
        ("gold.csv", "form,stem,suffix\ncats,cat,s\nwalks,walk,ed\n", (), "line 3"),
        ("gold.csv", "form,lemma\ncats,cat\n", ("--pos", "NOUN"), "not a treebank"),
        ("gold.conllu", TREEBANK, ("--pos", "ADJ"), "tagged ADJ"),
        ("gold.conllu", TREEBANK + "8\tcut", (), "line 8"),
    ],
)
def test_bad_gold_is_refused_in_one_line(evaluate, name, content, options, cause):
    [message] = evaluate(name, content, *options).splitlines()
    assert name in message
    assert cause in message


def test_the_component_and_the_command_agree(evaluate, model):
    nlp = spacy.load(model)
    words, lemmas, _ = map(list, zip(*TOKENS, strict=True))
    reference = Doc(nlp.vocab, words, lemmas=lemmas)
    scores = nlp.evaluate([Example(Doc(nlp.vocab, words), reference)])
    result = evaluate("gold.spacy", DocBin(docs=[reference]).to_bytes(), "--json")
    assert (
        result["learned"].items() < evaluate("gold.conllu", TREEBANK, "--json")["learned"].items()
    )
    assert {name: scores[name] for name in result["learned"]} == result["learned"]
    assert {name: scores[f"given_{name}"] for name in result["given"]} == result["given"]


def test_the_component_scores_nothing_without_lemmas(model):
    nlp = spacy.load(model)
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc("cats"), {})])
    assert scores["lexeme_f"] is scores["base_form_acc"] is None

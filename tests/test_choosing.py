"""Each token gets the analysis that fits it: by its capital, its tag and its neighbours."""

import pickle
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_paradigms import Table, learning
from spacy_paradigms.cli import main
from spacy_paradigms.table.choosing import chooser

STEMS = ["".join(letters) for letters in product("bdfgklmp", "aou", "lmrt")]
SEEN, UNSEEN = STEMS[::2], STEMS[1::2]
NOUN, VERB = ("NOUN", "Number=Plur"), ("VERB", "Person=3")
STOP = ".", ".", "PUNCT", ""


def sentences():
    """`-es` makes the plural of a noun in `-a`, and a form of a verb in `-ir`."""
    for place, stem in enumerate(SEEN * 3):
        noun = [("las", "la", "DET", "Number=Plur"), (stem + "es", stem + "a", *NOUN)]
        verb = [("el", "el", "PRON", ""), (stem + "es", stem + "ir", *VERB)]
        number = [(str(7001 + place), str(7001 + place), "NUM", "")]
        yield [*noun, ("si", "si", "ADV", ""), *number, STOP]
        yield [("si", "si", "ADV", ""), *verb, STOP]


def reference(vocab, sentence, tags=True):
    words, lemmas, pos, morphs = map(list, zip(*sentence, strict=True))
    return Doc(vocab, words, lemmas=lemmas, **({"pos": pos, "morphs": morphs} if tags else {}))


def pipeline(table, **config):
    nlp = spacy.blank("xx")
    nlp.add_pipe("paradigms", config=config).table = table
    return nlp


def learned(text, tags=True):
    nlp = spacy.blank("xx")
    component = nlp.add_pipe("paradigms")
    component.learn([reference(nlp.vocab, its, tags) for its in text], use_lemmas=True)
    return component.table


@pytest.fixture(scope="module")
def table():
    return Table.from_bytes(learned(sentences()).to_bytes())


@pytest.fixture
def nlp(table):
    return pipeline(table)


def chosen(token):
    return token._.base_form, token._.analyses[0].pos, token._.features


@pytest.mark.parametrize("stem", [SEEN[5], *UNSEEN[5:8]])
def test_the_neighbours_choose(nlp, stem):
    doc = nlp(f"las {stem}es si el {stem}es .")
    assert [chosen(doc[1]), chosen(doc[4])] == [(stem + "a", *NOUN), (stem + "ir", *VERB)]
    assert doc._.base_forms == [token._.base_form for token in doc]
    assert doc._.paradigms == [token._.paradigm for token in doc]
    for token in doc[1], doc[4]:
        assert token._.prefix + token._.stem + token._.suffix == token.text


def test_the_choice_decides_the_lexeme_and_its_paradigm(nlp, table):
    doc = nlp(f"las {SEEN[5]}es si el {SEEN[5]}es .")
    for token in doc[1], doc[4]:
        lexeme = table.lexeme(token._.analyses[0].lexeme)
        assert (lexeme.base_form, lexeme.paradigm) == (token._.base_form, token._.paradigm)
        assert len(token._.analyses) == 2


def test_lemmas_alone_teach_to_choose():
    doc = pipeline(learned(sentences(), tags=False))(f"las {UNSEEN[5]}es si el {UNSEEN[5]}es .")
    assert doc._.base_forms[1::3] == [UNSEEN[5] + "a", UNSEEN[5] + "ir"]
    assert doc[1]._.features == ""


def test_an_earlier_components_tag_outweighs_the_neighbours(nlp):
    words = ["las", SEEN[5] + "es"]
    for known in {"pos": ["", "VERB"]}, {"morphs": ["", "Person=3"]}:
        assert chosen(nlp(Doc(nlp.vocab, words, **known))[1]) == (SEEN[5] + "ir", *VERB)


def test_batches_and_blocks_change_no_label(table, monkeypatch):
    dice = random.Random(0)
    words = ["las", "el", "si", ".", "El", *(stem + "es" for stem in STEMS[:9])]
    texts = [" ".join(dice.choices(words, k=dice.randrange(12))) for _ in range(40)]
    alone = [[token._.analyses for token in doc] for doc in map(pipeline(table), texts)]
    monkeypatch.setattr(chooser, "_BLOCK", 5)
    assert [[token._.analyses for token in doc] for doc in pipeline(table).pipe(texts)] == alone


def test_a_correction_outweighs_the_neighbours_and_the_chooser_stays(nlp):
    component, word = nlp.get_pipe("paradigms"), SEEN[5] + "es"
    component.correct(word, base_form="other")
    for _ in range(2):
        doc = nlp(f"las {word} si el {UNSEEN[5]}es si las {UNSEEN[5]}es")
        assert doc._.base_forms[1::3] == ["other", UNSEEN[5] + "ir", UNSEEN[5] + "a"]
        component.relearn()


def test_equal_sentences_give_equal_bytes_and_no_number_is_saved(table):
    assert learned(reversed(list(sentences()))).to_bytes() == table.to_bytes()
    assert b"7001" not in table.to_bytes()


@pytest.mark.parametrize("text", ["", "\0 \ud7ff", "ha" * 5000 + "es", "a@b.org www.x.y 👍🏽 3.14"])
def test_what_is_no_word_keeps_its_text(nlp, text):
    doc = nlp(text)
    assert doc._.base_forms == [token.text for token in doc]
    assert not any(token._.analyses for token in doc)


def test_what_is_said_of_one_number_or_address_is_not_said_of_another():
    said = [("2", "two", "NUM", ""), ("1,5", "1.5", "NUM", ""), ("ann@x.org", "ann", "X", "")]
    table = learned([[*said, ("si", "si", "ADV", "")]] * 3)
    words = ["7", "2,7", "bob@y.com"]
    assert pipeline(table)(" ".join(words))._.base_forms == words
    assert b"x.org" not in table.to_bytes()


def test_a_few_annotated_words_give_no_other_word_a_capital():
    nlp = spacy.blank("xx")
    raw = [stem + ending for stem in STEMS for ending in ("a", "as", "an")]
    sentence = reference(nlp.vocab, [("Las", "la", "DET", ""), ("balas", "bala", *NOUN)])
    nlp.add_pipe("paradigms").learn([" ".join(raw), sentence], use_lemmas=True)
    assert all(map(str.islower, nlp(" ".join(raw))._.base_forms))


def test_a_given_lemma_keeps_its_own_spelling_of_a_sharp_s():
    table = learned([[("er", "er", "PRON", ""), ("läßt", "lassen", *VERB)], *sentences()])
    assert pipeline(table)("er läßt")._.base_forms == ["er", "lassen"]


@pytest.mark.parametrize("bias", [-99, 99])
def test_the_weights_that_learning_is_given_decide_the_vote(monkeypatch, bias):
    fitted = learning.load_weights()
    layer = np.array([[0] * len(fitted["capital"].features) + [bias]])
    weights = {**fitted, "capital": replace(fitted["capital"], layers=[layer])}
    monkeypatch.setattr(learning, "load_weights", lambda: weights)
    table = Table.from_bytes(learned(sentences()).to_bytes())
    docs = pipeline(table).pipe(f"las {stem.title()}es si el {stem}es ." for stem in UNSEEN)
    assert {doc[1]._.base_form.istitle() for doc in docs} == {bias > 0}


def test_spacys_fields_are_written_on_request_and_only_where_empty(table):
    text = ["las", SEEN[5] + "es", "12", "."]
    nlp = pipeline(table)
    assert not any(map(nlp(Doc(nlp.vocab, text)).has_annotation, ("LEMMA", "POS", "MORPH")))
    nlp = pipeline(table, set_lemma=True, set_morph=True)
    doc = nlp(Doc(nlp.vocab, text, pos=["X", "", "", ""], lemmas=["los", "", "", ""]))
    assert [(token.lemma_, token.pos_) for token in doc] == [
        *(("los", "X"), (SEEN[5] + "a", "NOUN"), ("12", "NUM"), (".", "PUNCT"))
    ]
    assert str(doc[1].morph) == "Number=Plur"


def test_they_are_scored_as_spacys_own(table):
    nlp = pipeline(table, set_lemma=True, set_morph=True)
    gold = reference(nlp.vocab, [("las", "la", "DET", "Number=Plur"), ("si", "so", "ADV", "")])
    scores = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    assert (scores["lemma_acc"], scores["morph_acc"], scores["pos_acc"]) == (0.5, 1, 1)
    assert "lemma_acc" not in pipeline(table).evaluate([Example(nlp.make_doc(gold.text), gold)])


def test_annotate_fills_empty_columns(nlp, tmp_path, capsys):
    nlp.to_disk(tmp_path / "model")
    word = SEEN[5] + "es"
    rows = ["1\tlas\tlos\t_", f"2\t{word}\t_\t_", "3\tsi\t_\t_", f"4\t{word}\t_\tVERB"]
    (tmp_path / "a.conllu").write_text("".join(row + "\t_" * 6 + "\n" for row in rows))
    command = ["annotate", str(tmp_path / "model"), str(tmp_path / "a.conllu")]
    assert main([*command, "--format=conllu", "--fill"]) == 0
    assert [line.split("\t")[2:6] for line in capsys.readouterr().out.strip().split("\n")] == [
        ["los", "DET", "_", "Number=Plur"],
        [SEEN[5] + "a", "NOUN", "_", "Number=Plur"],
        ["si", "ADV", "_", "_"],
        [SEEN[5] + "ir", "VERB", "_", "Person=3"],
    ]
    assert main(command) == 0
    header, first, *_ = capsys.readouterr().out.split("\n")
    assert header.endswith("suffix\tpos\tfeatures") and first.endswith("DET\tNumber=Plur")
    assert main([*command, "--fill"]) == 1


def test_without_sentences_the_capital_and_the_tag_choose(tmp_path):
    rows = ["Reisen\tReise\tNOUN\tCase=Nom", "reisen\treisen\tVERB\tVerbForm=Inf"]
    rows += ["Reisen\tReise\tNOUN\tCase=Dat", "und\tund\tCCONJ\t"]
    (tmp_path / "a.tsv").write_text("\n".join(["form\tlemma\tpos\tfeatures", *rows]))
    model = str(tmp_path / "model")
    assert main(["train", str(tmp_path / "a.tsv"), "--lang", "de", "--output", model]) == 0
    nlp = spacy.load(model)
    assert nlp("und Reisen und reisen")._.base_forms[1::2] == ["Reise", "reisen"]
    for pos, morph, expected in [
        ("VERB", "", ("reisen", "VERB", "VerbForm=Inf")),
        ("NOUN", "Case=Dat", ("Reise", "NOUN", "Case=Dat")),
        ("NOUN", "Case=Nom|Number=Plur", ("Reise", "NOUN", "Case=Nom")),
    ]:
        assert chosen(nlp(Doc(nlp.vocab, ["Reisen"], pos=[pos], morphs=[morph]))[0]) == expected


def test_what_a_table_says_of_a_word_holds_beside_sentences(tmp_path):
    lines = (
        "".join(
            f"{i}\t{w}\t{lemma}\t{pos}\t_\t{tag or '_'}\t_\t_\t_\t_\n"
            for i, (w, lemma, pos, tag) in enumerate(its, 1)
        )
        for its in sentences()
    )
    (tmp_path / "a.conllu").write_text("\n".join(lines))
    (tmp_path / "b.tsv").write_text("form\tlemma\tpos\tfeatures\nzules\tzo\tADJ\tCase=Gen\n")
    inputs, model = [str(tmp_path / "a.conllu"), str(tmp_path / "b.tsv")], str(tmp_path / "model")
    assert main(["train", *inputs, "--lang", "xx", "--output", model]) == 0
    assert chosen(spacy.load(model)("las zules")[1]) == ("zo", "ADJ", "Case=Gen")


def test_a_known_lemma_is_found_behind_an_ending_that_no_word_lost():
    dice, letters = random.Random(0), "bdfgklmprst"
    stems = ["".join(dice.choices(letters, k=6)) for _ in range(150)]
    text = [
        [
            (stem + "a" + "".join(dice.choices(letters, k=3)), stem, *NOUN),
            ("x" * 9 + its, "", "X", ""),
        ]
        for stem in stems
        for its in dice.sample(letters, 3)
    ]
    doc = pipeline(learned(text))(" ".join(stem + "ooooo" for stem in stems[:20]))
    assert doc._.base_forms == stems[:20]


def stored(docs, vocab):
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    return list(DocBin().from_bytes(data).get_docs(vocab))


@pytest.mark.parametrize("travel", [list, stored, lambda docs, _: pickle.loads(pickle.dumps(docs))])
def test_pieces_keep_their_own_choices_however_they_are_joined(nlp, travel):
    def sent(docs):
        return docs if travel is list else travel(docs, nlp.vocab)

    dice = random.Random(0)
    texts = [
        " ".join(f"{dice.choice(['las', 'el'])} {stem}es ." for stem in STEMS[start:][:20])
        for start in (0, 0, 30)
    ]
    docs, expected = sent(list(nlp.pipe(texts))), list(nlp.pipe(texts))
    cuts = [(doc, 3 * at) for doc in range(3) for at in range(20)]
    dice.shuffle(cuts)
    pieces = [docs[doc][at : at + 3].as_doc(copy_user_data=True) for doc, at in cuts]
    wanted = [base for doc, at in cuts for base in expected[doc]._.base_forms[at : at + 3]]
    assert sent([Doc.from_docs(sent(pieces))])[0]._.base_forms == wanted
    assert [token._.base_form for piece in pieces for token in piece] == wanted


def test_a_token_that_a_merge_moves_takes_no_label_from_its_like(nlp):
    doc = nlp(f"las {STEMS[0]}es el {STEMS[0]}es")
    first, second = doc[1]._.base_form, doc[3]._.base_form
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert doc[1]._.base_form == second != first


def test_a_saved_piece_holds_nothing_of_the_other_tokens(nlp):
    doc = nlp(" ".join(f"las {stem}es ." for stem in STEMS) + " secret")
    for source in doc, *stored([doc], nlp.vocab):
        old = source[3:6].as_doc(copy_user_data=True)
        alone = len(nlp(old.text).to_bytes())
        for piece in old, source[6:9].as_doc(copy_user_data=True):
            assert b"secret" not in piece.to_bytes() and len(piece.to_bytes()) < 1.2 * alone
        assert source[-1]._.analyses

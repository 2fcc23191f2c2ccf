"""Endings after a separator, second spellings, and capitals."""

from itertools import islice

import pytest
import spacy

from spacy_paradigms import Table, learn
from spacy_paradigms.cli import main
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import Tally, vocabulary_of
from spacy_paradigms.learning import learn_table
from spacy_paradigms.learning.orthography import set_aside

TURKISH = {
    stem + suffix: 50
    for stem in ("okul", "oda", "araba", "masa", "kapı", "mı")
    for suffix in ("", "da", "dan", "lar", "la")
}
TURKISH |= {"mısır": 90, "mısır'da": 30, "ankara'da": 20, "abd'da": 9, "okul'dan": 2, "van'dan": 4}
HUNGARIAN = {
    stem + suffix: 50
    for stem in ("kert", "szék", "hegy", "könyv", "gyerek")
    for suffix in ("", "ben", "nek", "nak")
} | {"dóra": 20, "nato": 20, "köztársaság": 30, "az": 900, "és": 900}
RUSSIAN_STEMS = ("актёр", "режиссёр", "самолёт", "шофёр", "боксёр", "полёт", "отчёт")


def base_forms(table, words):
    return [table.analyze(word)[0].base_form for word in words.split()]


def taught(lang, lemmas, counts=None):
    tally = Tally(lang)
    for word, count in (counts or {}).items():
        tally.add_folded(word, count)
    for word, lemma in lemmas.items():
        tally.add(word, 1, lemma=lemma)
    return learn_table(tally.vocabulary(), Settings())


def pipeline(table):
    nlp = spacy.blank(table.lang)
    nlp.add_pipe("paradigms", config={"set_lemma": True}).table = table
    return nlp


@pytest.mark.parametrize(
    ("lang", "word", "head", "ending"),
    [
        ("tr", "Mısır'da", "Mısır", "'da"),
        ("tr", "Ankara’da", "Ankara", "'da"),
        ("tr", "ABD'da", "ABD", "'da"),
        ("tr", "Berkant'la", "Berkant", "'la"),
        ("tr", "1990'dan", "1990", "'dan"),
        ("hu", "NATO-nak", "NATO", "-nak"),
        ("hu", "Seattle-ben", "Seattle", "-ben"),
        ("hu", "Saint-Denis-ben", "Saint-Denis", "-ben"),
        ("hu", "1990-ben", "1990", "-ben"),
        ("hu", "COVID-19-ben", "COVID-19", "-ben"),
        ("hu", "EU:ben", "EU", ":ben"),
    ],
)
def test_an_ending_after_a_separator(lang, word, head, ending):
    table = Table.from_bytes(learn({"tr": TURKISH, "hu": HUNGARIAN}[lang], lang=lang).to_bytes())
    best = table.analyze(word)[0]
    assert (best.base_form, best.stem, best.suffix) == (head, head, ending)


def test_a_known_head_lends_its_lexeme():
    table = learn(TURKISH, lang="tr")
    assert len({table.analyze(word)[0].lexeme for word in ("okul", "Okul'dan", "Okul'da")}) == 1


@pytest.mark.parametrize("word", ["o'clock", "add-on", "Jean-Ed", "l'ed", "didn't"])
def test_other_separators_cut_nothing(verbs, word):
    possessives = {f"{name}'s": 5 for name in ("ann", "bob", "eve", "joe", "kim", "max", "sam")}
    others = {"didn't": 900, "isn't": 900, "o'clock": 9, "add-on": 9, "jean-ed": 9, "l'ed": 9}
    table = learn(dict.fromkeys(verbs, 50) | possessives | others, lang="en")
    assert base_forms(table, f"Ann's {word}")[0] == "Ann"
    assert len(base_forms(table, word)[0]) == len(word)


def test_an_apostrophe_that_words_hold_twice_is_a_letter():
    heads = ["ab", "kak", "k'ab", "ch'ak", "xub", "q'eb", "tik", "kaq"]
    table = learn([f"{head}'{tail}" for head in heads for tail in ("aj", "ik")] + ["winaq"])
    assert not set(base_forms(table, "ab'aj kak'ik")) & set(heads)


def test_numbers_with_given_lemmas():
    table = taught("hu", {"7'de": "7", "2000-ben": "2000", "14-го": "14-й", "házban": "ház"})
    assert base_forms(table, "7'de 2000-ben 1990-ben 14-го") == ["7", "2000", "1990", "14-й"]
    assert table.analyze("1990") == []
    glued = taught("el", {"22ο": "22ος", "1990s": "1990s"})
    assert base_forms(glued, "22ο") == ["22ος"] and "1990s" not in glued
    assert [t.lemma_ for t in pipeline(table)("1990-ben 1990")] == ["1990", "1990"]


@pytest.fixture(scope="module")
def russian():
    marked = [stem + suffix for stem in RUSSIAN_STEMS for suffix in ("", "а", "ы", "ом")]
    counts = dict.fromkeys([*marked, "лёд"], 10) | {"всё": 1000, "все": 7000, "ежик": 9}
    plain = {word.replace("ё", "е"): 30 for word in [*marked, "лёд"]}
    return counts | plain


def test_two_everyday_spellings(russian):
    table = learn(russian, lang="ru")
    assert base_forms(table, "актёр актер актёры лёд лед") == [*["актер"] * 3, "лед", "лед"]
    assert base_forms(table, "ёжик все всё") == ["ежик", "все", "всё"]
    assert table.analyze("актёры")[0][:3] == ("", "актёр", "ы")
    assert table.vocabulary().counts.sum() == sum(russian.values())


def test_the_given_lemma_of_either_spelling_wins(russian):
    table = taught("ru", {"лёд": "лёд", "актер": "актер", "актёр": "актёр"}, russian)
    assert base_forms(table, "лед актер актёр") == ["лёд", "актер", "актёр"]


def test_zero_width_joiners_are_optional():
    stems, joiner = ("رو", "خور", "بین", "نویس", "خوان"), "\u200c"
    counts = {f"می{joiner}{stem}{suffix}": 30 for stem in stems for suffix in ("م", "ی", "د")}
    table = learn(counts | {"میروم": 10}, lang="fa")
    for word in (f"می{joiner}روم", f"می{joiner}خورم"):  # the second is seen with its joiner only
        assert len(set(base_forms(table, f"{word} {word.replace(joiner, '')}"))) == 1
    assert table.analyze("میروم")[0][:3] == ("", "میرو", "م")


def test_greek_capitals_drop_the_accent():
    counts = {"παιδί": 90, "παιδι": 4, "που": 900, "πού": 50}
    assert base_forms(learn(counts, lang="el"), "ΠΑΙΔΙ παιδί") == ["παιδί", "παιδί"]
    assert set_aside(vocabulary_of(counts, "el"))[0].forms == ["παιδί", "που", "πού"]


def test_a_mark_that_inflects_is_no_second_spelling():
    stems = [first + rest for first in "bcdfglmp" for rest in ("arl", "ont")]
    words = [stem + suffix for stem in stems for suffix in ("e", "é", "er")]
    assert set_aside(vocabulary_of(words, "fr"))[0].forms == sorted(words)


def test_irish_capitals():
    nouns = ("oileán", "uisce", "athair", "arán", "urlár", "asal")
    lemmas = {prefix + noun: noun for noun in nouns for prefix in ("", "n-", "t-")}
    del lemmas["t-asal"]
    table = taught("ga", lemmas | {"nathair": "nathair"})
    found = base_forms(table, "nOileán tUisce nAthair Nathair tAsal")
    assert found == ["oileán", "uisce", "athair", "nathair", "asal"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("az Dóra és ÖIAG és NATO", "az Dóra és ÖIAG és NATO"),
        ("Kertben az köztársaság . Hegyben az", "kert az köztársaság . hegy az"),
        ("ÖIAG és Kertben és kertben", "ÖIAG és Kert és kert"),
        ("Kertben És Hegyben", "kert és hegy"),
        ("KERTBEN ÉS HEGYBEN", "kert és hegy"),
    ],
)
def test_a_list_in_small_letters_leaves_the_case_to_the_text(text, expected):
    doc = pipeline(learn(HUNGARIAN, lang="hu"))(text)
    assert [t._.base_form for t in doc] == [t.lemma_ for t in doc] == expected.split()


def test_annotate_tells_a_name_from_an_opening(tmp_path, capsys):
    pipeline(learn(HUNGARIAN, lang="hu")).to_disk(tmp_path / "model")
    (tmp_path / "text.txt").write_text("Kertben az Kertben\n")
    assert main(["annotate", str(tmp_path / "model"), str(tmp_path / "text.txt")]) == 0
    rows = capsys.readouterr().out.split("\n")[1:4]
    assert [row.split("\t")[1] for row in rows] == ["kert", "az", "Kert"]


def test_a_name_that_only_opened_sentences_keeps_its_capital_in_mid_sentence():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("paradigms")
    component.learn("Zelda walks to Rome. Zelda walked home. Home is where she walks.")
    for _ in "learned", "relearned":
        found = [token._.base_form for token in nlp("to Zelda and zelda to Home")]
        assert found == ["to", "Zelda", "and", "zelda", "to", "home"]
        component.relearn()


def test_a_name_s_lemma_gives_the_ordinary_word_no_capital():
    lemmas = {"Köztársaság": "Köztársaság", "az": "az", "és": "és", "kertben": "kert"}
    doc = pipeline(taught("hu", lemmas, HUNGARIAN))("Köztársaság és köztársaság")
    assert [token.lemma_ for token in doc] == ["Köztársaság", "és", "köztársaság"]


def test_a_name_keeps_its_ending(verbs):
    counts = dict.fromkeys([*verbs, "bank", "banked", "banking", "Banks"], 9)
    assert base_forms(learn(counts, lang="en"), "Banks banked") == ["Banks", "bank"]
    assert base_forms(taught("en", {"Banks": "bank"}, counts), "Banks") == ["bank"]
    assert pipeline(learn(counts, lang="en"))("the ZORBS walk")[1].lemma_ == "ZORBS"


def test_nouns_with_capitals_still_inflect():
    nouns = ("Hund", "Tisch", "Berg", "Brief", "Pferd", "Schiff")
    counts = {noun + suffix: 9 for noun in nouns for suffix in ("", "e", "en", "es")}
    assert base_forms(learn(counts, lang="de"), "Hunde Tischen") == ["Hund", "Tisch"]


def test_short_words_that_differ_by_a_mark_stay_apart():
    words = [first + rest for first in "bcdhlmnstv" for rest in ("àng", "ang", "ành", "anh")]
    assert set_aside(vocabulary_of(words, "vi"))[0].forms == sorted(words)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("tr", "Mısır'da Berkant'la Japonya'da", "Mısır Berkant Japonya"),
        (
            "hu",
            "NATO-nak Seattle-ben 1990-ben és Dóra és ÖIAG",
            "NATO Seattle 1990 és Dóra és ÖIAG",
        ),
    ],
)
def test_real_frequency_lists(lang, text, expected):
    wordfreq = pytest.importorskip("wordfreq")
    shares = islice(wordfreq.get_frequency_dict(lang).items(), 20_000)
    table = learn({word: round(1e9 * share) for word, share in shares}, lang=lang)
    assert [token.lemma_ for token in pipeline(table)(text)] == expected.split()

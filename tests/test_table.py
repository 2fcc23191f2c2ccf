"""Analysing and inflecting with a table learned from given splits."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import Tally
from spacy_paradigms.core.words import is_word, key
from spacy_paradigms.learning import learn_table
from spacy_paradigms.table import unpack

VERBS = " ".join(
    f"{stem}|{suffix}"
    for stem in ("walk", "jump", "talk", "kick")
    for suffix in ("", "s", "ed", "ing")
)
NOUNS = (
    "Haus| Haus|es Häus|er Häus|ern; Wald| Wald|es Wäld|er Wäld|ern; Fuß| Fuß|es Füß|er; "
    "Dach| Dach|es Däch|er Däch|ern; Buch| Buch|es Büch|er Büch|ern; Land| Land|es"
)
PARTICIPLES = (
    "mach|en mach|e mach|t ge|mach|t; sag|en sag|e sag|t ge|sag|t; "
    "lach|en lach|e lach|t ge|lach|t; kauf|en kauf|e kauf|t"
)
GREEK = (
    "άνθρωπ|ος άνθρωπ|ο ανθρώπ|ου ανθρώπ|ους; δάσκαλ|ος δάσκαλ|ο δασκάλ|ου δασκάλ|ους; "
    "πόλεμ|ος πόλεμ|ο πολέμ|ου πολέμ|ους; λόγ|ος λόγ|ο λόγ|ου λόγ|ους; "
    "δρόμ|ος δρόμ|ο δρόμ|ους; κίνδυν|ος κίνδυν|ο"
)


def table_of(text, lang="xx", lemmas=None, counts=None, previous=None, cut=1):
    """Learn from words split with `|`. Where `;` parts them into lexemes, those are given too."""
    tally = Tally(lang)
    for number, group in enumerate(text.split(";")):
        for word in group.split():
            form = word.replace("|", "")
            said = dict(zip(("suffix", "stem", "prefix"), word.split("|")[::-1], strict=False))
            said = said | {"lexeme": str(number) * (";" in text)} if "|" in word else {}
            tally.add(form, (counts or {}).get(form, 1), lemma=(lemmas or {}).get(form, ""), **said)
    return learn_table(tally.vocabulary(), Settings(extractor="stems", cut=cut), previous)


def reading(table, word):
    best = table.analyze(word)[0]
    return f"{best.prefix}|{best.stem}|{best.suffix} {best.base_form}"


def predicted(table, word):
    return {form.form for form in table.inflect(word) if not form.attested}


@pytest.fixture(scope="module")
def english():
    return table_of(f"{VERBS} climb|ed climb|ing thing bed and")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("walked", "|walk|ed walk"),
        ("Jumping", "|jump|ing jump"),
        ("KICKS", "|kick|s kick"),
        ("climbed", "|climb|ed climb"),  # its base form was never seen
        ("thing", "|thing| thing"),
        ("bed", "|bed| bed"),
    ],
)
def test_known_words(english, word, expected):
    assert word in english
    assert reading(english, word) == expected


@pytest.mark.parametrize(
    ("word", "expected", "has_lexeme", "has_paradigm"),
    [
        ("climbs", "|climb|s climb", True, True),
        ("Climbs", "|climb|s climb", True, True),
        ("blinking", "|blink|ing blink", False, True),
        ("BLINKED", "|blink|ed blink", False, True),
        ("red", "|red| red", False, False),  # too short to have a stem
        ("king", "|king| king", False, False),
        ("NATO", "|NATO| NATO", False, False),
        ("Paolo", "|Paolo| Paolo", False, False),
        ("λόγος", "|λόγος| λόγος", False, False),
    ],
)
def test_unseen_words(english, word, expected, has_lexeme, has_paradigm):
    best = english.analyze(word)[0]
    assert word not in english
    assert reading(english, word) == expected
    assert (best.lexeme is not None, bool(best.paradigm)) == (has_lexeme, has_paradigm)
    assert 0 < best.score < 1


@pytest.mark.parametrize(
    "text", ["", " ", "3.14", "1990s", "👍🏽", "a.com/walks", "ha" * 5000, "walk\0s", "\ud800"]
)
def test_what_is_not_a_word_has_no_analysis(english, text):
    assert english.analyze(text) == english.inflect(text) == []
    assert english.paradigm_of(text) == ""
    assert text not in english


def test_inflect_marks_what_is_predicted(english):
    assert predicted(english, "walks") == set()
    assert predicted(english, "climbed") == {"climb", "climbs"}
    assert predicted(english, "blinking") == {"blink", "blinks", "blinked", "blinking"}
    assert [form.form for form in english.inflect("thing")] == ["thing"]


def test_paradigms_and_lexemes_name_each_other(english):
    (paradigm,) = english.paradigms.values()
    assert {(affix.suffix, affix.lexemes) for affix in paradigm.affixes} == {
        ("", 4), ("s", 4), ("ed", 5), ("ing", 5),
    }  # fmt: skip
    members = [english.lexeme(id) for id in paradigm.lexemes]
    assert members == [lexeme for lexeme in english.lexemes() if lexeme.paradigm == paradigm.label]
    assert members[-1].base_form == "climb"
    assert repr(english) == "<Table 'xx': 21 forms, 8 lexemes, 1 paradigms>"
    with pytest.raises(ParadigmsError, match="no lexeme None"):
        english.lexeme(None)


def test_stems_change_by_analogy():
    table = table_of(NOUNS, "de")
    assert reading(table, "HÄUSER") == "|Häus|er Haus"
    assert reading(table, "füsser") == "|Füß|er Fuß"
    assert reading(table, "Füßern") == "|Füß|ern Fuß"
    assert reading(table, "Länder") == "|Länd|er Land"
    assert table.analyze("Länder")[0].lexeme == table.analyze("Land")[0].lexeme
    assert reading(table, "Tücher") == "|Tüch|er Tuch"
    assert predicted(table, "Fuß") == {"Füßern"}
    assert predicted(table, "Land") == {"Länder", "Ländern"}


def test_accents_move_by_analogy():
    table = table_of(GREEK, "el", lemmas={"λόγου": "λόγος"}, counts={"λόγος": 50, "δρόμος": 20})
    assert list(table.paradigms) == ["δρόμ-ος"]
    assert {affix.suffix for affix in table.paradigms["δρόμ-ος"].affixes} == {
        "ος",
        "ο",
        "ου",
        "ους",
    }
    assert reading(table, "κινδύνους") == "|κινδύν|ους κίνδυνος"
    assert reading(table, "ΑΝΘΡΩΠΟΥ") == "|ανθρώπ|ου άνθρωπος"  # capitals drop their accents
    assert predicted(table, "κίνδυνος") == {"κινδύνου", "κινδύνους"}
    assert predicted(table, "δρόμος") == {"δρόμου"}


def tables(stems, suffixes):
    return "; ".join(" ".join(f"{stem}|{x}" for x in suffixes) for stem in stems)


STEMS = [f"{a}{b}{c}" for a in "bdgk" for b in "aou" for c in "lmrt"]


def test_a_rare_cell_is_judged_by_the_lexemes_frequent_enough_to_show_it():
    """An eighth of the lexemes show -om, and as many show -ek: only the first are the frequent."""
    frequent, others = STEMS[::8], STEMS[1::8]
    text = "; ".join(
        tables([s], ["a", "y", *["om"] * (s in frequent), *["ek"] * (s in others)]) for s in STEMS
    )
    counts = {s + x: 3000 if s in frequent else 30 for s in STEMS for x in ("a", "y", "ek")}
    assert predicted(table_of(text, counts=counts), "dura") == {"durom"}


def test_vowel_harmony_follows_the_stem():
    back, front = ("talo", "auto", "kuva", "sana", "katu"), ("kylä", "pöytä", "sävy", "työ", "hätä")
    text = f"{tables(back, ['', 'n', 'ssa'])}; {tables(front, ['', 'n', 'ssä'])}"
    table = table_of(f"{text}; {tables(['koulu', 'löyly'], ['', 'n'])}", "fi")
    assert predicted(table, "koulu") == {"koulussa"}
    assert predicted(table, "löyly") == {"löylyssä"}


def test_an_accent_lands_on_a_vowel():
    verbs = "; ".join(f"{s}|a {s}|an {s.replace('a', 'á')}|ame" for s in ("llam", "mat", "bat"))
    assert predicted(table_of(f"{verbs}; cas|a cas|an", "es"), "casa") == {"cásame"}


def test_a_second_accent_makes_no_new_form():
    nouns = "άνθρωπ", "δάσκαλ", "πόλεμ"
    text = f"{tables(nouns, ['ος', 'ός', 'ο', 'οι'])}; κίνδυν|ος κίνδυν|ο"
    assert predicted(table_of(text, "el"), "κίνδυνος") == {"κίνδυνοι"}


def test_one_odd_stem_teaches_no_change_to_stems_that_end_otherwise():
    text = "tu|en tu|t tuch|te; da|en da|t dach|te; sag|en sag|t sag|te; mach|en mach|t"
    assert predicted(table_of(text, "de"), "machen") == {"machte"}


def test_a_prediction_is_spelled_as_the_known_words_are():
    stems = [a + b for a in STEMS for b in STEMS[:20]]
    text = f"{tables(stems, ['', 'a', 's'])}; {tables(['bolbas', 'zolbot'], ['', 'a'])}"
    table = table_of(text)
    assert predicted(table, "zolbot") == {"zolbots"}  # no other word has `zol`
    assert predicted(table, "bolbas") == set()  # no word has `ass`


def test_prefixes_are_guessed_and_predicted():
    table = table_of(PARTICIPLES, "de", lemmas={"macht": "machen"})
    assert reading(table, "gekauft") == "ge|kauf|t kaufen"
    assert reading(table, "gespielt") == "ge|spiel|t spielen"
    assert reading(table, "spielt") == "|spiel|t spielen"
    assert predicted(table, "kaufen") == {"gekauft"}


def test_a_lemma_teaches_a_dictionary_form_that_was_never_seen():
    text = " ".join(f"{s}|{x}" for s in ("cant", "fal", "mor", "and") for x in ("o", "as", "amos"))
    table = table_of(text, "pt", lemmas={"canto": "cantar"})
    assert {table.analyze(word)[0].base_form for word in ("falo", "falamos")} == {"falar"}
    assert reading(table, "pulamos") == "|pul|amos pular"
    assert "falar" in predicted(table, "falo")


def test_a_few_lemmas_teach_only_their_own_paradigm():
    table = table_of(f"{VERBS} news", lemmas={"news": "news"})
    assert reading(table, "walked") == "|walk|ed walk"


def test_a_lemma_makes_none_up_for_a_lexeme_with_other_affixes():
    verbs = " ".join(f"{s}|{x}" for s in ("cant", "fal", "mor") for x in ("o", "a", "as", "amos"))
    table = table_of(f"{verbs} gross|o gross|a gross|as gross|os", lemmas={"canto": "cantar"})
    assert table.analyze("falo")[0].base_form == "falar"
    assert table.analyze("grosso")[0].base_form in table


def test_many_lemmas_tell_a_lemma_by_its_relatives():
    """Both kinds of noun have a bare form and one in -a, so endings alone cannot tell."""
    stems = [f"{a}{b}r{c}t" for a in "bdklmp" for b in "aeiou" for c in "aio"]
    kinds = ("", "a", "em", "owi", "ow"), ("a", "", "y", "e", "ie")
    lemmas = {
        stem + x: stem + kinds[i % 2][0] for i, stem in enumerate(stems) for x in kinds[i % 2]
    }
    text = " ".join(f"{form[:5]}|{form[5:]}" for form in lemmas)
    table = table_of(text, lemmas={f: lemma for f, lemma in lemmas.items() if f < "l"})
    assert {form: table.analyze(form)[0].base_form for form in lemmas} == lemmas


def test_a_rare_lone_form_is_guessed_and_a_frequent_one_is_not():
    stems = [f"{consonant}{vowel}ck" for consonant in "blpt" for vowel in "aiu"]
    text = " ".join(f"{stem}| {stem}|s {stem}|ed" for stem in stems)
    table = table_of(f"{text} stacked wicked", counts={"wicked": 99})
    assert reading(table, "stacked") == "|stack|ed stacked"
    assert predicted(table, "stacked") == set()
    assert reading(table, "wicked") == "|wicked| wicked"


def test_a_folded_list_takes_its_sharp_s_from_the_word():
    table = table_of("gross| gross|e klein| klein|e", "de")
    assert reading(table, "große") == "|groß|e groß"


def test_irregular_forms_teach_nothing():
    table = table_of(f"{VERBS} go| go|ing went", lemmas={"go": "go", "going": "go", "went": "go"})
    assert reading(table, "went") == "|went| go"
    assert "went" in [form.form for form in table.inflect("going")]
    assert reading(table, "underwent") == "|underwent| underwent"


def test_an_ambiguous_form_has_each_analysis():
    table = table_of("lead|s lead|ing; lead|s lead|en")
    first, second = table.analyze("leads")
    assert first.lexeme != second.lexeme
    assert first.score + second.score == pytest.approx(1)


def test_reading_aids_and_turkish_capitals_find_their_forms():
    assert reading(table_of("книг|а книг|и", "ru"), "кни\u0301ги").startswith("|книг|и")
    turkish = table_of("kız| kız|lar ip| ip|ler", "tr")
    assert [reading(turkish, w) for w in ("KIZLAR", "İPLER")] == ["|kız|lar kız", "|ip|ler ip"]


def test_labels_stay_where_paradigms_do():
    before = table_of(VERBS, counts={"walk": 9})
    assert list(table_of(VERBS, counts={"kick": 9}).paradigms) != list(before.paradigms)
    after = table_of(VERBS, counts={"kick": 9}, previous=before)
    assert list(after.paradigms) == list(before.paradigms)


letters = st.text("abσßé", max_size=3)
statements = st.lists(
    st.tuples(letters, st.text("abσßé", min_size=1, max_size=3), letters, letters),
    min_size=1,
    max_size=12,
)


@given(statements, st.sampled_from(["auto", 2]))
def test_what_is_given_comes_back(rows, cut):
    tally = Tally()
    for prefix, stem, suffix, lemma in rows:
        tally.add(prefix + stem + suffix, 1, prefix=prefix, stem=stem, suffix=suffix, lemma=lemma)
    vocabulary = tally.vocabulary()
    table = learn_table(vocabulary, Settings(extractor="stems", cut=cut))
    for *parts, lemma in rows:
        word = "".join(parts)
        found = [a for a in table.analyze(word) if list(map(key, a[:3])) == list(map(key, parts))]
        assert lemma in [analysis.base_form for analysis in found] if lemma else found

    loaded = pickle.loads(pickle.dumps(table))
    assert loaded.to_bytes() == table.to_bytes()
    assert list(loaded.entries()) == list(table.entries())
    kept = loaded.vocabulary()
    assert (kept.forms, kept.spellings, kept.given) == (
        vocabulary.forms, vocabulary.spellings, vocabulary.given,
    )  # fmt: skip
    for form, analysis, _, _ in table.entries():
        assert form in [its.form for its in table.lexeme(analysis.lexeme).forms if its.attested]


@pytest.fixture(scope="module")
def mixed():
    return Table.from_bytes(table_of(f"{NOUNS}; {PARTICIPLES}; {GREEK}", cut=3).to_bytes())


def test_the_entries_of_some_words(mixed):
    every = list(mixed.entries())
    asked = every[-1].form, every[0].form
    wanted = [entry for entry in every if entry.form in asked]
    assert list(mixed.entries([asked[0].upper(), "unheard", asked[1]])) == wanted
    assert not list(mixed.entries([]))


pieces = st.sampled_from(
    ["ge", "kauf", "t", "Füß", "ern", "λόγ", "ΟΥ", "ς", "İ", "ǰ", "\u0301", "-"]
)


@given(st.lists(st.text() | st.lists(pieces, max_size=4).map("".join), max_size=20))
def test_any_strings_can_be_analysed_together_or_alone(mixed, words):
    for word, packed in zip(words, mixed.pack(words), strict=True):
        analyses = mixed.analyze(word)
        assert analyses == unpack(word, packed)
        assert bool(analyses) == bool(mixed.inflect(word)) == is_word(key(word))
        assert all(a.stem and a.base_form and 0 <= a.score <= 1 for a in analyses)


def test_a_guess_that_cuts_inside_sharp_s_still_inflects():
    table = table_of(" ".join(f"{s}|{x}" for s in ("bos", "kas", "mes", "ris") for x in "sa"))
    assert table.inflect("gruß")[0].form == "gruß"
    for word in ("ß", "ßß", "GRUẞ", "großs", "ßa", "maßa"):
        assert key(word) in {key(form.form) for form in table.inflect(word)}

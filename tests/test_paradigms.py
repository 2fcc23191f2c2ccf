"""Our own model of paradigms. The lexemes are given, so that each step is tested alone."""

from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy._raw import Text
from spacy_paradigms.core.lexicon import Lexicon
from spacy_paradigms.core.records import Lexemes, Splits
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.tally import vocabulary_of
from spacy_paradigms.learning import learn_table, stages
from spacy_paradigms.learning.evidence import settle
from spacy_paradigms.learning.extractors.agglomerative import agglomerative
from spacy_paradigms.learning.extractors.agglomerative.forms import Forms
from spacy_paradigms.learning.extractors.agglomerative.grouping import grow
from spacy_paradigms.learning.network import expit, load_weights
from spacy_paradigms.table.compiling import compile_table
from spacy_paradigms.table.prediction import Predictor, Profile

STEMS = Random(0).sample([*map("".join, product("bdfgl", "aeiu", "mnprs", "aeiu", "dlnrv"))], 200)
NOUN = {"os": 9, "o": 6, "on": 5, "es": 3}
VERB = {"ami": 9, "at": 7, "ate": 4, "anti": 3, "e": 3}


def words(stems, ends):
    return [{stem + end: count for end, count in ends.items()} for stem in stems]


REGULAR = words(STEMS[:40], NOUN) + words(STEMS[40:70], VERB)


def table_of(lexemes, scores=None, judges=(), **settings):
    """From each lexeme's forms and counts, as an extractor would have found them."""
    vocabulary = vocabulary_of({form: n for its in lexemes for form, n in its.items()})
    rows = [(vocabulary.forms.index(f), i) for i, its in enumerate(lexemes) for f in its]
    score = [(scores or {}).get(vocabulary.forms[form], 0.95) for form, _ in rows]
    found = Lexemes.of(*zip(*rows, strict=True), score=score)
    lexicon = Lexicon.of(vocabulary, settle(vocabulary, found))
    for stage in stages(Settings(**settings), load_weights() | dict(judges)).values():
        lexicon = stage(lexicon)
    return compile_table(lexicon, Settings(**settings))


def split(table, word):
    best = table.analyze(word)[0]
    return "-".join(filter(None, (best.prefix, best.stem, best.suffix)))


def test_a_word_with_few_forms_is_cut_like_the_full_ones():
    table = table_of([*REGULAR, *words(STEMS[70:80], {"os": 2, "o": 1})])
    assert split(table, STEMS[70] + "os") == STEMS[70] + "-os"
    assert len(table.paradigms) == 2


def test_so_is_its_prefix():
    full = [{start + stem: 3 for start in ("ana", "wana", "ali", "ku")} for stem in STEMS[:30]]
    table = table_of([*full, {"anasema": 2, "wanasema": 1}])
    assert split(table, "wanasema") == "wana-sema"


def test_a_stranger_neither_shortens_the_stem_nor_stays():
    mixed = {**words(["pelk"], NOUN)[0], "peltu": 2}
    table = table_of([*REGULAR, mixed], {"peltu": 0.6})
    assert split(table, "pelkon") == "pelk-on"
    assert table.paradigm_of("pelkon") == table.paradigm_of(STEMS[0] + "o")
    assert (table.analyze("peltu")[0].base_form, table.paradigm_of("peltu")) == ("peltu", "")


def test_a_stem_may_change():
    table = table_of([*REGULAR, {"rantos": 9, "ranno": 6, "rannon": 5, "rantes": 3}])
    assert [split(table, word) for word in ("rantos", "rannon")] == ["rant-os", "rann-on"]
    assert table.paradigm_of("rannon") == table.paradigm_of(STEMS[0] + "o")


def test_an_irregular_word_keeps_its_lexeme_and_has_no_paradigm():
    table = table_of([*REGULAR, {"kindix": 9, "kindruk": 5}])
    (one,), (other,) = table.analyze("kindix"), table.analyze("kindruk")
    assert one.lexeme == other.lexeme and one.paradigm == ""
    assert len(table.paradigms) == 2


def test_affixes_with_other_diacritics_are_one_unless_a_word_takes_both():
    harmony = words(STEMS[70:100], {"ös": 9, "ö": 6, "ön": 5, "es": 3})
    assert len(table_of([*REGULAR, *harmony]).paradigms) == 2
    tenses = words(STEMS[70:110], {"ó": 4, "o": 4, "ar": 7})
    assert table_of([*REGULAR, *tenses]).analyze(STEMS[70] + "ó")[0].base_form == STEMS[70] + "ar"


def test_gaps_make_no_paradigms_of_their_own():
    chance = Random(0).random
    whole = words(STEMS[:100], NOUN) + words(STEMS[100:], VERB)
    gapped = [{form: n for form, n in its.items() if chance() > 0.15} for its in whole]
    assert len(table_of([its for its in gapped if its]).paradigms) == 2


def always(p):
    return lambda inputs: np.full(len(next(iter(inputs.values()))), p, "f")


def is_merged(large, small, p=1.0):
    """Whether two sets of lexemes get one paradigm from a judge that always answers `p`."""
    table = table_of([*large, *small], judges={"paradigm": always(p)})
    (one, *_), (other, *_) = large[0], small[0]
    return table.paradigm_of(one) == table.paradigm_of(other)


def test_clusters_that_each_have_an_affix_of_their_own_are_two_paradigms():
    nouns = words(STEMS[:30], NOUN)
    assert is_merged(nouns, words(STEMS[30:50], {"os": 9, "o": 6, "on": 5}))
    assert not is_merged(nouns, words(STEMS[30:50], {"os": 9, "o": 6, "on": 5, "i": 3}))


def test_a_whole_class_does_not_lack_a_usual_affix_unless_it_is_rare():
    adjectives = words(STEMS[:100], {end: 10 * count for end, count in NOUN.items()})
    assert is_merged(adjectives, words(STEMS[100:160], {"os": 9, "o": 6, "on": 5}))
    assert not is_merged(adjectives, words(STEMS[100:160], {"os": 90, "o": 60, "on": 50}))


def test_one_verb_is_no_noun():
    verb = words(STEMS[3:4], {"os": 9, "o": 6, "on": 5, **VERB})
    assert not is_merged(words(STEMS[:3], NOUN), verb)


def test_a_larger_cluster_must_be_surer_to_merge():
    nouns, gapped = words(STEMS[:150], NOUN), {"os": 90, "o": 60, "on": 50}
    assert is_merged(nouns, words(STEMS[150:157], gapped), p=0.32)
    assert not is_merged(nouns, words(STEMS[150:195], gapped), p=0.32)


def test_endings_that_no_other_lexeme_has_leave_the_cut_where_it_is():
    ends = dict.fromkeys(["", "e", "end", "est", "t", "te", "ten", "test", "tet"], 1)
    table = table_of([*words(STEMS[:3], NOUN), *words(["bemuh"], ends)])
    assert {table.analyze("bemuh" + end)[0].stem for end in ends} == {"bemuh"}


def test_a_paradigm_does_not_explain_a_lexeme_as_many_bare_stems():
    bare = words(STEMS[:40], {"": 9, "en": 4, "es": 2})
    odd = dict.fromkeys(["kinden", "kindak", "kindit", "kindoz", "kindub", "kindyx"], 5)
    assert table_of([*bare, odd]).paradigm_of("kindak") == ""


@pytest.mark.parametrize(("takers", "expected"), [(1, []), (2, [2])])
def test_an_affix_of_one_member_is_not_predicted_for_its_rhymes(takers, expected):
    models = [Profile(i, stem, {0: 50, 1: 50}) for i, stem in enumerate(STEMS[:40])]
    models += [Profile(40 + i, "nom", {0: 50, 1: 50, 2: 5}) for i in range(takers)]
    predictor = Predictor(models, [["", "os"], ["", "o"], ["", "imos"]], "aeiou")
    assert predictor.predict([Profile(99, "dronom", {0: 2, 1: 2})]) == [expected]


def test_a_label_is_the_base_form_of_a_typical_member():
    table = table_of([*REGULAR, {"zodos": 2, "zodon": 9000}])
    for label, paradigm in table.paradigms.items():
        members = {table.lexeme(lexeme).base_form for lexeme in paradigm.lexemes}
        assert label.replace("-", "") in members - {"zodos", "zodon"}


def test_only_a_rare_word_gets_a_base_form_that_was_not_seen():
    bare = words(STEMS[:40], {"": 9, "en": 4, "es": 2})
    table = table_of([*bare, {"nombren": 900, "nombres": 400}, {"zimtaren": 2, "zimtares": 2}])
    bases = [table.analyze(word)[0].base_form for word in ("nombres", "zimtares")]
    assert bases == ["nombren", "zimtar"]


def test_no_base_form_is_made_up_where_like_stems_are_no_words():
    stems = [stem + "at" for stem in STEMS[40:70]]
    others = words(stems, {"e": 9, "en": 4, "or": 4, "ing": 3})
    bare = words(STEMS[:40], {"": 9, "en": 4, "es": 2})
    table = table_of([*bare, *others, {"zimtaten": 3, "zimtates": 2}])
    assert table.paradigm_of("zimtates") == table.paradigm_of(STEMS[0])
    assert table.analyze("zimtates")[0].base_form == "zimtaten"


@pytest.mark.parametrize("cut", [1, 2, 3])
def test_a_numeric_cut_decides_how_many(cut):
    gapped = words(STEMS[70:73], {"ami": 2, "at": 1, "e": 1})
    assert len(table_of([*REGULAR, *gapped], cut=cut).paradigms) == cut


@given(
    st.lists(
        st.dictionaries(
            st.text("abá", min_size=1, max_size=6), st.integers(1, 9), min_size=1, max_size=4
        ),
        min_size=1,
        max_size=8,
    )
)
def test_any_lexemes_get_splits_that_spell_their_forms(lexemes):
    table = table_of(lexemes)
    for form in (form for its in lexemes for form in its):
        assert all(a.prefix + a.stem + a.suffix == form and a.stem for a in table.analyze(form))


@pytest.mark.parametrize(("ends", "stays"), [(NOUN, False), (NOUN | VERB, True)])
def test_a_frequent_form_must_be_surer_to_join_unless_its_table_is_full(ends, stays):
    counts = {form: n for its in words(STEMS[:70], ends) for form, n in its.items()}
    vocabulary = vocabulary_of(counts | {STEMS[0] + "o": 5000})
    found = agglomerative(vocabulary, Splits.of([]), {**load_weights(), "member": always(0.75)})
    alone = set(counts) - {vocabulary.forms[form] for form in found.form}
    assert alone == (set() if stays else {STEMS[0] + "o"})


@pytest.mark.parametrize(
    ("verb", "count", "merges"), [("leist", 1, True), ("leist", 50, False), ("geleist", 50, True)]
)
def test_frequent_groups_that_begin_alike_must_be_surer_to_merge(verb, count, merges):
    lexemes = [verb + "en", verb + "et"], ["leistung", "leistungen"]
    vocabulary = vocabulary_of({"zz": 1} | {form: count for its in lexemes for form in its})
    a, b = np.array([[vocabulary.forms.index(form) for form in its] for its in lexemes]).T
    graph = SimpleNamespace(forms=Forms.of(vocabulary), a=a, b=b, p=np.ones(2))

    def judge(groups):
        larger, smaller = groups.of_form[a]
        return np.array([larger]), np.array([smaller]), np.array([0.5])

    assert (len(set(grow(graph, judge).of_form[a])) == 1) == merges


def test_known_stems_teach_their_rule_to_other_forms():
    vocabulary = vocabulary_of(stem + end for stem in [*STEMS[:20], "lanun"] for end in ("a", "ix"))
    known = [i for i, form in enumerate(vocabulary.forms) if form[:5] in STEMS[:20]]
    weights = {
        "link": lambda inputs: np.full(len(inputs["completeness"]), 0.5, "f"),
        **dict.fromkeys(["merge", "member"], lambda inputs: expit(inputs["best_link"])),
    }

    def joins_others(stem_length):
        splits = Splits.of((i, 0, stem_length) for i in known)
        found = settle(vocabulary, agglomerative(vocabulary, splits, weights))
        lexeme = dict(zip(found.form.tolist(), found.lexeme.tolist(), strict=True))
        one, other = (lexeme[vocabulary.forms.index("lanun" + end)] for end in ("a", "ix"))
        return one == other

    assert joins_others(5) and not joins_others(6)


@pytest.mark.parametrize(
    ("name", "least_f", "least_coherence"), [("el_gdt", 90.5, 72), ("cs_fictree", 91.5, 76)]
)
def test_accuracy_on_real_text_does_not_fall(data, name, least_f, least_coherence):
    text = Text.of(data, name)
    f, coherence, false_paradigms, wrong_joins = text.scores(learn_table(text.words, Settings()))
    assert f > least_f and coherence > least_coherence
    assert false_paradigms < 3 and wrong_joins < 3.5

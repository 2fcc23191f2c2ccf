import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms.core.records import Given, Lexemes, Vocabulary
from spacy_paradigms.learning.evidence import settle


def settled(groups, *statements):
    """Each lexeme as `prefix|stem|suffix` strings, with a star on irregular forms."""
    found = {form: i for i, group in enumerate(groups) for form in group.split()}
    forms = sorted(found)
    vocabulary = Vocabulary(forms, np.ones(len(forms), int), given=sorted(statements))
    rows = settle(vocabulary, Lexemes.of(range(len(forms)), [found[form] for form in forms]))
    lexemes = {}
    for i, lexeme, start, end, irregular in zip(
        rows.form, rows.lexeme, rows.start, rows.end, rows.irregular, strict=True
    ):
        form = forms[i]
        text = f"{form[:start]}|{form[start:end]}|{form[end:]}" + "*" * int(irregular)
        lexemes.setdefault(lexeme, []).append(text)
    return {" ".join(texts) for texts in lexemes.values()}


@pytest.mark.parametrize(
    ("group", "splits"),
    [
        ("and", "|and|"),
        ("walk walked walks", "|walk| |walk|ed |walk|s"),
        ("haus häuser", "|haus| |häus|er"),
        ("άνθρωποσ ανθρώπου", "|άνθρωπο|σ |ανθρώπο|υ"),
        ("gemacht machen macht", "ge|mach|t |mach|en |mach|t"),
        ("anasoma ninasoma tulisoma", "ana|soma| nina|soma| tuli|soma|"),
        ("pies psa psem psu", "|pies| |ps|a |ps|em |ps|u"),
        ("go goes going went", "|go| |go|es |go|ing |went|*"),
    ],
)
def test_a_lexeme_is_split_at_its_stem(group, splits):
    assert settled([group]) == {splits}


def test_a_lemma_brings_its_own_lexeme_along():
    assert settled(["go goes", "went"], Given("went", lemma="go")) == {"|go| |go|es |went|*"}


def test_given_lemmas_part_a_lexeme_and_each_form_follows_the_nearest():
    statements = Given("nations", lemma="nation"), Given("nationally", lemma="nationalize")
    assert settled(["nation nationalized nationally nations"], *statements) == {
        "|nation| |nation|s",
        "|national|ized |national|ly",
    }


def test_a_given_split_shows_the_stem_to_the_other_forms():
    assert settled(["walked walker"], Given("walked", 0, 4)) == {"|walk|ed |walk|er"}


def test_a_far_commoner_form_does_not_follow_an_irregular_one():
    words = Vocabulary(
        ["nie", "niego", "niemu"], np.array([900, 9, 5]), given=[Given("niego", lemma="on")]
    )
    nie, niego, niemu = settle(words, Lexemes.of([0, 1, 2], 0)).lexeme
    assert nie != niego == niemu


def test_a_lone_form_is_split_against_its_lemma():
    assert settled(["dogs"], Given("dogs", lemma="dog")) == {"|dog|s"}


def test_one_stem_with_two_lemmas_is_two_lexemes():
    statements = Given("bats", 0, 3, "bat"), Given("bated", 0, 3, "bate")
    assert settled(["bated bats"], *statements) == {"|bat|s", "|bat|ed"}


def test_a_correction_replaces_other_statements_and_takes_only_its_form_away():
    statements = Given("talks", lemma="talk"), Given("talks", lemma="talks", corrected=True)
    assert settled(["talk talked talks"], *statements) == {"|talk| |talk|ed", "|talks|"}


@given(st.dictionaries(st.text("abcá", min_size=1, max_size=7), st.integers(-1, 4), min_size=1))
def test_any_grouping_is_settled_as_the_record_promises(found):
    forms = sorted(found)
    grouped = [i for i, form in enumerate(forms) if found[form] >= 0]
    answer = Lexemes.of(grouped, [found[forms[i]] for i in grouped])
    rows = settle(Vocabulary(forms, np.zeros(len(forms), int)), answer)
    assert rows.form.tolist() == list(range(len(forms)))
    assert set(rows.lexeme) == set(range(rows.lexeme.max() + 1))
    for i, form in enumerate(forms):
        assert 0 <= rows.start[i] < rows.end[i] <= len(form)
        together = {forms[j] for j in np.flatnonzero(rows.lexeme == rows.lexeme[i])}
        assert together == ({f for f in forms if found[f] == found[form] >= 0} or {form})

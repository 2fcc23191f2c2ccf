from os.path import commonprefix

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_paradigms.core.arrays import group_best, number, ordering, ranges
from spacy_paradigms.core.letters import Letters, joined

forms = st.lists(st.text("abäж한𐐨", min_size=1, max_size=6), min_size=1, max_size=8)


@given(forms)
def test_pieces_share_a_fingerprint_just_when_they_are_equal(forms):
    spans = [
        (i, start, end)
        for i, form in enumerate(forms)
        for end in range(len(form) + 1)
        for start in range(end + 1)
    ]
    fingerprints = Letters.of(forms).piece(*np.array(spans).T).tolist()
    texts = [forms[i][start:end] for i, start, end in spans]
    assert len(set(zip(texts, fingerprints, strict=True))) == len(set(texts))
    assert len(set(fingerprints)) == len(set(texts))


@given(forms)
def test_fingerprints_can_be_joined(forms):
    letters, everyone = Letters.of(forms), np.arange(len(forms))
    whole, doubled = letters.piece(everyone, 0, letters.lengths), Letters.of([f + f for f in forms])
    expected = doubled.piece(everyone, 0, doubled.lengths)
    assert joined(whole, letters.lengths, whole).tolist() == expected.tolist()


@given(forms)
def test_views_and_common_prefixes(forms):
    letters, everyone = Letters.of(forms), np.arange(len(forms))
    assert [letters.mirrored().text(i) for i in everyone] == [form[::-1] for form in forms]
    assert [letters.unmarked().text(i) for i in everyone] == [f.replace("ä", "a") for f in forms]
    shared = [len(commonprefix([form, forms[0]])) for form in forms]
    assert letters.common_prefix(everyone, 0 * everyone).tolist() == shared


@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-3, 3)))
def test_keys_of_any_range_are_ordered_and_numbered(keys):
    keys = np.array(keys, np.int64)
    assert ordering(keys).tolist() == np.argsort(keys, kind="stable").tolist()
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    assert [its.tolist() for its in number(keys)] == [numbers.tolist(), first.tolist()]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-3, 3)), min_size=1))
def test_grouping(rows):
    group, values = np.array(rows).T
    numbers, example = number(values)
    assert values[example].tolist() == sorted(set(values))
    assert (values[example][numbers] == values).all()
    assert group_best(group, values, 5).tolist() == [
        max(((value, i) for i, (g, value) in enumerate(rows) if g == wanted), default=(0, -1))[1]
        for wanted in range(5)
    ]
    spelled = [(i, n) for i, (size, start) in enumerate(rows) for n in range(start, start + size)]
    assert list(zip(*ranges(values, group), strict=True)) == spelled

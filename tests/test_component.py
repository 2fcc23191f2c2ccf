import gc
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_paradigms import ParadigmsError
from spacy_paradigms.cli import main
from spacy_paradigms.core.collector import collector_paused
from spacy_paradigms.table.choosing import labeller

CORPORA = Path(__file__).parents[1] / "corpora"


@pytest.fixture(scope="module")
def nlp(verbs):
    nlp = spacy.blank("en")
    nlp.add_pipe("paradigms").learn(" ".join(verbs))
    return nlp


@pytest.fixture
def fresh():
    """Make a new component in a pipeline that is otherwise empty."""

    def make(**config):
        nlp = spacy.blank("xx")
        return nlp, nlp.add_pipe("paradigms", config=config)

    return make


def labels(tokens):
    return [(t._.prefix, t._.stem, t._.suffix, t._.base_form, t._.paradigm) for t in tokens]


def example(nlp, **lemmas):
    doc = Doc(nlp.vocab, words=list(lemmas), lemmas=list(lemmas.values()))
    return Example(Doc(nlp.vocab, words=list(lemmas)), doc)


def test_tokens_get_the_tables_analyses(nlp):
    table = nlp.get_pipe("paradigms").table
    doc = nlp("Walked jumps blorking , 42")
    assert [token._.analyses for token in doc] == [table.analyze(token.text) for token in doc]
    assert labels(doc)[1] == ("", "jump", "s", "jump", table.paradigm_of("walk"))
    assert labels(doc)[-1] == ("", "42", "", "42", "")
    assert not doc.has_annotation("LEMMA")


def test_batches_and_a_full_cache_change_no_label(nlp, monkeypatch):
    texts = ["walks kicked", "", "zorbing walks", "a b c d e f", "talked"]
    expected = [labels(nlp(text)) for text in texts]
    monkeypatch.setattr(labeller, "SIZE", 3)
    assert [labels(doc) for doc in nlp.pipe(texts, batch_size=2)] == expected


def test_a_stream_of_new_words_does_not_grow_the_cache(nlp, monkeypatch):
    monkeypatch.setattr(labeller, "SIZE", 100)
    remembering = labeller.Labeller(nlp.get_pipe("paradigms").table)
    for start in range(0, 1000, 10):
        orths = np.arange(start, start + 10)
        remembering.label(orths, {orth: f"word{orth}" for orth in orths.tolist()}, [10])
        assert (
            10 <= len(remembering._labels) <= 110
            and len(remembering._words) + len(remembering._ahead) < 300
        )


def test_use_before_learning(fresh):
    nlp, component = fresh()
    for use in (
        lambda: nlp("walks"),
        lambda: list(nlp.pipe(["walks"])),
        lambda: component.correct("walks", base_form="walk"),
    ):
        with pytest.raises(ParadigmsError, match=r"no table yet.*learn"):
            use()
    with pytest.raises(ParadigmsError, match="nothing to learn from"):
        nlp.initialize()


def test_an_untrained_pipeline_can_be_saved_but_a_lost_table_is_an_error(fresh, verbs, tmp_path):
    nlp, _ = fresh(distance="hamming")
    nlp.from_bytes(nlp.to_bytes()).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    with pytest.raises(ParadigmsError, match="no table yet"):
        loaded("walks")
    loaded.get_pipe("paradigms").learn(verbs)
    loaded.to_disk(tmp_path)
    assert spacy.load(tmp_path)("walks")[0]._.base_form == "walk"
    (tmp_path / "paradigms" / "table.msgpack").unlink()
    with pytest.raises(ParadigmsError, match="Could not read the table"):
        spacy.load(tmp_path)


@pytest.mark.parametrize("config", [{"cut": 0}, {"cut": "best"}, {"seed": -1}, {"distance": 3}])
def test_a_bad_setting_is_refused_at_once(fresh, config):
    with pytest.raises(ParadigmsError, match=next(iter(config))):
        fresh(**config)


def test_settings_reach_the_table_and_the_saved_config(fresh, verbs, tmp_path):
    nlp, component = fresh(distance="hamming", extractor={"name": "trie", "kappa": 0.002}, cut=1)
    component.learn(verbs)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("paradigms")
    assert loaded.settings == loaded.table.settings == component.settings
    assert loaded.settings.extractor == {"name": "trie", "kappa": 0.002}


def test_bytes_and_pickles(nlp, fresh):
    component = nlp.get_pipe("paradigms")
    expected = labels(nlp("walks zorbed"))
    for copy in (
        fresh()[1].from_bytes(component.to_bytes()),
        pickle.loads(pickle.dumps(component)),
    ):
        assert labels(copy(nlp.make_doc("walks zorbed"))) == expected


def test_a_string_strings_and_docs_teach_the_same(nlp, fresh, verbs):
    _, component = fresh()
    tables = set()
    for texts in (" ".join(verbs), iter(verbs), Doc(nlp.vocab, verbs), map(nlp.make_doc, verbs)):
        component.learn(texts)
        tables.add(component.to_bytes())
    assert len(tables) == 1


def test_lemmas_on_docs_count_only_on_request(fresh, verbs):
    nlp, component = fresh()
    docs = [Doc(nlp.vocab, verbs), example(nlp, went="go").reference]
    component.learn(docs)
    assert nlp("went")[0]._.base_form == "went"
    component.learn(docs, use_lemmas=True)
    assert nlp("went")[0]._.base_form == "go"


def test_initialize_learns_from_reference_docs_or_from_inputs(fresh):
    nlp, component = fresh()
    nlp.initialize(lambda: [example(nlp, went="go", walks="walk")])
    assert nlp("went")[0]._.base_form == "go"
    nlp.initialize()  # with nothing to learn from, the table stays
    assert len(component.table) == 2

    nlp.config["initialize"]["components"]["paradigms"] = {"inputs": str(CORPORA / "en.txt")}
    nlp.initialize(lambda: [example(nlp, zorbed="zorb")])
    assert "harbour" in component.table and "zorbed" not in component.table


def test_initialize_refuses_the_sample_of_a_streamed_corpus(fresh):
    nlp, _ = fresh()
    nlp.config["training"]["max_epochs"] = -1
    with pytest.raises(ParadigmsError, match="first 100 examples"):
        nlp.initialize(lambda: islice([example(nlp, walks="walk")] * 200, 100))


def test_score(nlp):
    scores = nlp.evaluate([example(nlp, walks="walk", walked="walk", jumps="leap", kicks="kick")])
    assert scores["base_form_acc"] == 0.75
    assert scores["given_base_form_acc"] is None


def test_set_lemma_fills_only_empty_lemmas(nlp, fresh):
    _, component = fresh(set_lemma=True)
    component.table = nlp.get_pipe("paradigms").table
    docs = [Doc(nlp.vocab, ["Walked", "kicks", "!"], lemmas=["", "punt", ""]), Doc(nlp.vocab)]
    assert [[t.lemma_ for t in doc] for doc in component.pipe(docs)] == [["walk", "punt", "!"], []]


def test_memory_zones(nlp, fresh):
    other, component = fresh(set_lemma=True)
    component.table = nlp.get_pipe("paradigms").table
    seen = []
    for _ in range(2):
        with other.memory_zone():
            seen.append([(t.lemma_, t._.base_form) for t in other("frobnicked walks")])
        assert "frobnicked" not in other.vocab.strings
    assert seen[0] == seen[1] == [("frobnick", "frobnick"), ("walk", "walk")]


def test_sliced_and_joined_docs_keep_their_labels(nlp):
    first, second = nlp("walks , jumped kicks"), nlp("talking zorbed")
    bare = nlp.make_doc("walks")
    for start, end in [(0, 2), (2, 4), (3, 4)]:
        assert labels(first[start:end].as_doc(copy_user_data=True)) == labels(first[start:end])
    joined = Doc.from_docs([bare, first, nlp(""), second, bare])
    assert labels(joined) == labels([*bare, *first, *second, *bare])
    assert labels(joined[4:6].as_doc(copy_user_data=True)) == labels([first[3], second[0]])


def test_labelling_a_joined_doc_again_leaves_nothing_stale(nlp, fresh):
    _, component = fresh()
    component.table = nlp.get_pipe("paradigms").table
    joined = Doc.from_docs([nlp("walks"), nlp("talks")])
    component.correct("talks", base_form="talks")
    assert component(joined)[1:].as_doc(copy_user_data=True)[0]._.base_form == "talks"


def test_retokenized_tokens_lose_the_old_tokens_labels(nlp):
    doc = nlp("walks jumped kicks talkedwalking")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[3], ["talked", "walking"], heads=[(doc[3], 0), (doc[3], 0)])
    assert [t._.base_form for t in doc] == ["walks jumped", "kick", "talked", "walking"]
    assert [t._.base_form for t in nlp(doc)] == ["walks jumped", "kick", "talk", "walk"]


def test_a_value_can_be_assigned(nlp):
    doc = nlp("walks walks ice cream")
    doc[0]._.base_form = "stroll"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:], attrs={"_": {"base_form": "gelato"}})
    assert [token._.base_form for token in doc] == ["stroll", "walk", "gelato"]


def test_a_value_can_be_assigned_in_a_doc_that_was_never_labelled(nlp):
    for read in (lambda doc: doc._.base_forms), (lambda doc: [t._.base_form for t in doc]):
        doc = nlp.make_doc("walks went")
        doc[1]._.base_form = "go"
        assert read(doc) == ["walks", "go"]


def test_a_piece_that_cannot_be_found_does_not_save_its_neighbours(nlp):
    piece = nlp("walks secret")[:1].as_doc(copy_user_data=True)
    gc.freeze()
    try:
        with pytest.raises(ParadigmsError, match=r"Read its doc\._\.base_forms"):
            piece.to_bytes()
        assert piece._.base_forms == ["walk"] and b"secret" not in piece.to_bytes()
    finally:
        gc.unfreeze()


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_labelling_leaves_the_collector_as_it_was(nlp, switch):
    switch()
    nlp("walks")
    was_on = gc.isenabled()
    gc.enable()
    assert was_on == (switch is gc.enable)


def test_the_collector_runs_between_docs_and_after_an_error(nlp, fresh):
    assert [gc.isenabled() for _ in nlp.pipe(["walks"] * 3, batch_size=2)] == [True] * 3
    with pytest.raises(ParadigmsError, match="no table yet"):
        fresh()[0]("walks")
    assert gc.isenabled()


def test_a_pause_that_ends_as_another_threads_begins_leaves_the_collector_on(monkeypatch):
    def switch_threads_after_asking():
        monkeypatch.undo()
        was_on = gc.isenabled()
        first.__exit__(None, None, None)
        return was_on

    (first := collector_paused()).__enter__()
    monkeypatch.setattr(gc, "isenabled", switch_threads_after_asking)
    with collector_paused():
        pass
    was_on = gc.isenabled()
    gc.enable()
    assert was_on


@pytest.mark.parametrize("command", [["plugins"], ["lookup", "absent", "walks"]])
def test_a_command_leaves_the_collectors_threshold_as_it_was(command):
    usual = gc.get_threshold()
    gc.set_threshold(1234)
    main(command)
    threshold = gc.get_threshold()
    gc.set_threshold(*usual)
    assert threshold == (1234, *usual[1:])


def test_threads_that_share_a_pipeline_get_their_own_words_labels(nlp, fresh):
    shared, component = fresh()
    component.table = nlp.get_pipe("paradigms").table
    words = ["".join(letters) + "ed" for letters in product("bdgk", "aeiou", "lmnr", "pstz")]
    docs, usual = list(map(shared.make_doc, words)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            found = list(map(labels, threads.map(component, docs)))
    finally:
        sys.setswitchinterval(usual)
    assert found == list(map(labels, nlp.pipe(words)))


def test_an_interrupted_call_leaves_no_labels_for_the_next(nlp, fresh, monkeypatch):
    def interrupt(texts):
        raise KeyboardInterrupt

    interrupted, component = fresh()
    component.table = nlp.get_pipe("paradigms").table
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(labeller.casing, "traits", interrupt)
        interrupted("walks")
    assert interrupted("jumped")._.base_forms == ["jump"]


def test_an_attribute_of_other_code_is_not_taken_over(fresh):
    Token.set_extension("theirs_stem", default="theirs")
    try:
        with pytest.raises(ParadigmsError, match=r"token\._\.theirs_stem.*attribute_prefix"):
            fresh(attribute_prefix="theirs_")
    finally:
        Token.remove_extension("theirs_stem")


def test_matcher(nlp):
    label = nlp.get_pipe("paradigms").table.paradigm_of("walk")
    doc = nlp("3 kicks , jumped")
    for value in (label, {"IN": [label]}, {"REGEX": "."}):
        matcher = Matcher(nlp.vocab)
        matcher.add("VERB", [[{"_": {"paradigm": value}}]])
        assert [span.text for span in matcher(doc, as_spans=True)] == ["kicks", "jumped"]


def test_a_trained_pipeline_stays_intact(verbs):
    nlp = spacy.blank("xx")
    nlp.add_pipe("tagger")
    nlp.add_pipe("entity_ruler")
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("a b c"), {"tags": list("ABC")})])
    nlp.get_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Anna"}])
    text = "Anna walked and jumps"
    before, weights = nlp(text).to_json(), nlp.get_pipe("tagger").to_bytes(exclude=["vocab"])
    nlp.add_pipe("paradigms", first=True).learn(verbs)
    assert nlp(text).to_json() == before
    assert nlp.get_pipe("tagger").to_bytes(exclude=["vocab"]) == weights
    assert nlp(text)[1]._.base_form == "walk"


def test_loading_and_labelling_import_nothing_that_learns(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = (
        "import sys, spacy; print(spacy.load(sys.argv[1])('walks')[0]._.base_form, "
        "*{'scipy', 'pluggy', 'spacy_paradigms.learning', 'spacy_paradigms_ga'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path]).split() == [b"walk"]

"""A handful of lemmas beside a real frequency list spoils no other word."""

import pytest
import spacy

from spacy_paradigms.core.records import Token
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.corpus.counting import Counts
from spacy_paradigms.corpus.tokens import Tokens
from spacy_paradigms.learning import learn_table

wordfreq = pytest.importorskip("wordfreq")

GERMAN = """
Die/der/DET Kinder/Kind/NOUN spielen/spielen/VERB im/in/ADP Garten/Garten/NOUN
Er/er/PRON kaufte/kaufen/VERB zwei/zwei/NUM neue/neu/ADJ Bücher/Buch/NOUN
Wir/wir/PRON haben/haben/AUX die/der/DET Frauen/Frau/NOUN gesehen/sehen/VERB
Das/der/DET Wetter/Wetter/NOUN ist/sein/AUX heute/heute/ADV schön/schön/ADJ
Sie/sie/PRON wohnt/wohnen/VERB in/in/ADP einer/ein/DET kleinen/klein/ADJ Stadt/Stadt/NOUN
Die/der/DET Züge/Zug/NOUN fahren/fahren/VERB sehr/sehr/ADV schnell/schnell/ADV
"""


def pipeline(lang, sentences, words):
    nlp = spacy.blank(lang)
    counts = Counts(Tokens(nlp))
    for word in wordfreq.top_n_list(lang, words):
        counts.tally.add_folded(word, round(10**9 * wordfreq.get_frequency_dict(lang)[word]))
    for line in sentences.strip().splitlines():
        counts.add_sentence([Token(*token.split("/")) for token in line.split()])
    nlp.add_pipe("paradigms").table = learn_table(counts.vocabulary(), Settings())
    return nlp


def test_six_sentences_leave_other_german_words_their_base_forms():
    nlp = pipeline("de", GERMAN, 25_000)
    assert nlp("Bäume Hunde Tische grüne")._.base_forms == ["Baum", "Hund", "Tisch", "grün"]


@pytest.mark.parametrize(
    ("lang", "sentence", "words"),
    [
        ("pt", "Eu/eu canto/cantar e/e falo/falar", "queijo vinho Lisboa"),
        ("en", "She/she walked/walk singing/sing songs/song", "thing bed London"),
    ],
)
def test_one_sentence_makes_up_no_lemma_and_takes_no_capital_away(lang, sentence, words):
    nlp = pipeline(lang, sentence, 12_000)
    assert nlp(f"a {words}")._.base_forms[1:] == words.split()
    table = nlp.get_pipe("paradigms").table
    assert sum(its.analysis.base_form not in table for its in table.entries()) < 60

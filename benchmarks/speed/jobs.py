"""The work that child processes do: ours, then the peers'."""

import pickle
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from .process import timed


def command(*arguments: object) -> None:
    """A command of ours, timed once its imports are done."""
    import spacy_paradigms.component
    import spacy_paradigms.learning
    from spacy_paradigms.cli import main

    spacy_paradigms.learning.registry.offers()
    with timed():
        status = main(list(map(str, arguments)))
    sys.exit(status)


def learn(path: Path, lang: str, output: Path) -> None:
    """Learn from a list of words and counts through the Python API, and save the table."""
    import spacy_paradigms

    with path.open(encoding="utf-8") as file:
        rows = (sorted(line.split(), key=str.isdigit) for line in file)
        counts = {word: int(count) for word, count in rows}
    spacy_paradigms.learn(counts, lang=lang).to_disk(output)


def cluster(path: Path, distance: str, linkage: str, cut: str | int) -> None:
    """Find the paradigms of settled lexemes."""
    from spacy_paradigms.core.lexicon import Lexicon
    from spacy_paradigms.core.settings import Settings
    from spacy_paradigms.learning import stages
    from spacy_paradigms.learning.network import load_weights

    settings = Settings(distance=distance, linkage=linkage, cut=cut)
    find_paradigms = stages(settings, load_weights())["paradigms"]
    words, lexemes = pickle.loads(path.read_bytes())
    with timed():
        find_paradigms(Lexicon.of(words, lexemes))


def label_one_word(model: Path, word: str) -> None:
    """Load a pipeline and print a word's base form. Both sides use this."""
    import spacy

    nlp = spacy.load(model)
    doc = nlp.make_doc(word)
    doc[0].pos_ = "NOUN"  # the Polish lemmatizer has a table for each part of speech
    token = nlp(doc)[0]
    print(token.lemma_ or token._.base_form)


def count(path: Path, lang: str, workers: int) -> None:
    import spacy

    from spacy_paradigms import corpus

    _print_fingerprint(corpus.read([path], spacy.blank(lang), workers=workers))


def linguistica_signatures(path: Path) -> None:
    import linguistica

    linguistica.read_wordlist(str(path)).signatures()


def scipy_clusters(path: Path, clusters: int) -> None:
    import numpy as np
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist

    vectors = np.load(path)
    with timed():
        fcluster(linkage(pdist(vectors, "hamming"), "average"), clusters, "maxclust")


def tokenizer_loop(path: Path, lang: str) -> None:
    import spacy

    from spacy_paradigms.core.tally import vocabulary_of

    tokenizer = spacy.blank(lang).tokenizer
    counts: Counter[str] = Counter()
    with path.open(encoding="utf-8") as file:
        for line in file:
            counts.update([token.text for token in tokenizer(line)])
    _print_fingerprint(vocabulary_of(counts, lang))


def _print_fingerprint(words) -> None:
    print(sha256("\n".join(words.forms).encode() + words.counts.tobytes()).hexdigest())

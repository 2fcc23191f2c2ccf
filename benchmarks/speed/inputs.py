"""The inputs, each written to the path that comes first."""

import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

SENTENCE = 25  # words, in made-up text


def frequency_list(path: Path, lang: str, forms: int) -> None:
    """The most frequent words in `wordfreq`, each followed by its count per billion."""
    from wordfreq import get_frequency_dict

    shares = get_frequency_dict(lang).items()
    rows = (f"{word} {round(share * 1e9)}" for word, share in shares if word.isalpha())
    _write(path, islice(rows, forms))


def bible_counts(path: Path, data: Path, forms: int) -> None:
    """The commonest words of the Portuguese Bible, each after its count."""
    from training.data import bible

    words = bible(data, "Portuguese")
    counts = sorted(zip(words.forms, words.counts.tolist(), strict=True), key=lambda row: -row[1])
    _write(path, (f"{times} {word}" for word, times in counts[:forms]))


def bible(path: Path, data: Path, tokens: int) -> None:
    """The Portuguese Bible with its punctuation closed up, cut short or repeated to a length."""
    from training.data import lines

    text = lines(data / "sigmorphon" / "Portuguese.text.txt.gz")
    verses = [(len(line.split()), re.sub(r" ([,.;:!?])", r"\1", line)) for line in text if line]
    with path.open("w", encoding="utf-8") as file:
        while tokens > 0:
            for length, verse in verses:
                if tokens > 0:
                    file.write(verse + "\n")
                tokens -= length


def treebank_text(path: Path, data: Path, name: str, tokens: int) -> None:
    """A treebank's words, cut short or repeated to a length."""
    from training.data import treebank_tokens

    words = islice(cycle(token.form for token in treebank_tokens(data, name)), tokens)
    _write(path, _sentences(words))


def test_sentences(path: Path, data: Path, name: str) -> None:
    """A treebank's test part: a sentence a line, with tabs between its words."""
    from training.data import sentences

    _write(path, ("\t".join(token.form for token in its) for its in sentences(data, name, "test")))


def bible_tokens(path: Path, data: Path, tokens: int) -> None:
    """The start of the Portuguese Bible: a verse a line, with tabs between its tokens."""
    from training.data import lines

    verses = filter(None, map(str.split, lines(data / "sigmorphon" / "Portuguese.text.txt.gz")))
    _write(path, ("\t".join(verse) for verse in verses if (tokens := tokens - len(verse)) > 0))


def new_words(path: Path, known: Path, tokens: int) -> None:
    """Portuguese words that the `known` text lacks, each once. Made-up ones follow the last."""
    from wordfreq import iter_wordlist

    seen = set(re.findall(r"\w+", known.read_text("utf-8").lower()))
    real = [word for word in iter_wordlist("pt") if word.isalpha() and word not in seen]
    letters = str.maketrans("0123456789", "bcdfghjklm")
    prefixes = (f"{turn}ü".translate(letters) if turn else "" for turn in count())
    words = islice((prefix + word for prefix in prefixes for word in real), tokens)
    _write(path, _sentences(words))


def word_list(path: Path, data: Path, name: str, every: int) -> None:
    """The forms of every n-th lexeme of `lexemes/<name>`."""
    _write(path, sorted({form for forms in _tables(data, name, every).values() for form in forms}))


def most_of_word_list(path: Path, data: Path, name: str, forms: int) -> None:
    """So many forms of `lexemes/<name>`, from lexemes drawn at random."""
    tables = list(_tables(data, name, 1).values())
    Random(0).shuffle(tables)
    _write(path, islice(dict.fromkeys(form for table in tables for form in table), forms))


def class_table(path: Path, data: Path, name: str, stems: int) -> None:
    """The first stems of `classes/<name>`, with their splits and opaque ids."""
    from training.data import stems as load

    rows = (
        f"{form}\t{stem.stem}\t{index}\t{times}"
        for index, stem in enumerate(load(data, name, stems))
        for form, times in stem.counts.items()
    )
    _write(path, ["form\tstem\tlexeme\tcount", *rows])


def settled(path: Path, table: Path) -> None:
    """What clustering starts from, pickled: a table's vocabulary and its lexemes."""
    import spacy

    from spacy_paradigms import corpus
    from spacy_paradigms.core.arrays import NONE
    from spacy_paradigms.learning import registry
    from spacy_paradigms.learning.evidence import settle

    words = corpus.read([table], spacy.blank("xx"))
    found = registry.select("extractor", "stems")(words, registry.select("stemmer", "gold")(words))
    lexemes = settle(words, found)
    # The statements have done their work, and would only add to the memory of the reading process.
    lexemes.given[:] = NONE
    path.write_bytes(pickle.dumps((replace(words, given=()), lexemes)))


def suffix_vectors(path: Path, lexemes: Path) -> None:
    """The stems of `settled` lexemes, as a dense matrix in NumPy's format."""
    import numpy as np

    from spacy_paradigms.learning.clustering.vectors import Stems

    with path.open("wb") as file:
        np.save(file, Stems.of(*pickle.loads(lexemes.read_bytes())).vectors.toarray() > 0)


def trained(path: Path, words: Path, lang: str) -> None:
    """Our pipeline, with the default settings."""
    from spacy_paradigms.cli import main

    sys.exit(main(["train", str(words), "--lang", lang, "--output", str(path)]))


def lookup_pipeline(path: Path, lang: str, mode: str) -> None:
    """A blank pipeline with spaCy's lookup lemmatizer."""
    import spacy

    nlp = spacy.blank(lang)
    nlp.add_pipe("lemmatizer", config={"mode": mode}).initialize()
    nlp.to_disk(path)


def _tables(data: Path, name: str, every: int) -> dict[str, list[str]]:
    from training.data import lexeme_members

    tables = defaultdict(list)
    for form, lemma in lexeme_members(data, name):
        tables[lemma].append(form)
    return {lemma: tables[lemma] for lemma in sorted(tables)[::every]}


def _sentences(words: Iterator[str]) -> Iterator[str]:
    return iter(lambda: " ".join(islice(words, SENTENCE)), "")


def _write(path: Path, rows: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(row + "\n" for row in rows)

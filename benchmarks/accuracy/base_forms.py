"""The base form of words whose lexeme the table has never seen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from os.path import commonprefix
from pathlib import Path

from spacy_paradigms.core.records import Given, Vocabulary
from spacy_paradigms.core.settings import Settings
from spacy_paradigms.core.words import key
from spacy_paradigms.learning import learn_table
from training.data import Stem, stems, vocabulary
from training.languages import held_out

from ..markdown import print_table

LEARNED, TESTED = 10_000, 1_000


def lemmatized(chosen: Sequence[Stem], lang: str) -> Vocabulary:
    """The forms of these stems, each with its split and lemma."""
    counts: Counter[str] = Counter()
    given = []
    for stem in chosen:
        counts.update(stem.counts)
        for form, count in stem.counts.items():
            given.append(Given(form, 0, len(stem.stem), stem.lemma, times=count))
    return vocabulary(counts, lang, given)


def unseen_forms(learned: Sequence[Stem], tested: Sequence[Stem]) -> dict[str, set[str]]:
    """The tested stems' forms that no learned stem has, with the keys of their lemmas."""
    seen = {form for stem in learned for form in stem.counts}
    lemmas = defaultdict(set)
    for stem in tested:
        for form in stem.counts.keys() - seen:
            lemmas[form].add(key(stem.lemma))
    return dict(sorted(lemmas.items()))


def longest_known_ending(learned: Sequence[Stem]) -> Callable[[str], str]:
    """The baseline: change a word as most forms with its longest known ending change."""
    changes = defaultdict(Counter)
    for stem in learned:
        lemma = key(stem.lemma)
        for form in stem.counts:
            same = len(commonprefix([form, lemma]))
            for start in range(same + 1):
                changes[form[start:]][len(form) - same, lemma[same:]] += 1

    def base_form(word: str) -> str:
        ending = next(word[start:] for start in range(1, len(word) + 1) if word[start:] in changes)
        cut, added = changes[ending].most_common(1)[0][0]
        return word[: len(word) - cut] + added

    return base_form


def run(data: Path) -> None:
    rows = []
    for name in ("ru", "pl"):
        chosen = stems(data, name, LEARNED + TESTED)
        learned, gold = chosen[:LEARNED], unseen_forms(chosen[:LEARNED], chosen[LEARNED:])
        table = learn_table(
            lemmatized(learned, name), Settings(extractor="stems"), weights=held_out(name)
        )
        baseline = longest_known_ending(learned)
        theirs = sum(baseline(form) in lemmas for form, lemmas in gold.items())
        ours = sum(key(table.analyze(f)[0].base_form) in lemmas for f, lemmas in gold.items())
        shares = (100 * right / len(gold) for right in (theirs, ours, ours - theirs))
        rows.append((name, len(gold), *shares))
    print(
        f"Base-form accuracy (%) on the forms of {TESTED:,} stems of `classes/`, after learning "
        f"from the splits and lemmas of the {LEARNED:,} more frequent ones.\n"
    )
    print_table(("Set", "Unseen forms", "Longest known ending", "Ours", "Lead"), rows)

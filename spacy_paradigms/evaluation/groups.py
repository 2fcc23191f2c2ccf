"""How well forms were grouped into lexemes, and lexemes into paradigms."""

from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np

from ..core.words import key
from . import scores
from .gold import gold_lexeme
from .results import Mistake, Result, Row, grouped, listed, parts


def score_lexemes(rows: list[Row], lang: str, worst: int) -> Result:
    """Compare the forms that each form is found with to those that it belongs with."""
    form = _numbers(row.said.form for row in rows)
    lexeme = _numbers(gold_lexeme(row.said, lang) for row in rows)
    firsts = [rows[place] for place in np.unique(form, return_index=True)[1]]
    # Guesses that join no known lexeme belong together if they have one base form.
    found = _numbers(
        key(row.found.base_form, lang) if row.found.lexeme is None else row.found.lexeme
        for row in firsts
    )
    given = np.array([any(gold_lexeme(said, lang) for said in row.told) for row in firsts])
    precisions, recalls = scores.form_scores(form, lexeme, found)
    covered, memberships = scores.best_match(form, lexeme, found)

    result = Result("forms")
    for part, chosen in parts(given):
        precision, recall = float(precisions[chosen].mean()), float(recalls[chosen].mean())
        result.counts[part] = int(chosen.sum())
        result.scores[part] = {
            "lexeme_p": precision,
            "lexeme_r": recall,
            "lexeme_f": scores.f_score(precision, recall),
            "best_match_f1": scores.match_f1(covered[chosen], memberships[chosen]),
        }

    def words(forms: Iterable[int]) -> str:
        return listed([firsts[place].word for place in forms])

    # A found lexeme is as bad as all that its forms lose, and is shown by the form that loses most.
    loss = np.where(given, 0, 2 - precisions - recalls)
    losses = np.bincount(found, loss)
    for group in np.argsort(-losses, kind="stable")[: min(worst, np.count_nonzero(losses))]:
        members = np.flatnonzero(found == group)
        loser = members[loss[members].argmax()]
        companions = np.unique(form[np.isin(lexeme, lexeme[form == loser])])
        result.mistakes.append(Mistake(firsts[loser].word, words(members), words(companions)))
    return result


def score_paradigms(rows: list[Row], lang: str, worst: int) -> Result:
    """A gold lexeme counts as being in the paradigm that most of its forms get."""

    def member(row: Row) -> Hashable:
        return gold_lexeme(row.said, lang) or row.said.form, row.said.paradigm

    lexemes = grouped(rows, member)
    gold = np.array([its[0].said.paradigm for its in lexemes], object)
    votes = (Counter(row.found.paradigm for row in its) for its in lexemes)
    found = np.array([its.most_common(1)[0][0] for its in votes], object)
    given = np.array([any(said.paradigm for row in its for said in row.told) for its in lexemes])

    result = Result("lexemes")
    for part, chosen in parts(given):
        jaccard, rand = scores.pair_scores(gold[chosen], found[chosen])
        result.counts[part] = int(chosen.sum())
        *_, class_f = scores.class_scores(gold[chosen], found[chosen])
        result.scores[part] = {"jaccard": jaccard, "rand": rand, "class_f": class_f}

    # A class and a paradigm that are each other's largest overlap agree. Other overlaps are errors.
    overlaps = grouped(np.flatnonzero(~given), lambda place: (gold[place], found[place]))
    classes, paradigms = set(), set()
    for places in sorted(overlaps, key=len, reverse=True):
        expected, label = gold[places[0]], found[places[0]]
        if (expected in classes or label in paradigms) and len(result.mistakes) < worst:
            words = listed([lexemes[place][0].word for place in places])
            result.mistakes.append(Mistake(words, label, expected))
        classes.add(expected)
        paradigms.add(label)
    return result


def _numbers(names: Iterable[Hashable]) -> np.ndarray:
    """Number names as they first appear."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])

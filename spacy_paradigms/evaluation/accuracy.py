"""The share of splits and of base forms that are right."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import NONE
from ..core.records import Given
from ..core.words import key, respell
from .results import Mistake, Result, Row, grouped, parts


class _Answer(NamedTuple):
    if_wrong: Mistake
    right: bool
    given: bool
    weight: int = 1


def score_splits(rows: list[Row], lang: str, worst: int) -> Result:
    """A form is right if its stem is one of its gold stems."""
    answers = []
    for its in grouped(rows, lambda row: row.said.form):
        _, word, found, told = its[0]
        stems = {said.form[said.start : said.end]: _written(said) for said, *_ in its}
        mistake = Mistake(word, "-".join(filter(None, found[:3])), " or ".join(stems.values()))
        given = any(said.start != NONE for said in told)
        answers.append(_Answer(mistake, key(found.stem, lang) in stems, given))
    return _accuracy("split_acc", "forms", answers, worst)


def score_base_forms(rows: list[Row], lang: str, running_text: bool, worst: int) -> Result:
    """Running text is scored by token and with its case, a table by form and without."""
    answers = []
    for its in ([row] for row in rows) if running_text else grouped(rows, lambda r: r.said.form):
        said, word, found, told = its[0]
        lemmas = dict.fromkeys(row.said.lemma for row in its)
        if running_text:
            right = found.base_form in lemmas
        else:
            right = any(key(found.base_form, lang) == key(lemma, lang) for lemma in lemmas)
        mistake = Mistake(word, found.base_form, " or ".join(lemmas))
        given = any(statement.lemma for statement in told)
        answers.append(_Answer(mistake, right, given, said.times if running_text else 1))
    return _accuracy("base_form_acc", "tokens" if running_text else "forms", answers, worst)


def _accuracy(name: str, unit: str, answers: list[_Answer], worst: int) -> Result:
    mistakes = [its.if_wrong for its in answers if not (its.right or its.given)]
    result = Result(unit, mistakes=list(dict.fromkeys(mistakes))[:worst])
    right, given, weight = np.array([its[1:] for its in answers]).T
    for part, chosen in parts(given > 0):
        result.counts[part] = int(weight[chosen].sum())
        result.scores[part] = {name: float(np.average(right[chosen], weights=weight[chosen]))}
    return result


def _written(said: Given) -> str:
    pieces = said.form[: said.start], said.form[said.start : said.end], said.form[said.end :]
    return respell("-".join(filter(None, pieces)))

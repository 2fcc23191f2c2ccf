"""Fitting the three networks, each on what the ones before it really produce."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.special import expit

from spacy_paradigms.core.arrays import Floats, Ints
from spacy_paradigms.learning.extractors.agglomerative.forms import Forms
from spacy_paradigms.learning.extractors.agglomerative.graph import Graph
from spacy_paradigms.learning.extractors.agglomerative.grouping import ROUNDS, grow
from spacy_paradigms.learning.extractors.agglomerative.groups import Groups
from spacy_paradigms.learning.extractors.agglomerative.links import find_links
from spacy_paradigms.learning.extractors.agglomerative.membership import find_memberships
from spacy_paradigms.learning.extractors.agglomerative.merging import find_merges
from spacy_paradigms.learning.network import Features, Judge, Network

from .descent import averaged, train
from .examples import Examples, Teacher
from .lessons import Lesson

STEPS = 6000
COMMITTEE = 3  # merge networks, averaged: they differ most on what no lesson shows
FOLDS = 5
WARM_UP = 3  # the first pass takes one lesson in so many


class Course:
    """A lesson, with the work on it that every fit shares."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.links = links = find_links(Forms.of(lesson.gold.vocabulary))
        self.link_examples = Teacher(lesson).merges(
            np.arange(len(links.forms)), links.a, links.b, links.features, 2 * lesson.quota
        )


def fit(courses: Sequence[Course]) -> dict[str, Network]:
    link = _train((course.link_examples for course in courses), networks=2)
    graphs = list(_graphs(courses))

    # The first pass merges by the links alone; the second shows the network its own mistakes.
    merges: list[Examples] = []
    for lesson, graph in graphs[::WARM_UP]:
        _grow(lesson, graph, _by_links, merges)
    judge = _train(merges)
    grown = [_grow(lesson, graph, judge, merges) for lesson, graph in graphs]
    merge = _train(merges, COMMITTEE)

    member = _train(
        Teacher(lesson).memberships(groups.of_form, *find_memberships(groups, graph), lesson.quota)
        for (lesson, graph), groups in zip(graphs, grown, strict=True)
    )
    return {"link": link, "merge": merge, "member": member}


def _graphs(courses: Sequence[Course]) -> Iterator[tuple[Lesson, Graph]]:
    """Each lesson's links, judged as a user's are: by a network that never saw their language."""
    languages = sorted({course.lesson.language for course in courses})
    for unseen in (languages[start::FOLDS] for start in range(FOLDS)):
        judge = _train(c.link_examples for c in courses if c.lesson.language not in unseen)
        for course in (c for c in courses if c.lesson.language in unseen):
            if graph := Graph.of(course.links, judge(course.links.features)):
                yield course.lesson, graph


def _grow(lesson: Lesson, graph: Graph, judge: Judge, seen: list[Examples]) -> Groups:
    teacher = Teacher(lesson)

    def watched(groups: Groups) -> tuple[Ints, Ints, Floats]:
        a, b, features = find_merges(groups, graph)
        seen.append(teacher.merges(groups.of_form, a, b, features, lesson.quota // len(ROUNDS)))
        return a, b, judge(features)

    return grow(graph, watched)


def _by_links(features: Features) -> Floats:
    return expit(features["best_link"]) * np.exp(features["pull"].clip(max=0))


def _train(examples: Iterable[Examples], networks: int = 1) -> Network:
    parts = list(examples)
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    truth = columns.pop("truth").astype(np.float32)
    rows = np.column_stack(list(columns.values()))
    return averaged([train(list(columns), rows, truth, STEPS, seed) for seed in range(networks)])

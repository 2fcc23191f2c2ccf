"""Fitting the three networks, each on what the ones before it really produce."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit

from spacy_paradigms.extractors.agglomerative.grouping import ROUNDS, likely_links, merge, seed
from spacy_paradigms.extractors.agglomerative.groups import Groups
from spacy_paradigms.extractors.agglomerative.links import Links, find_links
from spacy_paradigms.extractors.agglomerative.membership import find_memberships
from spacy_paradigms.extractors.agglomerative.merging import find_merges
from spacy_paradigms.extractors.agglomerative.rules import Forms
from spacy_paradigms.network import Features, Judge, Network
from spacy_paradigms.records import Floats

from .descent import train
from .examples import Examples, Teacher
from .lessons import Lesson

STEPS = 8000


class Course:
    """A lesson, with the work on it that every fit shares."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.links = links = find_links(Forms.of(lesson.gold.vocabulary))
        self.link_examples = Teacher(lesson).merges(
            np.arange(len(links.forms)), links.a, links.b, links.features, 2 * lesson.quota
        )


def fit(courses: Sequence[Course]) -> dict[str, Network]:
    link = _train(course.link_examples for course in courses)
    graphs = [(c.lesson, *likely_links(c.links, link(c.links.features))) for c in courses]
    graphs = [(lesson, links, p) for lesson, links, p in graphs if len(p)]

    # The first pass merges by the links alone; the second shows the network its own mistakes.
    merges: list[Examples] = []
    judge: Judge = _by_links
    for _ in range(2):
        grown = [_grow(*graph, judge, merges) for graph in graphs]
        judge = merge_network = _train(merges)

    member = _train(
        Teacher(lesson).memberships(
            groups.of_form, *find_memberships(groups, links, p), lesson.quota
        )
        for (lesson, links, p), groups in zip(graphs, grown, strict=True)
    )
    return {"link": link, "merge": merge_network, "member": member}


def _grow(lesson: Lesson, links: Links, p: Floats, judge: Judge, seen: list[Examples]) -> Groups:
    teacher, groups = Teacher(lesson), seed(links, p)
    for threshold in ROUNDS:
        a, b, features = find_merges(groups, links, p)
        seen.append(teacher.merges(groups.of_form, a, b, features, lesson.quota // len(ROUNDS)))
        groups = merge(groups, a, b, judge(features), threshold)
    return groups


def _by_links(features: Features) -> Floats:
    return expit(features["best_link"]) * np.exp(features["pull"].clip(max=0))


def _train(examples: Iterable[Examples]) -> Network:
    parts = list(examples)
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    truth = columns.pop("truth").astype(np.float32)
    return train(list(columns), np.column_stack(list(columns.values())), truth, STEPS)

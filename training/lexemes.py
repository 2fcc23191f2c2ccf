"""Fitting the extractor's three networks, each on what the ones before it really produce."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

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

from .examples import Teacher
from .languages import FOLDS, weights_folder
from .lessons import Lesson, lessons
from .made_up.lessons import made_up_lessons
from .network import Examples, save, train

STEPS, DECAY = 6000, 0.5
WARM_UP = 3  # the first pass takes one lesson in so many


class Course:
    """A lesson, with the work on it that every fit shares."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.links = links = find_links(Forms.of(lesson.gold.vocabulary))
        inputs = links.describe(np.arange(len(links.a)))
        self.link_examples = Teacher(lesson).merges(
            np.arange(len(links.forms)), links.a, links.b, inputs, 2 * lesson.quota
        )


def fit(data: Path) -> None:
    """Write `lexemes.npz` for each fold and for the package."""
    courses = [Course(lesson) for lesson in chain(lessons(data), made_up_lessons(data))]
    for left_out in None, *FOLDS:
        taught = [course for course in courses if course.lesson.fold != left_out]
        save(networks(taught), weights_folder(left_out) / "lexemes.npz")


def networks(courses: Sequence[Course]) -> dict[str, Network]:
    """The networks by name. Committees differ most on what no lesson shows, so we average them."""
    link = train([course.link_examples for course in courses], STEPS, 2, decay=DECAY)
    graphs = _graphs(courses)

    # The first pass merges by the links alone; the second shows the network its own mistakes.
    merges: list[Examples] = []
    for lesson, graph in graphs[::WARM_UP]:
        _grow(lesson, graph, _by_links, merges)
    judge = train(merges, STEPS, decay=DECAY)
    members = []
    for lesson, graph in graphs:
        groups = _grow(lesson, graph, judge, merges)
        asked = find_memberships(groups, graph)
        members.append(Teacher(lesson).memberships(groups.of_form, *asked, lesson.quota))
    merge = train(merges, STEPS, 3, decay=DECAY)
    return {"link": link, "merge": merge, "member": train(members, STEPS)}


def _graphs(courses: Sequence[Course]) -> list[tuple[Lesson, Graph]]:
    """Each lesson's links, judged as a user's are: by a network that never saw their family."""
    judges = {
        fold: train([c.link_examples for c in courses if c.lesson.fold != fold], STEPS, decay=DECAY)
        for fold in {course.lesson.fold for course in courses}
    }
    return [
        (course.lesson, graph)
        for course in courses
        if (graph := Graph.of(course.links, course.links.judged(judges[course.lesson.fold])))
    ]


def _grow(lesson: Lesson, graph: Graph, judge: Judge, seen: list[Examples]) -> Groups:
    teacher = Teacher(lesson)

    def watched(groups: Groups) -> tuple[Ints, Ints, Floats]:
        a, b, describe = find_merges(groups, graph)
        inputs = describe(slice(None))
        seen.append(teacher.merges(groups.of_form, a, b, inputs, lesson.quota // len(ROUNDS)))
        return a, b, judge(inputs)

    return grow(graph, watched)


def _by_links(inputs: Features) -> Floats:
    return expit(inputs["best_link"]) * np.exp(inputs["pull"].clip(max=0))

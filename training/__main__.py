"""Fit the shipped constants on all languages, and once more without each language."""

import argparse
from itertools import chain
from pathlib import Path

import numpy as np

from spacy_paradigms.learning.extractors.agglomerative import WEIGHTS
from spacy_paradigms.learning.network import Network

from . import LEFT_OUT
from .fitting import Course, fit
from .lessons import lessons
from .made_up.lessons import made_up_lessons


def save(networks: dict[str, Network], path: Path) -> None:
    arrays: dict = {}
    for name, network in networks.items():
        arrays[name] = np.array(network.features)
        arrays |= {f"{name}{depth}": layer for depth, layer in enumerate(network.layers)}
    np.savez_compressed(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("fits", nargs="*", help='"all", or a language to leave out (default: each)')
    args = parser.parse_args()
    courses = [Course(lesson) for lesson in chain(lessons(args.data), made_up_lessons(args.data))]
    for name in args.fits or ["all", *sorted({course.lesson.language for course in courses})]:
        path = WEIGHTS if name == "all" else LEFT_OUT / f"{name}.npz"
        save(fit([course for course in courses if course.lesson.language != name]), path)
        print(path, flush=True)


if __name__ == "__main__":
    main()

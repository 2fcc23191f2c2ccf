"""Fit the shipped weights on all languages, and once more without each fold of families."""

import argparse
from pathlib import Path

from . import cells, lemmas, lexemes, paradigms, questions, tree_cut, votes

# In order: each learns from what the ones before it produce.
FITS = {
    "lexemes": lexemes,
    "paradigms": paradigms,
    "tree_cut": tree_cut,
    "lemmas": lemmas,
    "cells": cells,
    "questions": questions,
    "votes": votes,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    parser.add_argument("fits", nargs="*", default=[*FITS], help=f"any of {', '.join(FITS)}")
    args = parser.parse_args()
    if unknown := set(args.fits) - set(FITS):
        parser.error(f"there is no fit {min(unknown)!r}; choose from {', '.join(FITS)}")
    for name in args.fits:
        print(name, flush=True)
        FITS[name].fit(args.data)


if __name__ == "__main__":
    main()

"""Score a pipeline against a table, a treebank or a shared task's gold file."""

import json
from argparse import ArgumentParser, Namespace

from . import options
from .models import load_table
from .outputs import text_output

_TITLES = {  # by kind of answer
    "split": {"split_acc": "Split accuracy"},
    "lexeme": {
        "lexeme_p": "Lexeme precision",
        "lexeme_r": "Lexeme recall",
        "lexeme_f": "Lexeme F",
        "best_match_f1": "Best-match F1",
    },
    "paradigm": {"jaccard": "Paradigm Jaccard", "rand": "Paradigm Rand", "class_f": "Class F"},
    "base_form": {"base_form_acc": "Base-form accuracy"},
    "completion": {
        "completion_p": "Completion precision",
        "completion_r": "Completion recall",
        "completion_f": "Completion F",
    },
    "wrong_joins": {"wrong_joins": "Wrong joins"},
    "false_paradigms": {"false_paradigms": "False paradigms"},
    "coherence": {"coherence": "Coherence"},
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a trained pipeline")
    add("gold", metavar="GOLD", help="the right answers")
    add("--json", action="store_true", help="print JSON")
    add("--errors", type=int, default=10, metavar="N", help="of each kind to list (%(default)s)")
    add("--pos", default="", metavar="TAGS", help="score only these, such as NOUN,VERB,ADJ")
    add("--columns", default="", metavar="NAMES", help="of a table, in order, such as lemma,form")
    options.add_encoding(parser)


def run(args: Namespace) -> None:
    from ..evaluation.evaluating import evaluate

    chosen = {name: getattr(args, name) for name in ("errors", "pos", "columns", "encoding")}
    results = evaluate(load_table(args.model), args.gold, **chosen)
    if args.json:
        with text_output(None) as output:
            print(json.dumps(results, ensure_ascii=False, indent=2), file=output)
    else:
        _print_scores(results)
        _print_mistakes(results["errors"])


def _print_scores(results: dict[str, dict]) -> None:
    def line(title: str, learned: str, given: str) -> None:
        print(f"{title:<22}{learned:<28}{given}".rstrip())

    def cell(part: str, name: str, counts: dict) -> str:
        if not counts[part]:
            return "    -"
        return f"{results[part][name]:6.1%} of {counts[part]:,} {counts['unit']}"

    line("", "Learned", "Answer was given")
    for kind, counts in results["counts"].items():
        for name, title in _TITLES[kind].items():
            line(title, cell("learned", name, counts), cell("given", name, counts))


def _print_mistakes(by_kind: dict[str, list[dict]]) -> None:
    for kind, mistakes in by_kind.items():
        if mistakes:
            print(f"\nWorst {kind.replace('_', '-')} errors")
        for word, found, expected in map(dict.values, mistakes):
            if " " in found or kind == "completion":
                print(f"  {word}\n    found     {found or 'none'}\n    expected  {expected}")
            else:
                print(f"  {word}: found {found or 'none'}, expected {expected}")

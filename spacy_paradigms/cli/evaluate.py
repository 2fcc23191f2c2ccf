"""Score a pipeline against a table, a treebank or a shared task's gold file."""

import json
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from . import options
from .models import load_table
from .outputs import text_output

if TYPE_CHECKING:
    from ..evaluation.comparison import Result

_TITLES = {
    "split_acc": "Split accuracy",
    "lexeme_p": "Lexeme precision",
    "lexeme_r": "Lexeme recall",
    "lexeme_f": "Lexeme F",
    "best_match_f1": "Best-match F1",
    "jaccard": "Paradigm Jaccard",
    "rand": "Paradigm Rand",
    "class_f": "Class F",
    "base_form_acc": "Base-form accuracy",
    "completion_p": "Completion precision",
    "completion_r": "Completion recall",
    "completion_f": "Completion F",
    "wrong_joins": "Wrong joins",
    "false_paradigms": "False paradigms",
    "coherence": "Coherence",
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
    from ..evaluation.comparison import as_dict, compare_with_file

    table = load_table(args.model)
    results = compare_with_file(
        table, args.gold, args.errors, args.pos, args.columns, args.encoding
    )
    if args.json:
        with text_output(None) as output:
            print(json.dumps(as_dict(results), ensure_ascii=False, indent=2), file=output)
    else:
        _print_scores(results)
        _print_mistakes(results)


def _print_scores(results: "dict[str, Result]") -> None:
    def line(title: str, learned: str, given: str) -> None:
        print(f"{title:<22}{learned:<28}{given}".rstrip())

    def cell(result: "Result", part: str, name: str) -> str:
        if part not in result.scores:
            return "    -"
        return f"{result.scores[part][name]:6.1%} of {result.counts[part]:,} {result.unit}"

    line("", "Learned", "Answer was given")
    for result in results.values():
        for name in next(iter(result.scores.values())):
            line(_TITLES[name], cell(result, "learned", name), cell(result, "given", name))


def _print_mistakes(results: "dict[str, Result]") -> None:
    for kind, result in results.items():
        if result.mistakes:
            print(f"\nWorst {kind.replace('_', '-')} errors")
        for word, found, expected in result.mistakes:
            if " " in found or kind == "completion":
                print(f"  {word}\n    found     {found or 'none'}\n    expected  {expected}")
            else:
                print(f"  {word}: found {found or 'none'}, expected {expected}")

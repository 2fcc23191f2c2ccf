"""Learn paradigms from text, word lists, tables or treebanks, and save a pipeline."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..core.display import affix_kind, affix_text, counted, examples
from ..core.errors import ParadigmsError
from ..core.settings import KINDS, Settings
from . import options

if TYPE_CHECKING:
    from ..table import Table

_PARADIGMS, _AFFIXES, _EXAMPLES = 10, 12, 5  # how many of each the summary shows
_JOBS = {
    "stemmer": "what gives splits",
    "extractor": "what groups forms into lexemes",
    "distance": "between stems' suffix vectors",
    "linkage": "between clusters of stems",
}


def configure(parser: ArgumentParser) -> None:
    add, defaults = parser.add_argument, Settings()
    add("inputs", nargs="*", metavar="INPUT", help="a file or a folder, or - for standard input")
    add("--lang", required=True, help="a language code, such as el or sw")
    add("--output", required=True, metavar="MODEL", help="the pipeline folder to write")
    add("--wordfreq", action="store_true", help="also read the language's wordfreq list")
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="COLUMNS",
        help="what not to believe, such as lemma,stem",
    )
    add("--columns", default="", metavar="NAMES", help="of a table, in order, such as lemma,form")
    options.add_encoding(parser)
    for kind, job in _JOBS.items():
        default = getattr(defaults, kind)
        add(f"--{kind}", default=default, metavar="NAME", help=f"{job} ({default})")
    add("--cut", default=defaults.cut, metavar="N", help="the number of paradigms (%(default)s)")
    add(
        "--seed",
        type=int,
        default=defaults.seed,
        metavar="N",
        help="of random choices (%(default)s)",
    )
    add(
        "--set",
        action="append",
        default=[],
        metavar="KIND.NAME=VALUE",
        help="a plugin's setting, such as extractor.kappa=0.002",
    )
    options.add_parallelism(parser)


def run(args: Namespace) -> None:
    if not (args.inputs or args.wordfreq):
        raise ParadigmsError("There is nothing to learn from. Name an input, or pass --wordfreq.")
    from .. import corpus
    from ..learning import registry
    from ..learning.relearning import learn_again
    from .outputs import retraining

    settings = _settings(args)
    for kind in KINDS:
        registry.select(kind, getattr(settings, kind), settings.seed)
    with retraining(args.output, args.lang, settings, args.inputs) as (nlp, component, old):
        vocabulary = corpus.read(
            args.inputs,
            nlp,
            ignore=[name.strip() for names in args.ignore for name in names.split(",")],
            columns=args.columns,
            encoding=args.encoding,
            wordfreq=args.wordfreq,
            workers=args.workers,
            scheduler=args.scheduler,
            report=print,
        )
        component.table = learn_again(vocabulary, settings, old)
    print(_summary(component.table))
    if old is not None and old.has_corrections:
        print(f"Kept the corrections that {args.output} held.")
    print(f"Saved the pipeline to {args.output}.")
    if not any(said.lemma for said in vocabulary.given) and not component.table.has_corrections:
        print(
            "Its base forms are typical forms, not yet lemmas. A few answers teach it those:\n"
            f"    spacy-paradigms suggest {shlex.quote(args.output)} --output questions.tsv"
        )


def _settings(args: Namespace) -> Settings:
    choices = {kind: {"name": getattr(args, kind)} for kind in KINDS}
    for assignment in args.set:
        target, equals, value = assignment.partition("=")
        kind, _, name = target.partition(".")
        if not (equals and name and kind in KINDS):
            raise ParadigmsError(
                f"--set takes KIND.NAME=VALUE, where KIND is one of {', '.join(KINDS)}, "
                f"not {assignment!r}."
            )
        choices[kind][name] = _value(value)
    plain = {kind: its if len(its) > 1 else its["name"] for kind, its in choices.items()}
    return Settings(**plain, cut=_value(args.cut), seed=args.seed)


def _value(text: str) -> Any:
    """A number, a truth value or a list if it reads as one, and otherwise the text."""
    for parse in (json.loads, float):
        with suppress(ValueError):
            return parse(text.lower() if text in ("True", "False") else text)
    return text


def _summary(table: "Table") -> str:
    from ..report.lexemes import irregular_words

    shared = [paradigm for paradigm in table.paradigms.values() if len(paradigm.lexemes) > 1]
    lines = [
        f"Learned {counted(len(table), 'form')}, {counted(table.lexeme_count, 'lexeme')} "
        f"and {counted(len(shared), 'paradigm')}.",
        "",
    ]
    for paradigm in shared[:_PARADIGMS]:
        affixes = [affix_text(affix.prefix, affix.suffix) for affix in paradigm.affixes]
        if len(affixes) > _AFFIXES:
            affixes[_AFFIXES:] = [f"and {len(affixes) - _AFFIXES:,} more"]
        kind = f"{affix_kind(paradigm.affixes[:_AFFIXES])}es"
        members = (table.columns.lexemes.base_form[lexeme] for lexeme in paradigm.lexemes)
        lines += [
            f"{paradigm.label}  ({counted(len(paradigm.lexemes), 'lexeme')})",
            f"    {kind:<8}  {' '.join(affixes)}",
            f"    examples  {', '.join(examples(members, _EXAMPLES))}",
        ]
    if irregular := list(islice(irregular_words(table), _EXAMPLES)):
        lines += ["Irregular words, in no paradigm", f"    examples  {', '.join(irregular)}"]
    if not shared:
        lines.append("No words inflect alike in this input. More text may show some.")
    return "\n".join([*lines, ""])

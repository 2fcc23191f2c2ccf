"""The `spacy-paradigms` command. Each subcommand is a module with `configure` and `run`."""

import atexit
import gc
import io
import os
import sys
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import NoReturn

from ..core.errors import ParadigmsError
from .terminal import Escaping

PROGRAM = "spacy-paradigms"
COMMANDS = (
    "train",
    "annotate",
    "lookup",
    "suggest",
    "correct",
    "rename",
    "export",
    "report",
    "evaluate",
    "compare",
    "plugins",
)

_FAILED, _BAD_USAGE, _INTERRUPTED = 1, 2, 130
_NEW_OBJECTS = 100_000  # between searches for cycles; at Python's 700 they take a third of the time

# Or Python's exit would search all of spaCy's objects for cycles, for a quarter of a second.
atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    threshold = gc.get_threshold()
    try:
        gc.set_threshold(_NEW_OBJECTS)
        args = _parser().parse_args(argv)
        with warnings.catch_warnings(), redirect_stdout(Escaping(sys.stdout)):
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
    except ParadigmsError as error:
        return _fail(error)
    except OSError as error:
        return _fail(f"{error.filename or 'Input or output'}: {error.strerror or error}.")
    except MemoryError:
        return _fail("Ran out of memory. Try a smaller input, or a machine with more.")
    finally:
        gc.set_threshold(*threshold)
    return 0


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _say(f"error: {message}. See `{self.prog} --help`.")
        sys.exit(_BAD_USAGE)


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog=PROGRAM,
        description="Learn a language's inflection from plain text, and label new text with it.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in COMMANDS:
        command = import_module(f".{name}", __name__)
        summary = (command.__doc__ or "").partition("\n")[0]
        its_parser = commands.add_parser(name, help=summary, description=command.__doc__)
        command.configure(its_parser)
        its_parser.set_defaults(run=command.run)
    return parser


def _fail(cause: object) -> int:
    _say(f"error: {cause}")
    return _FAILED


def _say(message: str) -> None:
    print(f"{PROGRAM}:", *message.split("\n"), file=Escaping(sys.stderr))


def _drop_output() -> None:
    """The reader has gone, as `head` does. Python must not try to flush to it on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

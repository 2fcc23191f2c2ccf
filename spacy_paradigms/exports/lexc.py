"""The table as lexc source, for a transducer from `walk+V+PST` to `walked`.

Each paradigm is a continuation class, with a numbered variant for stems that take more or fewer
endings. A form that no class makes is an entry of its own. A prefix comes before its stem but its
tags come after, so it sets a flag diacritic that the class then requires.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple, TextIO

from ..core.display import affix_text
from ..table import Inflection, Lexeme, Table
from ..table.features import features_of
from .classes import accepted_lexemes, shared_endings

# flookup reads a letter and any of these marks after it as one symbol.
_MARK = re.compile("[\u0300-\u036f\u1ab0-\u1abe\u1dc0-\u1dff\u20d0-\u20f0\ufe20-\ufe2d]")
_MARKED_LETTER = re.compile(f".{_MARK.pattern}+")
_SPECIAL = re.compile(r"""[0 !"#%:;<>]""")
_PREFIXES, _PREFIXED = "Prefixes", "PrefixedStems"

_HEADER = """\
! Learned automatically by spacy-paradigms, so expect mistakes. It has predicted forms too.
! Where a form's features are unknown, its tag is its affix, as in +[-ed].
"""


class _Ending(NamedTuple):
    tags: tuple[str, ...]
    prefix: str
    suffix: str


def write_lexc(table: Table, file: TextIO) -> None:
    """Write the attested and the predicted forms."""
    members = defaultdict(list)
    for lexeme in accepted_lexemes(table):
        members[lexeme.paradigm].append(lexeme)
    source = _Source()
    for rank, label in enumerate(table.paradigms, 1):
        source.add_paradigm(rank, label, members[label])
    source.lexicons["Root"].append("\n! No paradigm")
    for lexeme in members[""]:
        for stem, endings in _endings(lexeme).items():
            source.add_forms(lexeme, stem, endings)
    file.writelines(f"{line}\n" for line in source.lines())


class _Source:
    """Collects the symbols and the lexicons."""

    def __init__(self) -> None:
        self.lexicons: dict[str, list[str]] = defaultdict(list, Root=[])
        self._symbols: set[str] = set()
        self._prefixes: dict[str, int] = {}

    def add_paradigm(self, rank: int, label: str, lexemes: Sequence[Lexeme]) -> None:
        name, title = re.sub(r"\W+", "_", f"P{rank}_{label}"), f"\n! {_one_line(label)}"
        variants = [(lexeme, _endings(lexeme).items()) for lexeme in lexemes]
        stems = [(lexeme, *its) for lexeme, found in variants for its in found]
        of_main_stems = [max(starmap(_separable, found), key=len) for _, found in variants]
        shared = set(shared_endings(of_main_stems))
        prefixes = {ending.prefix for ending in shared}
        home = _PREFIXED if any(prefixes) else "Root"
        for lexicon in dict.fromkeys(["Root", home]):
            self.lexicons[lexicon].append(title)
        self._add_endings(name, shared, any(prefixes))
        classes = {frozenset(shared): name}
        for lexeme, stem, taken in stems:
            own = frozenset(its for its in _separable(stem, taken) if its.prefix in prefixes)
            if own and own not in classes:
                variant = classes[own] = f"{name}.{len(classes) + 1}"
                self.lexicons[variant] += [f"{name} ;"] * (own > shared)
                self._add_endings(variant, own - shared if own > shared else own, any(prefixes))
            if own:
                self._add(home, lexeme.base_form, stem, classes[own])
            self.add_forms(lexeme, stem, taken - own)

    def add_forms(self, lexeme: Lexeme, stem: str, endings: set[_Ending]) -> None:
        for tags, prefix, suffix in sorted(endings):
            self._add("Root", self._tagged(lexeme.base_form, tags), prefix + stem + suffix, "#")

    def lines(self) -> Iterator[str]:
        if self._prefixes:
            self.lexicons["Root"].insert(0, f"{_PREFIXES} ;")
        for prefix in self._prefixes:
            flag = self._flag("P", prefix)
            self._add(_PREFIXES, flag, flag + prefix, _PREFIXED)
        yield from (_HEADER, "Multichar_Symbols", *map(_escaped, sorted(self._symbols)))
        for name, entries in self.lexicons.items():
            yield from ("", f"LEXICON {name}", *entries)

    def _add_endings(self, lexicon: str, endings: Iterable[_Ending], has_prefixes: bool) -> None:
        for tags, prefix, suffix in sorted(endings):
            flag = self._flag("R", prefix) if has_prefixes else ""
            self._add(lexicon, self._tagged(flag, tags), flag + suffix, "#")

    def _add(self, lexicon: str, upper: str, lower: str, continuation: str) -> None:
        upper = _one_line(upper)
        self._symbols.update(_MARKED_LETTER.findall(f"{upper}\n{lower}"))
        self.lexicons[lexicon].append(f"{_escaped(upper)}:{_escaped(lower)} {continuation} ;")

    def _tagged(self, head: str, tags: Sequence[str]) -> str:
        self._symbols.update(tags)
        return head + "".join(tags)

    def _flag(self, operator: str, prefix: str) -> str:
        flag = f"@{operator}.Prefix.{self._prefixes.setdefault(prefix, len(self._prefixes) + 1)}@"
        self._symbols.add(flag)
        return flag


def _endings(lexeme: Lexeme) -> dict[str, set[_Ending]]:
    """What each variant of a lexeme's stem takes."""
    found: dict[str, set[_Ending]] = defaultdict(set)
    for form in lexeme.forms:
        found[form.stem].update(_Ending(tags, form.prefix, form.suffix) for tags in _tags(form))
    return found


def _tags(form: Inflection) -> list[tuple[str, ...]]:
    """The tags of each cell that a form fills."""
    cells = (features_of(reading.features, reading.pos) for reading in form.readings)
    named = [tuple(f"+{feature.text}" for feature in cell) for cell in cells]
    return named or [(f"+[{affix_text(form.prefix, form.suffix)}]",)]


def _separable(stem: str, endings: set[_Ending]) -> set[_Ending]:
    """Those that would part no mark from its letter."""
    return {its for its in endings if not (_MARK.match(stem) or _MARK.match(its.suffix))}


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"%\g<0>", text) or "0"


def _one_line(text: str) -> str:
    return " ".join(text.split())

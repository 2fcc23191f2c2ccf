"""The table as a Hunspell dictionary that accepts the forms that `inflect` lists, and no others.

Each paradigm is an affix class. A lexeme is a headword with that class's flag, and any form that
the class does not make is an entry of its own. `st:` leads from an entry to its base form.
A rule changes one end of the headword. Chained rules could make circumfixes too, but they slow
Lucene to a crawl.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from ..core.atomic import replacing_file
from ..core.folds import folds
from ..core.words import key
from ..table import Lexeme, Table
from .classes import accepted_lexemes, shared_endings

Pair = tuple[str, str]  # a prefix and a suffix

_FLAGS = 65_000  # Hunspell's limit


def write_hunspell(table: Table, path: str | Path) -> None:
    """Write `path`.aff and `path`.dic. Neither replaces an old file until both are written."""
    base = Path(path).with_suffix("") if Path(path).suffix in (".aff", ".dic") else path
    lexemes = accepted_lexemes(table)
    letters = Counter("".join(form.form for lexeme in lexemes for form in lexeme.forms))
    conversions = _conversions(set(letters), table.lang)
    dictionary = _Dictionary({ord(a): b for a, b in conversions.items() if len(a) == 1})
    members = defaultdict(list)
    for lexeme in lexemes:
        members[lexeme.paradigm].append(lexeme)
    for flag, label in enumerate(islice(table.paradigms, _FLAGS), 1):
        dictionary.add_paradigm(flag, label, members.pop(label))
    for lexeme in chain.from_iterable(members.values()):
        dictionary.add_forms(lexeme)

    with replacing_file(f"{base}.aff") as aff, replacing_file(f"{base}.dic") as dic:
        _write(aff, [*_options(letters, conversions, table.lang), *dictionary.rules])
        _write(dic, [str(len(dictionary.entries)), *sorted(dictionary.entries)])


class _Dictionary:
    """Collects the lines of both files."""

    def __init__(self, conversions: dict[int, str]) -> None:
        self.rules: list[str] = []
        self.entries: set[str] = set()
        self._conversions = conversions

    def add_paradigm(self, flag: int, label: str, lexemes: Sequence[Lexeme]) -> None:
        stems = [_main_stem(lexeme) for lexeme in lexemes]
        head = _head_affix(lexemes)
        one_end = [{a for a in its if (a[0] == head[0]) != (a[1] == head[1])} for _, its in stems]
        others = shared_endings(one_end)
        prefixes = [prefix for prefix, _ in others if prefix != head[0]]
        suffixes = [suffix for _, suffix in others if suffix != head[1]]
        self.rules += ["", f"# {' '.join(label.split())}"]
        self._add_rules(f"SFX {flag}", head[1], suffixes or [head[1]])  # no class may be empty
        if prefixes:
            self._add_rules(f"PFX {flag}", head[0], prefixes)

        for lexeme, (stem, taken) in zip(lexemes, stems, strict=True):
            if taken.issuperset([head, *others]):
                self._add_entry(stem.join(head), lexeme.base_form, f"/{flag}")
                self.add_forms(lexeme, but=map(stem.join, [head, *others]))
            else:
                self.add_forms(lexeme)

    def add_forms(self, lexeme: Lexeme, but: Iterable[str] = ()) -> None:
        for form in {form.form for form in lexeme.forms}.difference(but):
            self._add_entry(form, lexeme.base_form)

    def _add_entry(self, word: str, base_form: str, flags: str = "") -> None:
        word = word.translate(self._conversions)
        # A field ends at a space, so a lemma of several words is held together.
        stem = "" if word == base_form else " st:" + "\xa0".join(base_form.split())
        self.entries.add(word + flags + stem)

    def _add_rules(self, name: str, strip: str, affixes: Sequence[str]) -> None:
        lines = [f"{name} {strip or 0} {add or 0} ." for add in affixes]
        self.rules += [f"{name} N {len(lines)}", *(x.translate(self._conversions) for x in lines)]


def _main_stem(lexeme: Lexeme) -> tuple[str, set[Pair]]:
    """The stem variant with the most forms, and their affixes."""
    affixes = defaultdict(set)
    for form in lexeme.forms:
        affixes[form.stem].add((form.prefix, form.suffix))
    return max(affixes.items(), key=lambda variant: len(variant[1]))


def _head_affix(lexemes: Sequence[Lexeme]) -> Pair:
    """The affix that most of the base forms have, or else the commonest."""
    forms = [(form, lexeme.base_form) for lexeme in lexemes for form in lexeme.forms]
    bases = [form for form, base in forms if form.form == base] or [form for form, _ in forms]
    return Counter((form.prefix, form.suffix) for form in bases).most_common(1)[0][0]


def _conversions(letters: set[str], lang: str) -> dict[str, str]:
    """Other ways to type the dictionary's letters: twins such as ’ and ', and decomposed ones."""
    known = {folded for letter in letters for folded in key(letter, lang)}
    twins = {
        letter: folded
        for letter, folded in folds(lang).items()
        if letter == letter.lower() and folded and known.issuperset(folded)
        if letter not in letters or letter == letter.casefold()  # a written ß or ς is no twin
    }
    capitals = {a.upper(): b.upper() for a, b in twins.items() if a.islower() and a == a.casefold()}
    cased = (letters | {letter.upper() for letter in letters}) - set(twins) - set(capitals)
    decomposed = {normalize("NFD", c): c for c in cased if len(c) == 1}
    return {a: b for a, b in sorted((decomposed | capitals | twins).items()) if a != b}


def _options(letters: Counter[str], conversions: dict[str, str], lang: str) -> Iterator[str]:
    yield from ("SET UTF-8", "FLAG num", "FULLSTRIP", f"LANG {lang}")
    yield "TRY " + "".join(letter for letter, _ in letters.most_common(100))
    # Hunspell's own idea of a letter is years old, and leaves out marks and joiners.
    inner = {c for c in "".join([*letters, *conversions]) if not (c.isascii() and c.isalpha())}
    if inner:
        yield "WORDCHARS " + "".join(sorted(inner))
    if conversions:
        yield f"ICONV {len(conversions)}"
        yield from (f"ICONV {typed} {stored}" for typed, stored in conversions.items())


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())

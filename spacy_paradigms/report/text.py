"""A word or a paradigm as text for a terminal."""

from collections.abc import Iterator, Sequence
from unicodedata import category, east_asian_width

from ..core.display import affix_text, counted, detached
from ..core.words import key
from ..table import Analysis, Inflection, Paradigm, Table

_MEMBERS = 40  # listed unless all are asked for
_LINE = 80  # columns


def describe(table: Table, query: str, *, all_members: bool = False) -> str:
    """All that the table says of a word, or of a paradigm's label."""
    query = query.strip()
    paradigms = _named(table, query)
    analyses = table.analyze(query)
    if paradigms and query not in table:
        analyses = []  # a label looks like a hyphenated word, but there is nothing to guess
    blocks = [
        *(_analysis(table, query, analysis) for analysis in analyses),
        *(_paradigm(table, paradigm, all_members) for paradigm in paradigms),
    ] or [iter([f"{query!r} is neither a word nor a paradigm's label."])]
    return "\n\n".join("\n".join(block) for block in blocks)


def _named(table: Table, label: str) -> list[Paradigm]:
    if label in table.paradigms:
        return [table.paradigms[label]]
    wanted = key(label, table.lang)
    return [p for p in table.paradigms.values() if key(p.label, table.lang) == wanted]


def _analysis(table: Table, word: str, analysis: Analysis) -> Iterator[str]:
    lexeme = analysis.lexeme
    forms = table.inflect(word) if lexeme is None else table.lexeme(lexeme).forms
    spelled = key(analysis.prefix + analysis.stem + analysis.suffix, table.lang)
    is_seen = any(form.attested and key(form.form, table.lang) == spelled for form in forms)
    yield f"{word} = {_split(analysis)}" + ("" if is_seen else "  (a guess: never seen)")
    facts = analysis.base_form, analysis.paradigm or "none", f"{analysis.score:.2f}"
    yield from _aligned(list(zip(("base form", "paradigm", "score"), facts, strict=True)))
    if is_seen or len(forms) > 1:
        yield ""
        rows = [(form.form, _split(form), _standing(form)) for form in forms]
        yield from _aligned([("FORM", "SPLIT", "COUNT"), *rows], numbers_from=2)


def _paradigm(table: Table, paradigm: Paradigm, all_members: bool) -> Iterator[str]:
    size = len(paradigm.lexemes)
    yield f"{paradigm.label} is a paradigm of {counted(size, 'lexeme')}"
    yield ""
    rows = [(affix_text(p, s), f"{n:,}", f"{n / size:.0%}") for p, s, n in paradigm.affixes]
    yield from _aligned([("AFFIX", "LEXEMES", "SHARE"), *rows], numbers_from=1)
    yield ""
    yield "  MEMBERS"
    listed = paradigm.lexemes if all_members else paradigm.lexemes[:_MEMBERS]
    yield from _wrapped([table.lexeme(lexeme).base_form for lexeme in listed])
    if len(listed) < size:
        yield f"  and {size - len(listed):,} more, which --all lists"


def _split(parts: Analysis | Inflection) -> str:
    return " + ".join(filter(None, (parts.prefix, parts.stem, detached(parts.suffix))))


def _standing(form: Inflection) -> str:
    if not form.attested:
        return "predicted"
    return f"{form.count:,}" if form.count else "seen"


def _aligned(rows: Sequence[Sequence[str]], numbers_from: int = _LINE) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = ""
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - _width(cell))
            line += "  " + (cell + gap if column < numbers_from else gap + cell)
        yield line.rstrip()


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and _width(f"{line}  {word}") > _LINE:
            yield line
            line = ""
        line += f"  {word}"
    yield line


def _width(text: str) -> int:
    """Terminal columns: none for a mark or a joiner, two for a wide character."""
    shown = (c for c in text if category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (east_asian_width(c) in "WF") for c in shown)

"""A word or a paradigm as text for a terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from unicodedata import category, east_asian_width

from ..core.display import affix_kind, affix_text, counted, detached
from ..core.words import MAX_LENGTH, key
from ..table import Analysis, Inflection, Paradigm, Table
from ..table.grid import grids
from .lexemes import inflects, model_of
from .spelling import rough_key

if TYPE_CHECKING:
    from .examples import Examples

_MEMBERS = 40  # listed unless all are asked for
_LINE = 80  # columns


def queries(table: Table, typed: str) -> list[str]:
    """What was meant by one argument: itself, or the words of a pasted `walks, talks.`"""
    typed = typed.strip()
    if len(typed) > MAX_LENGTH or _named(table, typed) or table.analyze(typed):
        return [typed]
    if (half_spaced := "\u200c".join(typed.split())) in table:
        return [half_spaced]
    punctuation = "".join(c for c in typed if category(c)[0] == "P")
    words = [chunk.strip(punctuation) for chunk in typed.split()]
    return [word for word in words if _named(table, word) or table.analyze(word)] or [typed]


def describe(table: Table, query: str, examples: "Examples", *, all_members: bool = False) -> str:
    """All that the table says of a word, or of a paradigm's label."""
    paradigms = _named(table, query)
    analyses = table.analyze(query)
    if paradigms and query not in table:
        analyses = []  # a label looks like a hyphenated word, but there is nothing to guess
    blocks = [
        *("\n".join(_analysis(table, query, analysis)) for analysis in analyses),
        *("\n".join(_paradigm(table, paradigm, all_members)) for paradigm in paradigms),
    ]
    if uses := examples.get(key(query, table.lang)):
        blocks.append("\n".join(f"  {use.path}:{use.line}: {use.text}" for use in uses))
    if blocks:
        return "\n\n".join(blocks)
    if len(query) > MAX_LENGTH:
        return f"{query[:20]!r}… is too long: a word has at most {MAX_LENGTH} characters."
    return f"{query!r} is neither a word nor a paradigm's label."


def _named(table: Table, label: str) -> list[Paradigm]:
    if label in table.paradigms:
        return [table.paradigms[label]]
    wanted = rough_key(label, table.lang)
    return [p for p in table.paradigms.values() if rough_key(p.label, table.lang) == wanted]


def _analysis(table: Table, word: str, analysis: Analysis) -> Iterator[str]:
    lexeme = analysis.lexeme
    forms = table.inflect(word) if lexeme is None else table.lexeme(lexeme).forms
    spelled = key(analysis.prefix + analysis.stem + analysis.suffix, table.lang)
    is_seen = any(form.attested and key(form.form, table.lang) == spelled for form in forms)
    yield f"{word} = {_split(analysis)}" + ("" if is_seen else "  (a guess: never seen)")
    paradigm = analysis.paradigm or ("irregular" if inflects(forms, table.lang) else "none")
    readings = (r for form in forms if key(form.form, table.lang) == spelled for r in form.readings)
    yield from _aligned(
        [
            ("base form", analysis.base_form),
            *(("features", f"{its.pos} {its.features}".strip()) for its in readings),
            ("paradigm", paradigm),
            ("score", f"{analysis.score:.2f}"),
        ]
    )
    yield from _grids(table, forms)
    if is_seen or len(forms) > 1:
        yield ""
        rows = [(form.form, _split(form), _standing(table, form)) for form in forms]
        yield from _aligned([("FORM", "SPLIT", "COUNT"), *rows], numbers_from=2)


def _paradigm(table: Table, paradigm: Paradigm, all_members: bool) -> Iterator[str]:
    size = len(paradigm.lexemes)
    yield f"{paradigm.label} is a paradigm of {counted(size, 'lexeme')}"
    yield from _grids(table, table.lexeme(model_of(table, paradigm)).forms)
    yield ""
    rows = [(affix_text(p, s), f"{n:,}", f"{n / size:.0%}") for p, s, n in paradigm.affixes]
    kind = affix_kind(paradigm.affixes).upper()
    yield from _aligned([(kind, "LEXEMES", "SHARE"), *rows], numbers_from=1)
    yield ""
    yield "  MEMBERS"
    listed = paradigm.lexemes if all_members else paradigm.lexemes[:_MEMBERS]
    yield from _wrapped([table.lexeme(lexeme).base_form for lexeme in listed])
    if len(listed) < size:
        yield f"  and {size - len(listed):,} more, which --all lists"


def _grids(table: Table, forms: Sequence[Inflection]) -> Iterator[str]:
    def cell(its: list[Inflection]) -> str:
        return ", ".join(f.form if f.form in table else f"({f.form})" for f in its) or "–"

    for title, rows, columns, cells in grids(forms):
        yield from ("", f"  {title}") if title else ("",)
        lines = [(row, *map(cell, its)) for row, its in zip(rows, cells, strict=True)]
        yield from _aligned([("", *columns)] * any(columns) + lines)


def _split(parts: Analysis | Inflection) -> str:
    return " + ".join(filter(None, (parts.prefix, parts.stem, detached(parts.suffix))))


def _standing(table: Table, form: Inflection) -> str:
    if not form.attested:
        is_seen = form.form in table
        return f"seen under {table.analyze(form.form)[0].base_form}" if is_seen else "predicted"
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

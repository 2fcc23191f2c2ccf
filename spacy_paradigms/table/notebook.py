"""A table's largest paradigms as static HTML, since notebooks strip scripts and style sheets."""

from html import escape
from itertools import islice

from ..core.display import affix_text, counted, direction, examples
from . import Paradigm, Table

_PARADIGMS, _AFFIXES, _EXAMPLES = 10, 8, 3
_HEADINGS = ("Paradigm", "Lexemes", "Affixes, with the share of lexemes seen with each", "Members")


def notebook_html(table: Table) -> str:
    """The table's totals, and a row for each of its largest paradigms."""
    shown = list(islice(table.paradigms.values(), _PARADIGMS))
    totals = f"{counted(len(table), 'form')} in {counted(len(table.paradigms), 'paradigm')}"
    if len(shown) < len(table.paradigms):
        totals += f". The {len(shown)} largest:"
    headings = "".join(f'<th style="text-align:left">{heading}</th>' for heading in _HEADINGS)
    rows = "".join(_row(table, paradigm) for paradigm in shown)
    listing = f"<table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"
    return f"<div><p><b>Table ({escape(table.lang)})</b>: {totals}</p>{listing * bool(shown)}</div>"


def _row(table: Table, paradigm: Paradigm) -> str:
    size = len(paradigm.lexemes)
    members = examples((table.lexeme(lexeme).base_form for lexeme in paradigm.lexemes), _EXAMPLES)
    way = direction(members)

    def word(text: str) -> str:
        # A span of its own keeps MathJax from pairing dollar signs.
        return f'<bdi dir="{way}">{escape(text).replace("$", "<span>$</span>")}</bdi>'

    affixes = [
        f'<span style="white-space:nowrap">{word(affix_text(prefix, suffix))} '
        f'<small style="opacity:.65">{lexemes / size:.0%}</small></span>'
        for prefix, suffix, lexemes in paradigm.affixes[:_AFFIXES]
    ]
    if (rest := len(paradigm.affixes) - _AFFIXES) > 0:
        affixes.append(f"and {rest:,} more")
    label = f"<b>{word(paradigm.label)}</b>"
    cells = (label, f"{size:,}", "&ensp; ".join(affixes), ", ".join(map(word, members)))
    return "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells) + "</tr>"

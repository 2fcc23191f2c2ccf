"""Putting the page's markup, style, scripts and data into one file."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from ..core.atomic import replacing_file
from ..table import Table
from .contents import contents

if TYPE_CHECKING:
    from .examples import Examples

_SCRIPTS = ("elements.js", "lexicon.js", "charts.js", "panels.js", "page.js")


def write_report(table: Table, path: str | Path) -> None:
    """Write the page whole or not at all."""
    with replacing_file(path) as draft:
        draft.write_bytes(report_html(table).encode())


def report_html(table: Table, examples: "Examples | None" = None) -> str:
    """The page. It may run its own script and load nothing."""
    style, script = _asset("style.css"), "\n".join(map(_asset, _SCRIPTS))
    overview, lexicon = contents(table, examples or {})
    return Template(_asset("page.html")).substitute(
        policy=(
            "default-src 'none'; base-uri 'none'; form-action 'none'; "
            f"style-src '{_digest(style)}'; script-src '{_digest(script)}'"
        ),
        style=style,
        script=script,
        overview=_inert_json(overview),
        lexicon=_inert_json(lexicon),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _inert_json(value: object) -> str:
    """JSON that cannot end its script element, whatever a lemma or a label holds."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")

"""Printing tables, and keeping those in the docs current."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 1) -> None:
    """Print a table, then a blank line. Floats get `digits` decimals, and None is left empty."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.{digits}f}"
        return f"{value:,}" if type(value) is int else "" if value is None else str(value)

    print("| " + " | ".join(header) + " |")
    print("|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)
    print()


def publish(topic: str, run: Callable[[], None], page: Path | None) -> None:
    """Print what `run` prints. With a `page`, also put it between the topic's markers there."""
    print(f"## {topic}\n", flush=True)
    if page is None:
        return run()
    block = re.compile(f"(<!-- {topic} -->\n).*?(<!-- /{topic} -->)", re.DOTALL)
    if not block.search(page.read_text("utf-8")):
        sys.exit(f"{page} needs the lines <!-- {topic} --> and <!-- /{topic} -->.")
    with redirect_stdout(io.StringIO()) as output:
        run()
    print(output.getvalue(), end="", flush=True)
    tables = f"\n{output.getvalue().strip()}\n\n"
    page.write_text(block.sub(lambda m: m[1] + tables + m[2], page.read_text("utf-8")), "utf-8")

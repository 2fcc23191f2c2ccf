"""How the report and the command line write what a table holds."""

from unicodedata import category


def affix_text(prefix: str, suffix: str) -> str:
    """An affix as grammars write it: `-ed`, `un-`, `ge-…-t`, or `∅` for the bare stem."""
    suffix = detached(suffix)
    if prefix:
        return f"{prefix}-…-{suffix}" if suffix else f"{prefix}-"
    return f"-{suffix}" if suffix else "∅"


def detached(suffix: str) -> str:
    """A suffix shown without its stem. A vowel sign then needs something else to sit on."""
    return f"◌{suffix}" if suffix and category(suffix[0]).startswith("M") else suffix


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

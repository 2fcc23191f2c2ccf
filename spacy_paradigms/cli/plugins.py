"""List the stemmers, extractors, distances and linkages that can be selected."""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    """The command takes no arguments."""


def run(args: Namespace) -> None:
    from ..core.settings import KINDS
    from ..learning.registry import offers

    rows = [("NAME", "KIND", "ORIGIN", "DESCRIPTION")]
    for offer in sorted(offers(), key=lambda offer: KINDS.index(offer.kind)):
        settings = f" Settings: {', '.join(offer.settings)}." if offer.settings else ""
        rows.append((offer.name, offer.kind, offer.origin, offer.summary + settings))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())

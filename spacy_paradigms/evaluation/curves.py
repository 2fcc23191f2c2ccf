"""Validity against the number of clusters, as an SVG figure with a panel for each linkage."""

from collections.abc import Sequence
from html import escape
from itertools import count, cycle
from math import ceil
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats

# Okabe and Ito's colours, which the colour-blind tell apart. Dashes do the same in grey print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("none", "6 2.5", "1.5 2", "7 2 1.5 2")
_WIDTH, _HEIGHT, _GAP = 660, 220, 22  # of all panels together, of each, and between two
_LEFT, _TOP, _LINE = 52, 26, 18  # margins, and a line of the legend
_LETTER, _TICK = 7.5, 45  # generous widths, for the legend and the numbers of clusters


class Curve(NamedTuple):
    distance: str
    linkage: str  # empty where there is no tree: its point is then in every panel
    jaccard: Floats  # with 1, 2, 3... clusters
    automatic: tuple[int, float]  # clusters and Jaccard


def draw(curves: Sequence[Curve], classes: int) -> str:
    """A distance has one colour throughout. A dotted line marks the gold's number of classes."""
    linkages = sorted({curve.linkage for curve in curves} - {""}) or [""]
    distances = sorted({curve.distance for curve in curves})
    styles = dict(zip(distances, zip(cycle(_COLOURS), cycle(_DASHES)), strict=False))
    most = max(classes, 10, *(max(len(curve.jaccard), curve.automatic[0]) for curve in curves))
    width = np.clip((_WIDTH + _GAP) / len(linkages) - _GAP, 0.8 * _HEIGHT, 2 * _HEIGHT)
    right = _LEFT + len(linkages) * (width + _GAP) - _GAP

    parts = [_text(-_TOP - _HEIGHT / 2, 15, "Jaccard coefficient", 'transform="rotate(-90)"')]
    for tenths in range(0, 11, 2):
        parts.append(_text(_LEFT - 15, _y(tenths / 10) + 4, f"{tenths / 10:.1f}"))
    for place, linkage in enumerate(linkages):
        shown = [curve for curve in curves if curve.linkage in (linkage, "")]
        panel = _panel(shown, styles, width, most, classes)
        panel.append(_text(width / 2, _TOP - 10, linkage and f"{linkage} link"))
        parts += [
            f'<g transform="translate({_LEFT + place * (width + _GAP):.1f})">',
            *panel,
            "</g>",
        ]
    parts.append(_text((_LEFT + right) / 2, _y(0) + 36, "Number of clusters"))

    has_tree = {curve.distance for curve in curves if curve.linkage}
    keys = {
        name: _line([0, 24], [0, 0], *style) if name in has_tree else _dot(12, 0, style[0])
        for name, style in styles.items()
    }
    marks = {"automatic cut": _dot(12, 0, "#555")}
    if has_tree:
        marks["oracle cut"] = _ring(12, 0, "#555")
    marks["gold classes"] = _line([12, 12], [-7, 7], "#777", "1 2", 1)
    y = _y(0) + 42
    for legend in keys, marks:
        x = right  # so that each begins a line
        for name, key in legend.items():
            room = 42 + _LETTER * len(name)
            if x + room > right + _GAP:
                x, y = _LEFT, y + _LINE
            label = _text(28, 4, name, 'text-anchor="start"')
            parts.append(f'<g transform="translate({x:.0f} {y:.0f})">{key}{label}</g>')
            x += room
    size = ceil(right + _GAP), ceil(y + _LINE)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
            f'viewBox="0 0 {size[0]} {size[1]}" font-family="Helvetica, Arial, sans-serif" '
            'font-size="12" text-anchor="middle">',
            "<title>Cluster validity against the number of clusters</title>",
            f'<rect width="{size[0]}" height="{size[1]}" fill="#fff"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _panel(
    curves: list[Curve], styles: dict[str, tuple[str, str]], width: float, most: int, classes: int
) -> list[str]:
    def x(clusters: float) -> float:
        return width * clusters / most

    parts = [_line([0, width], [_y(n / 5)] * 2, "#e4e4e4", thickness=0.7) for n in range(1, 6)]
    parts.append(_line([0, 0, width], [_y(1), _y(0), _y(0)], "#000", thickness=0.8))
    for tick in _ticks(most, room=width / _TICK):
        parts.append(_line([x(tick)] * 2, [_y(0), _y(0) + 4], "#000", thickness=0.8))
        parts.append(_text(x(tick), _y(0) + 18, f"{tick:,}"))
    parts.append(_line([x(classes)] * 2, [_y(0), _y(1)], "#777", "1 2", 1))
    marks = []
    for distance, _, jaccard, (clusters, score) in curves:
        colour, dashes = styles[distance]
        if len(jaccard):
            xs = [x(n + 1) for n in range(len(jaccard))]
            parts.append(_line(xs, [_y(its) for its in jaccard], colour, dashes))
            marks.append(_ring(xs[jaccard.argmax()], _y(float(jaccard.max())), colour))
        marks.append(_dot(x(clusters), _y(score), colour))
    return parts + marks


def _ticks(most: int, room: float) -> range:
    """Round numbers from 0, no more than there is room for. None crowds the next panel's 0."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, ceil(0.95 * most), next(step for step in steps if most / step <= room))


def _y(jaccard: float) -> float:
    return _TOP + _HEIGHT * (1 - jaccard)


def _line(
    xs: list[float], ys: list[float], colour: str, dashes: str = "none", thickness: float = 1.5
) -> str:
    points = dict.fromkeys(f"{x:g},{y:g}" for x, y in np.round([xs, ys], 1).T)
    return (
        f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" '
        f'stroke-width="{thickness}" stroke-dasharray="{dashes}" stroke-linejoin="round"/>'
    )


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}" stroke="#fff"/>'


def _ring(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" fill="none" stroke="{colour}"/>'


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(text)}</text>'

"""A survey as one SVG picture: the heat map, the histograms and the first boards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from math import ceil
from typing import NamedTuple

from ... import pictures
from ...engine.geometry import Spec
from ...pictures import lettering
from ...pictures.diagrams import Diagram
from ...pictures.sheet import cells_of, definitions, document
from ...pictures.tiles import INK, Tile, centred, flat
from .findings import Findings, heat_map, listed_options

_GAP = 20
_LONGEST_HEAT_MAP = 50
_LONGEST_LINE = 100
_MOST_BOARD_CELLS = 3000
_CHART_WIDTH, _CHART_HEIGHT, _MOST_BARS = 220, 90, 24
_BAR = "#5b7fb0"
# The shade darkens steadily from cold to hot, so the map keeps its order in grey.
_COLD, _HOT = (255, 252, 235), (222, 84, 40)


class _Box(NamedTuple):
    """A part of the picture, drawn from (0, 0)."""

    width: float
    height: float
    svg: str


def draw(found: Findings) -> str:
    title = f"{found.policy} on {found.spec}{listed_options(found)}"
    counts = (
        f"{found.served:,} boards served, {found.refused:,} refused, {found.distinct:,} distinct"
    )
    parts = [
        _stack([_text(title, 13), _text(f"{counts}. Seed {found.seed}."), _text(found.verdict)], 4)
    ]
    if found.served:
        charts = [
            _histogram("3BV", found.three_bv),
            _histogram("Openings", found.openings),
            _chart("Grades", list(found.grades.values()), list(found.grades)),
        ]
        parts += [_heat_map(found), _row(charts), *_first_boards(found)]
    body = _stack(parts, _GAP)
    width, height = ceil(body.width) + 2 * _GAP, ceil(body.height) + 2 * _GAP
    spoken = f"<title>{escape(found.verdict)}</title>"
    return document(width, height, [spoken, _moved(body, _GAP, _GAP)])


def _heat_map(found: Findings) -> _Box:
    rates, block, top = heat_map(found, _LONGEST_HEAT_MAP)
    spec = found.spec if block == 1 else Spec(len(rates[0]), len(rates), 0)
    diagram = Diagram(spec, [_heat_tile(rate, top) for row in rates for rate in row])
    used: dict[str, str] = {}
    parts = [*cells_of(diagram, 0, used), "<defs>", *definitions(used), "</defs>"]
    where = "cell" if block == 1 else f"block of {block}x{block} cells"
    cells = _Box(*diagram.size, "\n".join(parts))
    return _stack([_text(f"Mine rate of each {where}, in %"), cells], 4)


def _heat_tile(rate: float, top: float) -> Tile:
    mixed = bytes(round(a + (b - a) * rate / top) for a, b in zip(_COLD, _HOT, strict=True)).hex()
    percent = f"{100 * rate:.0f}"
    ground = partial(flat, f"#{mixed}", "#fff")
    return Tile(f"rate-{percent}-{mixed}", ground, centred(percent, 8, INK, 1))


def _histogram(title: str, counts: Mapping[int, int]) -> _Box:
    """Neighbouring values share a bar, if there are too many. Some bars are labelled."""
    least = min(counts)
    step = (max(counts) - least) // _MOST_BARS + 1
    bars: Counter[int] = Counter()
    for value, count in counts.items():
        bars[(value - least) // step] += count
    places = range(max(bars) + 1)
    every = len(places) // 6 + 1
    labels = ["" if place % every else str(least + place * step) for place in places]
    return _chart(title, [bars[place] for place in places], labels)


def _chart(title: str, counts: Sequence[int], labels: Sequence[str]) -> _Box:
    step, parts = _CHART_WIDTH / max(len(counts), 4), []
    for place, (count, label) in enumerate(zip(counts, labels, strict=True)):
        height = _CHART_HEIGHT * count / max(counts)
        parts.append(_rectangle(place * step, _CHART_HEIGHT - height, step - 1, height, _BAR))
        parts.append(_centred(label, (place + 0.5) * step, _CHART_HEIGHT + 6))
    parts.append(_rectangle(0, _CHART_HEIGHT, _CHART_WIDTH, 1, INK))
    bars = _Box(_CHART_WIDTH, _CHART_HEIGHT + 16, "\n".join(parts))
    return _stack([_text(f"{title} (tallest: {max(counts):,})"), bars], 4)


def _first_boards(found: Findings) -> list[_Box]:
    """As many boards as there is room for, at half size."""
    spec = found.spec
    if not (boards := found.boards[: _MOST_BOARD_CELLS // max(spec.width, spec.height) ** 2]):
        return []
    sheet = pictures.svg(boards, labels=[""] * len(boards), start=found.click)
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', sheet)[0])
    halved = _Box(width / 2, height / 2, f'<g transform="scale(.5)">{sheet}</g>')
    return [_stack([_text("The first boards"), halved], 0)]


def _text(text: str, height: float = 9) -> _Box:
    text = lettering.shortened(text, _LONGEST_LINE)
    return _Box(
        lettering.length(text, height), 1.6 * height, lettering.write(text, 0, 0, height, INK)
    )


def _centred(text: str, middle: float, top: float) -> str:
    return lettering.write(text, middle - lettering.length(text, 8) / 2, top, 8, INK)


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def _moved(box: _Box, x: float, y: float) -> str:
    return f'<g transform="translate({x:g} {y:g})">{box.svg}</g>'


def _stack(boxes: Sequence[_Box], gap: float) -> _Box:
    top, parts = 0.0, []
    for box in boxes:
        parts.append(_moved(box, 0, top))
        top += box.height + gap
    return _Box(max(box.width for box in boxes), top - gap, "\n".join(parts))


def _row(charts: Sequence[_Box]) -> _Box:
    step = _CHART_WIDTH + _GAP
    parts = [_moved(chart, place * step, 0) for place, chart in enumerate(charts)]
    return _Box(len(charts) * step - _GAP, charts[0].height, "\n".join(parts))

"""Setting boards side by side under their labels, as one SVG document."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, sqrt

from ..engine.errors import FormatError
from . import lettering
from .panels import Panel
from .tiles import INK, SIZE

MOST_CELLS = 65_536
_LONGEST_SIDE = 1024
_LETTER_HEIGHT, _LINE_HEIGHT = 10, 18
_LONGEST_LINE, _MOST_LINES = 60, 4


def check_room(cells: float, side: float = 0) -> None:
    """Refuse a picture of this area and longest side, both in cells, if it is past the limits."""
    if cells > MOST_CELLS or side > _LONGEST_SIDE:
        raise FormatError(
            f"this is too large to draw: the limit is {MOST_CELLS:,} cells (256x256), and "
            f"{_LONGEST_SIDE:,} along a side; a sheet's gaps and labels count too"
        )


def document(panels: Sequence[Panel], labels: Sequence[str]) -> str:
    """Every board gets a slot of one size. A lone board with no label fills the picture."""
    captions = [_lines(label) for label in labels]
    gap = SIZE // 2 if len(panels) > 1 or captions[0] else 0
    heading = _LINE_HEIGHT * max(map(len, captions))
    widest = max(
        (lettering.length(line, _LETTER_HEIGHT) for c in captions for line in c), default=0
    )
    across = max(SIZE * max(panel.spec.width for panel in panels), ceil(widest)) + 2 * gap
    down = SIZE * max(panel.spec.height for panel in panels) + heading + 2 * gap
    columns = _columns(len(panels), across, down)
    width, height = columns * across, ceil(len(panels) / columns) * down
    check_room(width * height / SIZE**2, max(width, height) / SIZE)

    used = {tile for panel in panels for tile in (*panel.cells, *(t for _, t in panel.marks))}
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">',
        "<defs>",
        *(f'<g id="ms-{tile.name}">{tile.svg}</g>' for tile in sorted(used)),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for place, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        row, column = divmod(place, columns)
        parts.append(f'<g transform="translate({column * across + gap} {row * down + gap})">')
        parts.append(f"<title>{_title(labels[place] or str(panel.spec))}</title>")
        for number, line in enumerate(caption):
            parts.append(lettering.write(line, 0.5, number * _LINE_HEIGHT, _LETTER_HEIGHT, INK))
        parts += [*_board(panel, heading), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _columns(count: int, across: int, down: int) -> int:
    """About half as wide again as it is high, with rows that are evenly filled."""
    rows = ceil(count / ceil(sqrt(1.5 * count * down / across)))
    return ceil(count / rows)


def _lines(label: str) -> list[str]:
    return [
        line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 3] + "..."
        for line in label.splitlines()[:_MOST_LINES]
    ]


def _title(label: str) -> str:
    """The whole label for tooltips and screen readers, in ASCII. XML has no control characters."""
    printable = "".join(c if c.isprintable() else " " for c in label)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode()


def _board(panel: Panel, top: int) -> Iterator[str]:
    width = panel.spec.width
    cells = (((index % width, index // width), tile) for index, tile in enumerate(panel.cells))
    for (x, y), tile in (*cells, *panel.marks):
        yield f'<use xlink:href="#ms-{tile.name}" x="{x * SIZE}" y="{top + y * SIZE}"/>'

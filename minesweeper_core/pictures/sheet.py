"""The sheet that a picture is drawn on, and boards side by side on it under their labels."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import ceil, sqrt

from ..engine.errors import FormatError
from . import lettering
from .diagrams import Diagram
from .tiles import INK, SIZE

MOST_CELLS = 65_536
NO_PNG_EXTRA = "pictures as pixels need the png extra: pip install 'minesweeper-core[png]'"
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


def document(width: int, height: int, parts: Iterable[str], shared: Iterable[str] = ()) -> str:
    """An SVG file of these parts on white. They may refer to the `shared` ones by id."""
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">',
        "<defs>",
        *shared,
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *parts,
        "</svg>\n",
    ]
    return "\n".join(lines)


def render(drawing: str) -> bytes:
    """An SVG file as a PNG file."""
    try:
        import resvg_py
    except ImportError as error:
        raise ModuleNotFoundError(NO_PNG_EXTRA, name="resvg_py") from error
    return resvg_py.svg_to_bytes(svg_string=drawing, skip_system_fonts=True)


class Sheet:
    """Every board gets a slot of one size. A lone board with no label fills the picture.

    Lengths are in pixels. Within its `gap`, a slot holds a `heading` and then the board.
    """

    def __init__(self, diagrams: Sequence[Diagram], labels: Sequence[str]) -> None:
        self.diagrams, self._labels = diagrams, labels
        self._captions = captions = [_lines(label) for label in labels]
        self.gap = SIZE // 2 if len(diagrams) > 1 or captions[0] else 0
        self.heading = _LINE_HEIGHT * max(map(len, captions))
        text = max((lettering.length(s, _LETTER_HEIGHT) for c in captions for s in c), default=0)
        self.across = max(SIZE * max(d.spec.width for d in diagrams), ceil(text)) + 2 * self.gap
        self.down = SIZE * max(d.spec.height for d in diagrams) + self.heading + 2 * self.gap
        self.columns = _columns(len(diagrams), self.across, self.down)
        self.width = self.columns * self.across
        self.height = ceil(len(diagrams) / self.columns) * self.down
        check_room(self.width * self.height / SIZE**2, max(self.width, self.height) / SIZE)

    def svg(self) -> str:
        used = {tile for d in self.diagrams for tile in (*d.cells, *(t for _, t in d.marks))}
        parts = []
        for place, diagram in enumerate(self.diagrams):
            row, column = divmod(place, self.columns)
            left, top = column * self.across + self.gap, row * self.down + self.gap
            parts.append(f'<g transform="translate({left} {top})">')
            parts.append(f"<title>{_title(self._labels[place] or str(diagram.spec))}</title>")
            parts += [*self.caption(place, 0, 0), *_board(diagram, self.heading), "</g>"]
        tiles = (f'<g id="ms-{tile.name}">{tile.svg}</g>' for tile in sorted(used))
        return document(self.width, self.height, parts, tiles)

    def caption(self, place: int, left: int, top: int) -> Iterator[str]:
        for number, line in enumerate(self._captions[place]):
            yield lettering.write(
                line, left + 0.5, top + number * _LINE_HEIGHT, _LETTER_HEIGHT, INK
            )


def _columns(count: int, across: int, down: int) -> int:
    """So many that the sheet is about 3 wide to 2 high, and its rows are evenly filled."""
    rows = ceil(count / ceil(sqrt(1.5 * count * down / across)))
    return ceil(count / rows)


def _lines(label: str) -> list[str]:
    return [lettering.shortened(line, _LONGEST_LINE) for line in label.splitlines()[:_MOST_LINES]]


def _title(label: str) -> str:
    """The whole label for tooltips and screen readers, in ASCII. XML has no control characters."""
    printable = "".join(c if c.isprintable() else " " for c in label)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode()


def _board(diagram: Diagram, top: int) -> Iterator[str]:
    width = diagram.spec.width
    cells = (((index % width, index // width), tile) for index, tile in enumerate(diagram.cells))
    for (x, y), tile in (*cells, *diagram.marks):
        yield f'<use xlink:href="#ms-{tile.name}" x="{x * SIZE}" y="{top + y * SIZE}"/>'

"""The sheet that a picture is drawn on, and boards side by side on it under their labels."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import chain
from math import ceil, sqrt

from ..engine.errors import FormatError
from ..engine.geometry import Spec
from ..engine.tiling import SQUARE
from ..tilings import shapes_of
from . import lettering
from .diagrams import Diagram
from .tiles import INK, SIZE, drawing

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


def render(svg: str) -> bytes:
    """An SVG file as a PNG file."""
    try:
        import resvg_py
    except ImportError as error:
        raise ModuleNotFoundError(NO_PNG_EXTRA, name="resvg_py") from error
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)


class Sheet:
    """Every board gets a slot of one size. A lone board with no label fills the picture.

    Lengths are in pixels. Within its `gap`, a slot holds a `heading` and then the board.
    """

    def __init__(self, diagrams: Sequence[Diagram], labels: Sequence[str]) -> None:
        self.diagrams, self._labels = diagrams, labels
        self._captions = captions = [
            _lines(label) + _note_on_neighbours(diagram.spec)
            for diagram, label in zip(diagrams, labels, strict=True)
        ]
        self.gap = SIZE // 2 if len(diagrams) > 1 or captions[0] else 0
        self.heading = _LINE_HEIGHT * max(map(len, captions))
        text = max((lettering.length(s, _LETTER_HEIGHT) for c in captions for s in c), default=0)
        self.across = max(max(d.size[0] for d in diagrams), ceil(text)) + 2 * self.gap
        self.down = max(d.size[1] for d in diagrams) + self.heading + 2 * self.gap
        self.columns = _columns(len(diagrams), self.across, self.down)
        self.width = self.columns * self.across
        self.height = ceil(len(diagrams) / self.columns) * self.down
        check_room(self.width * self.height / SIZE**2, max(self.width, self.height) / SIZE)

    def svg(self) -> str:
        used: dict[str, str] = {}
        parts = []
        for place, diagram in enumerate(self.diagrams):
            row, column = divmod(place, self.columns)
            left, top = column * self.across + self.gap, row * self.down + self.gap
            parts.append(f'<g transform="translate({left} {top})">')
            parts.append(f"<title>{_title(self._labels[place] or str(diagram.spec))}</title>")
            parts += [*self.caption(place, 0, 0), *cells_of(diagram, self.heading, used), "</g>"]
        return document(self.width, self.height, parts, definitions(used))

    def caption(self, place: int, left: int, top: int) -> Iterator[str]:
        for number, line in enumerate(self._captions[place]):
            yield lettering.write(
                line, left + 0.5, top + number * _LINE_HEIGHT, _LETTER_HEIGHT, INK
            )


def _columns(count: int, across: int, down: int) -> int:
    """How many columns of boards make the sheet about 3 wide to 2 high, with even rows."""
    rows = ceil(count / ceil(sqrt(1.5 * count * down / across)))
    return ceil(count / rows)


def _lines(label: str) -> list[str]:
    return [lettering.shortened(line, _LONGEST_LINE) for line in label.splitlines()[:_MOST_LINES]]


def _title(label: str) -> str:
    """The whole label for tooltips and screen readers, in ASCII. XML has no control characters."""
    printable = "".join(c if c.isprintable() else " " for c in label)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode()


def _note_on_neighbours(spec: Spec) -> list[str]:
    """The tiling's name as label lines, if a cell's neighbours are not the cells that touch it."""
    is_plain = spec.tiling is SQUARE or shapes_of(spec).neighbours_touch
    return [] if is_plain else _lines(spec.tiling.name)


def cells_of(diagram: Diagram, top: int, used: dict[str, str]) -> Iterator[str]:
    """SVG that refers to each drawing by its id, and adds the drawing to `used`."""
    shapes = shapes_of(diagram.spec)
    left_of = cache(lambda x: f"{round(SIZE * x - SIZE / 2, 2):.10g}")
    top_of = cache(lambda y: f"{round(top + SIZE * y - SIZE / 2, 2):.10g}")
    marks = [(shapes.at(*cell), tile) for cell, tile in diagram.marks]
    names: dict[tuple[str, int], str] = {}
    for ((x, y), shape), tile in chain(zip(shapes, diagram.cells, strict=True), marks):
        if not (name := names.get(key := (tile.name, id(shape)))):
            name, used[name] = drawing(tile, shape)
            names[key] = name
        yield f'<use xlink:href="#{name}" x="{left_of(x)}" y="{top_of(y)}"/>'


def definitions(used: dict[str, str]) -> list[str]:
    return [f'<g id="{name}">{svg}</g>' for name, svg in sorted(used.items())]

"""A book of puzzles as a PDF file. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..engine.arguments import several, shown
from ..engine.errors import FormatError, InvalidOptionError
from ..engine.geometry import Position, Spec
from ..puzzles import Puzzle, solve
from ..tilings import Shapes, shapes_of
from .diagrams import puzzle_label, spec_of

if TYPE_CHECKING:
    from fpdf import FPDF

_RULE = (
    "Find the mines in the empty cells: each number tells how many mines touch it, "
    "along a side or at a corner."
)
_RULE_WITH_A_KEY = (
    "Find the mines in the empty cells: each number tells how many mines are among its "
    "neighbours. In the key, the neighbours of the disc are shaded."
)
_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN, _HEADER, _CAPTION, _GAP = 15.0, 22.0, 6.0, 8.0
_CAPTION_WIDTH = 38.0
# Lengths of a cell's side.
_SMALLEST, _TO_READ, _TO_WRITE_IN, _LARGEST = 3.5, 4.5, 7.0, 12.0
_POINTS_A_MILLIMETRE = 72 / 25.4


class _Page(NamedTuple):
    """A sheet of paper cut into equal slots, each for a caption and a grid."""

    width: float
    height: float
    columns: int
    rows: int
    cell: float

    def corners(self, grid_width: float) -> Iterator[tuple[float, float]]:
        """The top left of each caption, in reading order."""
        across = (self.width - 2 * _MARGIN + _GAP) / self.columns
        down = (self.height - 2 * _MARGIN - _HEADER + _GAP) / self.rows
        indent = (across - _GAP - max(grid_width * self.cell, _CAPTION_WIDTH)) / 2
        for row in range(self.rows):
            for column in range(self.columns):
                yield _MARGIN + indent + column * across, _MARGIN + _HEADER + row * down


class _Entry(NamedTuple):
    caption: str
    puzzle: Puzzle
    mines: Iterable[Position] = ()
    shaded: Iterable[Position] = ()

    @property
    def shapes(self) -> Shapes:
        return shapes_of(spec_of(self.puzzle))


def pdf(puzzles: Iterable[Puzzle], *, paper: Literal["a4", "letter"] = "a4") -> bytes:
    """A book to print: the puzzles, numbered from 1, and then their answers.

    Raises `FormatError` for a puzzle that is too large for the paper, or has no unique solution.
    """
    try:
        from fpdf import FPDF
    except ImportError as error:
        raise ModuleNotFoundError(
            "a book needs the pdf extra: pip install 'minesweeper-core[pdf]'", name="fpdf"
        ) from error
    if paper not in (*_PAPERS,):
        raise InvalidOptionError(f"the paper is 'a4' or 'letter', not {shown(paper)}")
    questions, answers = [], []
    for number, puzzle in enumerate(several(puzzles, "the puzzles"), 1):
        if (solution := solve(puzzle)).level is None:
            fault = "more than one solution" if solution.count else "no solution"
            raise FormatError(f"puzzle {number} has {fault}, so it cannot go in a book")
        # Raises if this puzzle is too large for the paper, before more puzzles are generated.
        _page(paper, [_Entry("", puzzle)], _TO_READ)
        questions.append(_Entry(f"{number}. {puzzle_label(puzzle, solution)}", puzzle))
        answers.append(_Entry(f"{number}.", puzzle, sorted(solution.mines)))
    if not questions:
        raise FormatError("there is no puzzle to print")
    keys = _keys(questions)
    page = _page(paper, questions, _TO_WRITE_IN)
    book = FPDF(format=(page.width, page.height))
    book.set_title("Minesweeper puzzles")
    book.set_auto_page_break(False)
    rule = _RULE_WITH_A_KEY if keys else _RULE
    if any(entry.puzzle.mines is not None for entry in questions):
        rule += " Above a grid is its total of mines."
    _add_part(book, "Minesweeper", rule, [*keys, *questions], page)
    _add_part(book, "Answers", "Each disc is a mine.", answers, _page(paper, answers, _TO_READ))
    return bytes(book.output())


def _keys(entries: list[_Entry]) -> list[_Entry]:
    """For each tiling in the book, a diagram that shows which cells are neighbours.

    There are none if, in every puzzle, a cell's neighbours are just the cells that touch it.
    """
    if all(entry.shapes.neighbours_touch for entry in entries):
        return []
    specs = {entry.puzzle.tiling.name: spec_of(entry.puzzle) for entry in entries}
    if len(specs) > 1:
        entries[:] = [e._replace(caption=f"{e.caption} ({e.puzzle.tiling})") for e in entries]
    return [_key(spec) for spec in specs.values()]


def _key(spec: Spec) -> _Entry:
    """A diagram of the cell with the most neighbours. Ties go to the most distant neighbour."""
    at = shapes_of(spec).at

    def interest(cell: Position) -> tuple[int, float]:
        gaps = [dist(at(*cell)[0], at(*near)[0]) for near in spec.neighbours(*cell)]
        return len(gaps), round(max(gaps, default=0), 2)

    cell, blank = (
        max(spec.cells, key=interest),
        Puzzle(spec.width, spec.height, {}, tiling=spec.tiling),
    )
    return _Entry(f"Key: {spec.tiling}", blank, [cell], spec.neighbours(*cell))


def _page(paper: str, entries: list[_Entry], wanted: float) -> _Page:
    """As many grids as fit with cells of the `wanted` side, or else one as large as can be.

    The paper is turned only for a grid that is too wide for it upright.
    """
    width, height = max(e.shapes.width for e in entries), max(e.shapes.height for e in entries)

    def cut(across: float, down: float) -> _Page:
        room_x, room_y = across - 2 * _MARGIN + _GAP, down - 2 * _MARGIN - _HEADER + _GAP
        columns = max(int(room_x / (max(width * wanted, _CAPTION_WIDTH) + _GAP)), 1)
        rows = max(int(room_y / (height * wanted + _CAPTION + _GAP)), 1)
        sides = (room_x / columns - _GAP) / width, (room_y / rows - _CAPTION - _GAP) / height
        return _Page(across, down, columns, rows, min(*sides, _LARGEST))

    short, long = _PAPERS[paper]
    page = max(cut(short, long), cut(long, short), key=lambda page: min(page.cell, wanted))
    if page.cell < _SMALLEST:
        size = f"{entries[0].puzzle.width}x{entries[0].puzzle.height}"
        raise FormatError(
            f"a {size} puzzle is too large for {paper.capitalize()} paper: its cells "
            f"would be under {_SMALLEST} mm wide; draw it as SVG or PNG"
        )
    return page


def _add_part(book: "FPDF", title: str, text: str, entries: list[_Entry], page: _Page) -> None:
    corners = list(page.corners(max(entry.shapes.width for entry in entries)))
    for place, entry in enumerate(entries):
        if place % len(corners) == 0:
            _add_page(book, title, text, page)
        left, top = corners[place % len(corners)]
        book.set_font("helvetica", "B", 10)
        book.text(
            left, top + _CAPTION - 2, entry.caption.encode("latin-1", "replace").decode("latin-1")
        )
        _draw_grid(book, entry, left, top + _CAPTION, page.cell)


def _add_page(book: "FPDF", title: str, text: str, page: _Page) -> None:
    book.add_page(format=(page.width, page.height))
    book.set_font("helvetica", "B", 16)
    book.text(_MARGIN, _MARGIN + 5, title)
    book.set_font("helvetica", "", 10)
    book.set_xy(_MARGIN - book.c_margin, _MARGIN + 8)
    book.multi_cell(page.width - 2 * _MARGIN, 4.5, text, align="L")
    _centred(book, str(book.page), page.width / 2, page.height - 10)


def _draw_grid(book: "FPDF", entry: _Entry, left: float, top: float, cell: float) -> None:
    shapes = entry.shapes

    def on_paper(x: float, y: float) -> tuple[float, float]:
        return left + x * cell, top + y * cell

    book.set_fill_color(205)
    for (x, y), shape in (shapes.at(*near) for near in entry.shaded):
        book.polygon([on_paper(x + i, y + j) for i, j in shape.corners], style="F")
    book.set_fill_color(0)
    for start, end, is_edge in shapes.lines():
        if not (is_edge and shapes.are_unit_squares):
            book.set_line_width(0.5 if is_edge else 0.15)
            book.line(*on_paper(*start), *on_paper(*end))
    if shapes.are_unit_squares:  # One frame has sharper corners than four lines.
        book.set_line_width(0.5)
        book.rect(left, top, shapes.width * cell, shapes.height * cell)
    for position, number in entry.puzzle.clues.items():
        centre, shape = shapes.at(*position)
        size = (0.65 if number < 10 else 0.55) * cell * min(2 * shape.room, 1)
        book.set_font("helvetica", "", size * _POINTS_A_MILLIMETRE)
        _centred(book, str(number), *on_paper(*centre))
    for centre, shape in (shapes.at(*mine) for mine in entry.mines):
        book.circle(*on_paper(*centre), 0.28 * cell * min(2 * shape.room, 1), "F")


def _centred(book: "FPDF", digits: str, x: float, y: float) -> None:
    """Helvetica's digits are 0.7 of its size high, and stand on the line that is given."""
    book.text(x - book.get_string_width(digits) / 2, y + 0.35 * book.font_size, digits)

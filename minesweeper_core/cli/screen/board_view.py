"""The board on screen. It paints only the cells that are visible."""

import math
from typing import cast

from rich.segment import Segment
from textual.geometry import Offset, Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ... import Game, Position, Status
from ...play import messages
from ...play.study.explanations import Explanation
from ...solver import Analysis
from ..output import symbols
from ..output.lattices import lattice_of
from . import rulers
from .base import TerminalApp
from .tiles import SMALL, Face, Look, Mark, draw


class BoardView(ScrollView, can_focus=False, inherit_bindings=False):
    """Shows a game. After a change to it, or to what is laid over it, call `repaint`."""

    class Pointed(Message):
        """The cursor moved."""

    class Replaced(Message):
        """Another game is shown."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._lattice = lattice_of(game.spec)
        self.cursor = Position(0, 0)
        self.cell_size = SMALL
        self.explanation: Explanation | None = None
        self.letters: dict[Position, str] = {}
        """The letter by which the explanation's text refers to each cell."""
        self.odds: Analysis | None = None
        self.covered = False
        """Whether every cell is drawn as hidden."""
        self._drawn: dict[int, list[Face]] = {}

    @property
    def look(self) -> Look:
        return cast(TerminalApp, self.app).look

    def show(self, game: Game, cursor: Position) -> None:
        self.game, self.explanation, self.odds = game, None, None
        self._lattice = lattice_of(game.spec)
        self.resize_cells(self.cell_size)
        self.point_at(*cursor)
        self.post_message(self.Replaced())

    def size_with(self, cell: Size) -> Size:
        """The room that the whole board takes, with its rulers."""
        spec = self.game.spec
        width = cell.width * spec.width + self._indent(min(spec.height - 1, 1), cell)
        return Size(self._corner.x + width, 1 + cell.height * spec.height)

    def resize_cells(self, cell: Size) -> None:
        self.cell_size, self.virtual_size = cell, self.size_with(cell)
        self.refresh(layout=True)
        self.call_after_refresh(self._scroll_to_cursor)

    def point_at(self, x: int, y: int, *, scroll: bool = True) -> None:
        spec = self.game.spec
        self._refresh_around_cursor()
        self.cursor = Position(min(max(x, 0), spec.width - 1), min(max(y, 0), spec.height - 1))
        self._refresh_around_cursor()
        if scroll:
            self._scroll_to_cursor()
        self.post_message(self.Pointed())

    def cell_at(self, screen: Offset) -> Position | None:
        """The cell at a place on the screen."""
        cells = self.scrollable_content_region.shrink(self._rulers)
        if not cells.contains_point(screen):
            return None
        column, row = screen - cells.offset + self.scroll_offset
        y = row // self.cell_size.height
        x = (column - self._indent(y, self.cell_size)) // self.cell_size.width
        return (
            Position(x, y) if 0 <= x < self.game.spec.width and y < self.game.spec.height else None
        )

    def chance_at(self, x: int, y: int) -> float | None:
        """The chance of a mine that the odds show for a cell."""
        symbol = symbols.symbol(self.game.cell(x, y), self.game.status)
        if self.odds is None or self.covered or symbol not in (symbols.HIDDEN, symbols.FLAG):
            return None
        chance = self.odds.probability(x, y)
        # The chance is too near 0 or 1 for a float to tell.
        if chance == 1 and (x, y) not in self.odds.mines:
            return math.nextafter(1, 0)
        is_a_right_flag = chance == 1 and symbol == symbols.FLAG
        return None if is_a_right_flag else chance

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll_to_cursor)

    def repaint(self) -> None:
        """Draw the rows in sight that have changed."""
        top, height = self.scroll_offset.y, self.cell_size.height
        rows = range(top // height, (top + self.size.height) // height + 1)
        self._drawn = {row: tiles for row, tiles in self._drawn.items() if row in rows}
        for row in rows[: max(self.game.spec.height - rows.start, 0)]:
            if self._drawn.get(row) != self._tiles(row):
                self.refresh_lines(self._corner.y + height * row, height)

    def render_line(self, y: int) -> Strip:
        spec, cell, corner = self.game.spec, self.cell_size, self._corner
        left, top = self.scroll_offset
        row, line = divmod(top + y - corner.y, cell.height)
        cut = left - cell.width * self._columns.start
        seen = range(cut, cut + max(self.size.width - corner.x, 0))
        number, cells = Segment(" " * corner.x), []
        if y < corner.y:
            cells = rulers.column_numbers(self._columns, cell.width, self.cursor.x, seen)
        elif row < spec.height:
            look = self.look
            self._drawn[row] = self._tiles(row)
            cells = [Segment(" " * indent)] if (indent := self._indent(row, cell)) else []
            cells += [part for tile in self._drawn[row] for part in draw(tile, look, cell)[line]]
            if line == (cell.height - 1) // 2:
                number = rulers.row_number(row, spec.height, self.cursor.y)
        visible = Strip(cells).crop_extend(seen.start, seen.stop, None)
        return Strip([number, *visible]).apply_style(self.rich_style)

    def marks(self) -> dict[tuple[int, int], Mark]:
        """The cells that stand out, and as what."""
        marks: dict[tuple[int, int], Mark] = {}
        if told := self.explanation:
            marks.update((clue, "clue") for clue in told.clues)
            marks.update((mine, "mine") for mine in told.mines)
            marks.update((cell, "safe") for cell in told.safe)
            if told.guess:
                marks[told.guess] = "guess"
        return marks

    def _tiles(self, y: int) -> list[Face]:
        marks, lit = self.marks(), self._lit
        return [self._tile(x, y, marks.get((x, y)), (x, y) in lit) for x in self._columns]

    def _tile(self, x: int, y: int, mark: Mark | None, near: bool) -> Face:
        odd, triangle = (x + y) % 2 == 1, self._lattice == "triangle"
        if self.covered:
            return Face(symbols.HIDDEN, odd, triangle=triangle)
        symbol = symbols.symbol(self.game.cell(x, y), self.game.status)
        chance = self.chance_at(x, y)
        if self.game.status is Status.WON and symbol == symbols.FLAG:
            mark = "cleared"
        elif mark == "held" and symbol != symbols.HIDDEN:
            mark = None
        percent = None if chance is None else messages.whole_percent(chance)
        letter = self.letters.get(Position(x, y), "") if self.explanation else ""
        return Face(symbol, odd, percent, mark, (x, y) == self.cursor, near, triangle, letter)

    @property
    def _lit(self) -> tuple[Position, ...]:
        """The cursor's neighbours, to highlight. Empty on plain squares, where they are obvious."""
        spec, (x, y) = self.game.spec, self.cursor
        is_shown = spec.tiling.name != "square" and x < spec.width and y < spec.height
        return spec.neighbours(x, y) if is_shown else ()

    def _indent(self, y: int, cell: Size) -> int:
        """Odd rows of hexagons lie half a cell to the right."""
        return cell.width // 2 if y % 2 and self._lattice == "hex" else 0

    @property
    def _corner(self) -> Offset:
        """Where the cells begin, past the rulers, which do not scroll."""
        return Offset(rulers.margin(self.game.spec.height), 1)

    @property
    def _columns(self) -> range:
        """The columns in sight, whole or in part."""
        left, width = self.scroll_offset.x, self.cell_size.width
        last = (left + self.size.width - self._corner.x - 1) // width
        first = max(left - self._indent(1, self.cell_size), 0) // width
        return range(first, min(last + 1, self.game.spec.width))

    @property
    def _rulers(self) -> Spacing:
        return Spacing(top=self._corner.y, left=self._corner.x)

    def _refresh_around_cursor(self) -> None:
        rows = self.cell_size.height
        self.refresh_line(self.scroll_offset.y)
        self.refresh_lines(self._corner.y + rows * (self.cursor.y - 1), 3 * rows)
        for y in {cell.y for cell in self._lit}:
            self.refresh_lines(self._corner.y + rows * y, rows)

    def _scroll_to_cursor(self) -> None:
        """Scroll so that a few cells around the cursor are in sight."""
        width, height = self.cell_size
        room = self.scrollable_content_region.size
        left = width * self.cursor.x + self._indent(self.cursor.y, self.cell_size)
        cell = Region(left, height * self.cursor.y, width, height)
        around = Spacing.horizontal(room.width // 6) + Spacing.vertical(room.height // 5)
        target = cell.grow(around).grow((0, self._corner.x, self._corner.y, 0))
        self.scroll_to_region(target, animate=False, immediate=True)

"""The board on screen. It paints only the cells that are visible."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ...engine.game import Game
from ...engine.geometry import Position
from ...solver import Analysis, Hint
from ..output import symbols
from .tiles import DARK, LIGHT, SHADES, Mark, tile

_CELL = 2


class BoardView(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1, 0)", show=False),
        Binding("right,l", "step(1, 0)", show=False),
        Binding("up,k", "step(0, -1)", show=False),
        Binding("down,j", "step(0, 1)", show=False),
        Binding("home,H", "step(-10, 0)", show=False),
        Binding("end,L", "step(10, 0)", show=False),
        Binding("pageup,K", "step(0, -10)", show=False),
        Binding("pagedown,J", "step(0, 10)", show=False),
    ]

    @dataclass
    class Pressed(Message):
        """A mouse button went down on the cell that the cursor is now on."""

        position: Position
        button: int

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.cursor = Position(0, 0)
        self.advice: Hint | None = None
        self.odds: Analysis | None = None

    def show(self, game: Game, cursor: Position) -> None:
        self.game, self.advice, self.odds = game, None, None
        self.virtual_size = Size(_CELL * game.spec.width, game.spec.height)
        self.refresh(layout=True)
        self.point_at(*cursor)
        self.call_after_refresh(self._scroll_to_cursor)

    def point_at(self, x: int, y: int) -> None:
        spec = self.game.spec
        self.cursor = Position(min(max(x, 0), spec.width - 1), min(max(y, 0), spec.height - 1))
        self._scroll_to_cursor()
        self.repaint()

    def repaint(self) -> None:
        x, y = self.cursor
        shaded = self._shade(symbols.symbol(self.game.cell(x, y)), x, y) is not None
        chance = f" {self.odds.probability(x, y):.0%}" if self.odds and shaded else ""
        self.border_subtitle = f"({x},{y}){chance}"
        self.refresh()

    def action_step(self, dx: int, dy: int) -> None:
        self.point_at(self.cursor.x + dx, self.cursor.y + dy)

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll_to_cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if offset is None or not self.scrollable_content_region.contains_point(event.screen_offset):
            return
        column, y = offset + self.scroll_offset
        if column < _CELL * self.game.spec.width and y < self.game.spec.height:
            self.cursor = Position(column // _CELL, y)  # No scrolling under the mouse.
            self.repaint()
            self.post_message(self.Pressed(self.cursor, event.button))

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        width, y = self.size.width, y + top
        if y >= self.game.spec.height:
            return Strip.blank(width, self.rich_style)
        palette = None if self.app.no_color else DARK if self.app.current_theme.dark else LIGHT
        marks: dict[tuple[int, int], Mark] = {}
        if self.advice:
            marks = {clue: "clue" for clue in self.advice.clues if clue.y == y}
            marks[self.advice.position] = "target"
        segments = []
        for x in range(left // _CELL, min((left + width) // _CELL + 1, self.game.spec.width)):
            face, here = symbols.symbol(self.game.cell(x, y)), (x, y)
            shade = self._shade(face, x, y)
            segments.append(
                tile(palette, face, (x + y) % 2, shade, marks.get(here), here == self.cursor)
            )
        return Strip(segments).crop_extend(left % _CELL, left % _CELL + width, self.rich_style)

    def _shade(self, face: str, x: int, y: int) -> int | None:
        if self.odds is None or face not in (symbols.HIDDEN, symbols.FLAG):
            return None
        chance = self.odds.probability(x, y)
        if chance == 1 and face == symbols.FLAG:
            return None  # Nothing to tell, and the board stays calm.
        shade = round(chance * SHADES)
        return shade if chance in (0, 1) else min(max(shade, 1), SHADES - 1)

    def _scroll_to_cursor(self) -> None:
        cell = Region(_CELL * self.cursor.x, self.cursor.y, _CELL, 1)
        self.scroll_to_region(cell.grow(Spacing(1, 2, 1, 2)), animate=False, immediate=True)

"""The board with the mouse and the keys that work on it."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.message import Message

from ... import CellState, Game, Position
from ...play.live.session import Gesture
from .board_view import BoardView
from .mouse import Buttons
from .tiles import Mark


class PlayableBoard(BoardView, can_focus=True):
    """The mouse and the keys move one cursor, so a key acts under the pointer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "click('reveal')", "Reveal"),
        Binding("f", "click('flag')", "Flag"),
        Binding("c", "click('chord')", show=False),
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
    class Clicked(Message):
        """The player acted on a cell, with the mouse or a key."""

        click: Gesture
        position: Position

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._buttons = Buttons()
        self._pointer: Offset | None = None
        """Where the mouse is on the screen; None once something else has moved the cursor."""

    def point_at(self, x: int, y: int, *, scroll: bool = True) -> None:
        if scroll:
            self._pointer = None
        super().point_at(x, y, scroll=scroll)

    def on_mount(self) -> None:
        for axis in ("scroll_x", "scroll_y"):  # The wheel slides the cells under the pointer.
            self.watch(self, axis, self._follow_pointer, init=False)

    def action_step(self, dx: int, dy: int) -> None:
        self.point_at(self.cursor.x + dx, self.cursor.y + dy)

    def action_click(self, click: Gesture) -> None:
        """Send a click straight to the parent, or later keys would overtake it."""
        if self.parent:
            self.parent.post_message(self.Clicked(click, self.cursor))

    async def on_key(self, key: events.Key) -> None:
        """Run the board's key bindings here, before the mouse can move the cursor.

        Textual would run them only once the key had bubbled up to the app.
        """
        active = self.screen.active_bindings.get(key.key)
        if active and active.node is self:
            key.stop()
            await self.run_action(active.binding.action)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button and self._buttons.are_down:
            self._let_go()
        before, self._pointer = self._pointed, event.screen_offset
        if self._pointed != before:
            self._follow_pointer()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()  # So that a release off the board is seen.
        modified = event.ctrl or event.shift or event.meta
        self._click_at(event, self._buttons.press(event.button, modified=modified))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._click_at(event, self._buttons.release(event.button))
        if not self._buttons.are_down:
            self.release_mouse()

    def on_blur(self) -> None:
        self._let_go()

    def marks(self) -> dict[tuple[int, int], Mark]:
        """While a mouse button is down, also mark the cells that its release would open."""
        marks = super().marks()
        if self._buttons.pending and self._pointed and not self.game.is_over:
            x, y = self._pointed
            is_open = self.game.cell(x, y).state is CellState.REVEALED
            for cell in self.game.spec.neighbours(x, y) if is_open else [(x, y)]:
                marks[cell] = "held"
        return marks

    @property
    def _pointed(self) -> Position | None:
        return None if self._pointer is None else self.cell_at(self._pointer)

    def _follow_pointer(self) -> None:
        self.point_at(*(self._pointed or self.cursor), scroll=False)

    def _click_at(self, event: events.MouseEvent, click: Gesture | None) -> None:
        self._pointer = event.screen_offset
        self._follow_pointer()
        if click and self._pointed:
            self.action_click(click)

    def _let_go(self) -> None:
        self._buttons.forget()
        self.release_mouse()
        self.refresh()

"""The board with its status line and messages, as large as there is room for."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from ... import Game, Status
from ...play import messages
from ...play.study.explanations import Explanation
from ..output.terminal import plain
from .board_view import BoardView
from .letters import lettered
from .message_box import MessageBox
from .playable_board import PlayableBoard
from .tiles import SMALL

# Limits on the size of the text: its rows when it is below the board, and its columns when it is
# beside it. Below the board it is at least `_LINE` columns wide, if there is room.
_LEAST_ROWS, _MOST_ROWS, _LINE = 5, 9, 80
_LEAST_COLUMNS, _MOST_COLUMNS = 42, 56

_GAP = Content("   ")
_ENDINGS = {Status.WON: ("You won", "$text-success"), Status.LOST: ("You lost", "$text-error")}


class GamePane(Widget):
    """The text stays next to the board: below it, or beside it if the cells gain by that."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "read_on")]

    def __init__(self, game: Game, *, playable: bool = True) -> None:
        super().__init__()
        self.can_focus = not playable  # A playable board takes the focus itself.
        self.board = PlayableBoard(game) if playable else BoardView(game)
        self._status = Static(id="status")
        self._message = MessageBox()
        self._text = Container(self._status, self._message, id="text")
        self._facts: Mapping[str, object] = {}
        self._badge: str | None = None
        self._steps: list[Explanation] = []
        self._step = 0
        self._after: tuple[str, ...] = ()

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._text

    def show_status(self, facts: Mapping[str, object], badge: str | None = None) -> None:
        """Set the status line: labelled values such as Mines, and a highlighted word such as Odds.

        A finished game also shows "You won" or "You lost".
        """
        self._facts, self._badge = facts, badge
        self._draw_status()

    def tell(self, *paragraphs: str) -> None:
        self._steps, self.board.letters = [], {}
        self._message.tell(*paragraphs)
        self.board.repaint()

    def explain(self, told: Explanation, *after: str) -> None:
        """Show an explanation a step at a time, with some paragraphs after each step."""
        self._steps, self._after = list(told.steps or [told]), after
        self._show_step(told.first_shown)

    def action_read_on(self) -> None:
        if len(self._steps) < 2 or not self._message.is_at_the_end:
            self._message.turn_page()
            return
        self._show_step((self._step + 1) % len(self._steps))
        if focus := self._steps[self._step].focus:
            self.board.point_at(*focus)

    def _show_step(self, number: int) -> None:
        self._step, self.board.explanation = number, self._steps[number]
        text, self.board.letters = lettered(self._steps[number].text, self.board.game.view())
        if len(self._steps) > 1:
            text = f"Step {number + 1} of {len(self._steps)} (Tab goes on): {text}"
        self._message.tell(text, *self._after, has_sequel=len(self._steps) > 1)
        self.board.repaint()

    def on_board_view_pointed(self) -> None:
        self._draw_status()

    def on_board_view_replaced(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def _draw_status(self) -> None:
        """The badges come first, so that a narrow window cuts off something else."""
        badges = [_ENDINGS.get(self.board.game.status, ("", "")), (self._badge, "$text-warning")]
        modes = [Content.styled(f" {word} ", f"bold reverse {ink}") for word, ink in badges if word]
        facts = [Content.assemble(f"{k} ", (plain(v), "bold")) for k, v in self._facts.items()]
        if self.has_class("beside"):
            status = Content("\n").join([_GAP.join(facts), _GAP.join([*modes, self._at_cursor()])])
        else:
            status = _GAP.join([*modes, *facts, self._at_cursor()])
        if status != self._status.content:
            self._status.update(status, layout=False)

    def _at_cursor(self) -> Content:
        """The cursor's cell in words, at a steady width so that the status line stands still."""
        (x, y), spec = self.board.cursor, self.board.game.spec
        chance = self.board.chance_at(x, y)
        odds = "" if chance is None else f" {messages.percent(chance)}"
        widest = len(f"({spec.width},{spec.height})") + len(" >99%") * bool(self.board.odds)
        return Content(f"({x},{y}){odds}".ljust(widest))

    def _arrange(self) -> None:
        room = self.size
        cell, beside = self._choose(room)
        self.board.resize_cells(cell)
        self.set_class(beside, "beside")
        whole = self.board.size_with(cell)
        if beside:
            rows = min(max(whole.height, 2 * _MOST_ROWS), room.height)
            text = Size(min(room.width - whole.width - 2, _MOST_COLUMNS), rows)
            board = Size(whole.width, rows)
        else:
            # In a very short window, the text gives up rows to the board.
            least = min(_LEAST_ROWS, max(room.height // 3, 1))
            rows = min(max(room.height - whole.height, least), _MOST_ROWS)
            text = Size(min(max(whole.width, _LINE), room.width), rows)
            board = _with_scrollbars(whole, Size(room.width, room.height - rows))
        self.board.styles.width, self.board.styles.height = board
        self.board.styles.margin = (0, 0, 0, 0 if beside else max(text.width - board.width, 0) // 2)
        self._text.styles.width, self._text.styles.height = text
        self._draw_status()

    def _choose(self, room: Size) -> tuple[Size, bool]:
        """The largest cells that fit, and whether the text must go beside them."""
        for cell in self.board.look.sizes:
            width, height = self.board.size_with(cell)
            if width <= room.width and height + _LEAST_ROWS <= room.height:
                return cell, False
            if width + _LEAST_COLUMNS <= room.width and height <= room.height:
                return cell, True
        return SMALL, False


def _with_scrollbars(whole: Size, room: Size) -> Size:
    """The size of a board's window, where a scrollbar takes a column or a row."""
    width = whole.width + (whole.height >= room.height + (whole.width <= room.width))
    height = whole.height + (width > room.width)
    return Size(min(width, room.width), max(min(height, room.height), 0))

"""What all dialogs share, and the small ones: help, statistics and a question."""

from typing import ClassVar, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from ... import MinesweeperError, Tiling
from ...play import messages
from ...play.store import Store
from ..output.lattices import rules_on
from ..output.stats_table import stats_lines
from ..output.terminal import plain
from . import keys
from .threads import in_thread

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]

    def answer(self, result: Answer | None) -> None:
        if self.is_active:  # A second key or click may arrive after the dialog has closed.
            self.dismiss(result)

    def action_close(self) -> None:
        self.answer(None)

    def frame(self, title: str, footing: str, *, can_focus: bool = False) -> VerticalScroll:
        frame = VerticalScroll(classes="dialog", can_focus=can_focus)
        frame.border_title, frame.border_subtitle = title, footing
        return frame

    def refuse(self, error: Exception) -> None:
        refusal = self.query_one("#refusal", Static)
        refusal.update(plain(messages.sentence(error)))
        refusal.call_after_refresh(refusal.scroll_visible)


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark,enter,space", "close")]

    def __init__(self, tiling: Tiling) -> None:
        super().__init__()
        self._rules = plain(rules_on(tiling))

    def compose(self) -> ComposeResult:
        with self.frame("How to play", "esc closes", can_focus=True):
            yield Static(f"{self._rules}\n\n{keys.HELP}", markup=False)


class GiveUp(Dialog[bool]):
    """Only `y` agrees: the keys that a player was about to press anyway must not."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "agree"), Binding("n,q", "close")]

    def compose(self) -> ComposeResult:
        with self.frame("Give this game up?", "y gives up, esc goes back"):
            yield Static("It is not finished, and will count as given up.")

    def action_agree(self) -> None:
        self.answer(True)


class Stats(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,i,enter,space", "close")]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

    def compose(self) -> ComposeResult:
        with self.frame("Statistics", "esc closes", can_focus=True):
            yield Static("Reading...", id="table", markup=False)

    @work
    async def on_mount(self) -> None:
        try:
            lines = stats_lines(await in_thread(self._store.standings))
        except (MinesweeperError, OSError) as error:
            lines = [messages.sentence(error)]
        self.query_one(Static).update("\n".join(map(plain, lines)))

"""The help screen and the list of saved games."""

from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from ..output import messages
from ..output.save_list import save_record, save_table
from ..output.terminal import plain
from ..storage.save_folder import SaveFolder
from .threads import in_thread

Result = TypeVar("Result")

_KEYS = """\
[b]left click, space[/]  reveal; on a number, chord
[b]right click, f[/]     flag or unflag
[b]middle click, c[/]    chord
[b]arrows, h j k l[/]    move; H J K L move ten cells
[b]u[/] undo   [b]r[/] redo    [b]t[/] hint, with its reason
[b]p[/]                  shade by chance of a mine: o safe, ! mine
[b]n[/] new    [b]s[/] saves   [b]y[/] copy the share code, after a game
[b]d[/]                  dark or light theme
[b]q[/]                  quit; every move is already saved"""


class Dialog(ModalScreen[Result | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]

    def answer(self, result: Result | None) -> None:
        if self.is_active:  # A second key or click may already be on its way.
            self.dismiss(result)

    def action_close(self) -> None:
        self.answer(None)

    def frame(self, title: str, keys: str) -> VerticalScroll:
        frame = VerticalScroll(classes="dialog", can_focus=False)
        frame.border_title, frame.border_subtitle = title, keys
        return frame


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark,enter,space", "close")]

    def compose(self) -> ComposeResult:
        with self.frame("How to play", "esc closes") as frame:
            frame.can_focus = True
            yield Static(f"{messages.RULES}\n\n{_KEYS}")


class Saves(Dialog[str]):
    """Gives the name of the game to switch to."""

    def __init__(self, folder: SaveFolder) -> None:
        super().__init__()
        self._folder = folder
        self._names: list[str] = []

    def compose(self) -> ComposeResult:
        with self.frame("Saved games", "enter opens, esc closes"):
            yield Static("Reading...", id="heading", markup=False)
            yield OptionList(compact=True)

    async def on_mount(self) -> None:
        self._names = self._folder.names()
        records = await in_thread(lambda: [save_record(self._folder, n) for n in self._names])
        heading, *rows = save_table(records)
        self.query_one(Static).update(heading if rows else "There are no saved games.")
        choices = self.query_one(OptionList).add_options([Text(plain(row)) for row in rows])
        choices.highlighted = 0 if rows else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._names[event.option_index])

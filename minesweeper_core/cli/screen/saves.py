"""The dialog of saved games."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from ... import MinesweeperError
from ...play.live.saved_games import save_record
from ...play.store import Saved, Store
from ..output.save_list import save_table
from ..output.terminal import plain
from .dialogs import Dialog
from .threads import in_thread


class Saves(Dialog[Saved]):
    """Lists the saves. Its answer is the game to switch to."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("delete,backspace,d,x", "ask_to_delete"),
        Binding("y", "delete"),
    ]

    def __init__(self, store: Store, delete: Callable[[str], Awaitable[list[str]]]) -> None:
        super().__init__()
        self._store, self._delete = store, delete
        self._names: list[str] = []
        self._to_delete: str | None = None
        self._heading = Static("Reading...", id="heading", markup=False)
        self._list = OptionList(compact=True)
        self._question = Static(id="refusal", markup=False)

    def compose(self) -> ComposeResult:
        with self.frame("Saved games", "enter opens, d deletes, esc closes"):
            yield from (self._heading, self._list, self._question)

    def on_mount(self) -> None:
        self.call_later(self._read)

    def on_option_list_option_highlighted(self) -> None:
        if self._to_delete != self._highlighted:
            self._ask(None)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        try:
            self.answer(await in_thread(self._store.load, self._names[event.option_index]))
        except MinesweeperError as error:
            self.refuse(error)

    def action_ask_to_delete(self) -> None:
        self._ask(self._highlighted)

    async def action_delete(self) -> None:
        if not (name := self._to_delete) or name != self._highlighted:
            return
        self._ask(None)
        try:
            for notice in await self._delete(name):
                self.notify(plain(notice), severity="warning", markup=False)
        except (MinesweeperError, OSError) as error:
            self.refuse(error)
        else:
            await self._read()

    @property
    def _highlighted(self) -> str | None:
        return None if self._list.highlighted is None else self._names[self._list.highlighted]

    def _ask(self, name: str | None) -> None:
        self._to_delete = name
        self._question.update(plain(f"Delete {name!r}? Press y to do so." if name else ""))

    async def _read(self) -> None:
        row = self._list.highlighted or 0
        names = self._store.names()
        records = await in_thread(lambda: [save_record(self._store, name) for name in names])
        heading, *rows = save_table(records)
        self._names = names
        self._heading.update(heading if rows else "There are no saved games.")
        self._list.set_options([Text(plain(row), no_wrap=True) for row in rows])
        self._list.highlighted = min(row, len(rows) - 1) if rows else None

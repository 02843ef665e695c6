"""The new-game dialog."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, NamedTuple, Self

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Input, Select, Static

from ... import PRESETS, Game, MinesweeperError, RegisteredPolicy, Spec, list_policies
from ...play import new_games
from ...play.choices import preset_name
from ...play.given_boards import is_given
from ...play.session import Session
from ...series.choices import Choices
from ...storage.save_folder import SaveFolder
from ...storage.settings import remember
from ..output.terminal import UsageError
from .dialogs import Dialog
from .fields import Push, row, select
from .policy_picker import PolicyPicker
from .threads import in_thread

_SIZE_FIELDS = ("width", "height", "mines")
_PATIENCE = 1.0  # Seconds that keys are held back. After that, Esc must work.


class Chosen(NamedTuple):
    game: Game
    seeded: bool
    """Whether the player could know the board."""


class NewGame(Dialog[Chosen]):
    """Gives a fresh game. It starts from the choices of the game before."""

    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start_at_once", priority=True),
        Binding("enter", "start"),
    ]

    def __init__(
        self, before: Choices, policies: list[RegisteredPolicy], folder: SaveFolder
    ) -> None:
        super().__init__()
        self._before, self._folder = before, folder
        self._picker = PolicyPicker(policies, before)
        self._settled = asyncio.Event()

    @classmethod
    async def after(cls, session: Session) -> Self:
        before = await in_thread(new_games.choices_of, session.game)
        return cls(before, await in_thread(list_policies), session.folder)

    def compose(self) -> ComposeResult:
        spec = self._before.spec
        with self.frame("New game", "tab moves, space ticks, enter starts, esc closes"):
            yield row(
                "Board", select([*PRESETS, "custom"], preset_name(spec) or "custom", "preset")
            )
            for field in _SIZE_FIELDS:
                value = str(getattr(spec, field))
                yield row(field.capitalize(), Input(value, id=field, classes="size", compact=True))
            yield self._picker
            yield row("First click", select(["safe", "opening"], self._before.first_click, "rule"))
            yield row("Seed", Input(placeholder="any", id="seed", compact=True))
            yield row("Share code", Input(placeholder="plays that board", id="code", compact=True))
            yield Static(id="refusal", markup=False)
            start = Push("Start", "start", primary=True)
            yield row("", start, Push("Today's board", "daily"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Elsewhere than on the button, Enter must not overtake what was typed before it."""
        return action != "start_at_once" or self.focused is self.query_one("#start")

    async def action_start_at_once(self) -> None:
        """With priority, the dialog is gone before the next click is read, so that is not lost."""
        self._settled.clear()
        self.action_start()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), _PATIENCE)

    @on(Select.Changed, "#preset")
    def _fill_in_size(self, event: Select.Changed) -> None:
        if spec := PRESETS.get(str(event.value)):
            with self.prevent(Input.Changed):
                for field in _SIZE_FIELDS:
                    self.query_one(f"#{field}", Input).value = str(getattr(spec, field))

    @on(Input.Changed, ".size")
    def _name_the_size(self) -> None:
        try:
            name = preset_name(self._read_spec())
        except MinesweeperError:
            name = None
        with self.prevent(Select.Changed):
            self.query_one("#preset", Select).value = name or "custom"

    @on(Button.Pressed, "#daily")
    def _start_daily(self) -> None:
        self._give(new_games.daily_game, seeded=True)

    @on(Button.Pressed, "#start")
    @on(Input.Submitted)
    def action_start(self) -> None:
        if code := self._text("code").strip():
            self._give(lambda: new_games.from_code(code), seeded=True)
            return
        try:
            policy, options = self._picker.chosen
            opening = self.query_one("#rule", Select).value == "opening"
            choices = Choices(self._read_spec(), policy, options, "opening" if opening else "safe")
        except MinesweeperError as error:
            self.refuse(error)
            self._settled.set()
        else:
            seed = self._text("seed") or None
            self._give(lambda: self._deal(choices, seed), seeded=seed is not None)

    def _deal(self, choices: Choices, seed: str | None) -> Game:
        game = choices.game(seed)
        if seed is None and not is_given(game):
            remember(self._folder, choices=new_games.choices_of(game))
        return game

    @work(exclusive=True)
    async def _give(self, make: Callable[[], Game], *, seeded: bool) -> None:
        try:
            self.answer(Chosen(await in_thread(make), seeded))
        except MinesweeperError as error:
            self.refuse(error)
        self._settled.set()

    def _text(self, field: str) -> str:
        return self.query_one(f"#{field}", Input).value

    def _read_spec(self) -> Spec:
        numbers = []
        for field in _SIZE_FIELDS:
            text = self._text(field)
            try:
                numbers.append(int(text))
            except ValueError:
                raise UsageError(f"the {field} must be a whole number, not {text!r}") from None
        return Spec(*numbers)

"""The new-game dialog."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, Self, cast

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Input, Select, Static

from ... import PRESETS, MinesweeperError, RegisteredPolicy, Spec, Tiling, list_policies
from ...play.choices import preset_name
from ...play.kinds import Kind
from ...play.live import daily, new_games
from ...play.live.session import Session
from ...play.played import GUESSES, Guesses
from ...play.store import Store
from ...series import Choices
from ...tilings import claims
from ..output.lattices import check_playable, lattice_of
from ..output.terminal import UsageError
from .dialogs import Dialog
from .fields import CodeInput, Push, row, select
from .policy_picker import PolicyPicker
from .threads import in_thread

_SIZE_FIELDS = ("width", "height", "mines")
# The most seconds that input is held back while a new game starts, so that Esc soon works again.
_PATIENCE = 1.0


def _playable_tilings() -> list[Tiling]:
    """The installed tilings that a terminal can show, squares first."""
    playable = []
    for claim in sorted(claims(), key=lambda claim: claim.name != "square"):
        with suppress(MinesweeperError):
            if claim.tiling and lattice_of(Spec(4, 4, 0, tiling=claim.tiling)):
                playable.append(claim.tiling)
    return playable


class NewGame(Dialog[Session]):
    """The new-game form, filled in with the previous game's choices. It returns a new session."""

    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start_at_once", priority=True),
        Binding("enter", "start"),
    ]

    def __init__(
        self, before: Kind, policies: list[RegisteredPolicy], tilings: list[Tiling], store: Store
    ) -> None:
        super().__init__()
        self._before, self._guesses = before
        self._store = store
        self._tilings = {tiling.name: tiling for tiling in (*tilings, self._before.spec.tiling)}
        self._picker = PolicyPicker(policies, self._before)
        self._settled = asyncio.Event()

    @classmethod
    async def after(cls, session: Session) -> Self:
        before = await in_thread(lambda: session.kind)
        return cls(
            before,
            await in_thread(list_policies),
            await in_thread(_playable_tilings),
            session.store,
        )

    def compose(self) -> ComposeResult:
        spec = self._before.spec
        with self.frame("New game", "tab moves, space ticks, enter starts, esc closes"):
            yield row(
                "Board", select([*PRESETS, "custom"], preset_name(spec) or "custom", "preset")
            )
            for field in _SIZE_FIELDS:
                value = str(getattr(spec, field))
                yield row(field.capitalize(), Input(value, id=field, classes="size", compact=True))
            yield row("Tiling", select(list(self._tilings), spec.tiling.name, "tiling"))
            yield self._picker
            yield row("First click", select(["safe", "opening"], self._before.first_click, "rule"))
            rules = [(f"{rule}: {words.lower()}", rule) for rule, words in GUESSES.items()]
            yield row(
                "Guesses",
                Select(rules, value=self._guesses, allow_blank=False, compact=True, id="guesses"),
            )
            yield row("Seed", Input(placeholder="any", id="seed", compact=True))
            yield row(
                "Share code", CodeInput(placeholder="plays that board", id="code", compact=True)
            )
            yield Static(id="refusal", markup=False)
            start = Push("Start", "start", primary=True)
            yield row("", start, Push("Today's board", "daily"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow `start_at_once`, the priority binding of Enter, only on the Start button.

        In any other field, Enter must wait until the keys typed before it have been handled.
        """
        return action != "start_at_once" or self.focused is self.query_one("#start")

    async def action_start_at_once(self) -> None:
        """Start before the next click is read, so that the click reaches the new board."""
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

    @on(Select.Changed, "#guesses")
    def _note_guesses(self, event: Select.Changed) -> None:
        self._guesses = cast(Guesses, event.value)

    @on(Input.Changed, ".size")
    def _name_the_size(self) -> None:
        try:
            name = preset_name(self._read_size())
        except MinesweeperError:
            name = None
        with self.prevent(Select.Changed):
            self.query_one("#preset", Select).value = name or "custom"

    @on(Button.Pressed, "#daily")
    def _start_daily(self) -> None:
        self._give(lambda: daily.start(self._store, daily.USUAL._replace(guesses=self._guesses)))

    @on(Button.Pressed, "#start")
    @on(Input.Submitted)
    def action_start(self) -> None:
        if code := self._text("code").strip():
            self._give(lambda: new_games.from_code(self._store, code, self._guesses))
            return
        try:
            policy, options = self._picker.chosen
            tiling = self._tilings[str(self.query_one("#tiling", Select).value)]
            spec = replace(self._read_size(), tiling=tiling)
            opening = self.query_one("#rule", Select).value == "opening"
            choices = Choices(spec, policy, options, "opening" if opening else "safe")
        except MinesweeperError as error:
            self.refuse(error)
            self._settled.set()
        else:
            seed = self._text("seed") or None
            self._give(lambda: self._deal(choices, seed))

    def _deal(self, choices: Choices, seed: str | None) -> Session:
        session = new_games.chosen(self._store, Kind(choices, self._guesses), seed)
        new_games.remember_kind(session)
        return session

    @work(exclusive=True)
    async def _give(self, make: Callable[[], Session]) -> None:
        try:
            session = await in_thread(make)
            check_playable(session.game.spec)
            self.answer(session)
        except MinesweeperError as error:
            self.refuse(error)
        self._settled.set()

    def _text(self, field: str) -> str:
        return self.query_one(f"#{field}", Input).value

    def _read_size(self) -> Spec:
        numbers = []
        for field in _SIZE_FIELDS:
            text = self._text(field)
            try:
                numbers.append(int(text))
            except ValueError:
                raise UsageError(f"the {field} must be a whole number, not {text!r}") from None
        return Spec(*numbers)

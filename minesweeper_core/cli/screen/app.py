"""The game screen: it sends actions to the engine, and repaints when the engine says so."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Footer, Static

from ...engine.errors import MinesweeperError
from ...engine.game import Game
from ...engine.geometry import Position
from ...engine.outcome import Ignored, Outcome
from ...engine.states import CellState, Status
from ...placement.registry import list_policies
from ...solver import analyze, hint
from ..output import messages
from ..output.terminal import plain
from ..play.session import Session
from ..play.share_codes import share_code
from ..play.verdict import verdict
from .base import TerminalApp
from .dialogs import Help, Saves
from .new_game import NewGame
from .playable_board import PlayableBoard
from .stage import Stage
from .threads import in_thread

Result = TypeVar("Result")

# On a larger board, any move may flood or save for long enough to be felt.
_QUICK_CELLS = 10_000
_DOUBLE_CLICK, _PATIENCE = 0.5, 1.0  # Seconds.


class Changed(Message):
    """The engine reported an outcome, perhaps from another thread."""


class MinesweeperApp(TerminalApp):
    """Moves, hints and switches of game take turns, in the order asked, through one lock."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("r", "redo", "Redo"),
        Binding("t", "hint", "Hint"),
        Binding("p", "odds", "Odds"),
        Binding("n", "new_game", "New"),
        Binding("s", "saves", "Saves"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "quit", "Quit"),
        Binding("y", "copy_code", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stage = Stage(session.game)
        self.board = self.stage.board
        self._title = Static(classes="title", markup=False)
        self._turn = asyncio.Lock()
        self._away = False
        self._back_at = -math.inf
        self._shading = False
        self._changes = 0
        self._origin = ""

    def compose(self) -> ComposeResult:
        yield self._title
        yield self.stage
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._take_up(self.session)
        self.set_interval(0.2, self._show_status)
        self.theme_changed_signal.subscribe(self, lambda _: self.board.refresh())

    # What the player asks for

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        moves = {"reveal": _reveal_or_chord, "flag": Game.toggle_flag, "chord": Game.chord}
        self._move_at(moves[event.click], event.position)

    def action_undo(self) -> None:
        self._move(Game.undo)

    def action_redo(self) -> None:
        self._move(Game.redo)

    @work
    async def action_hint(self) -> None:
        async with self._turn:
            if self.session.over:
                return
            self._tell("Thinking...")
            if advice := await self._off_thread(hint, self.session.game.view()):
                self.session.used_hints = True
                self.board.advice = advice
                self.board.point_at(*advice.position)
                self.board.refresh()
                self._tell(messages.sentence(advice.text))

    def action_odds(self) -> None:
        self._shading = not self._shading
        self._shade()

    def action_copy_code(self) -> None:
        if self.session.over and (code := share_code(self.session.game)):
            self.copy_to_clipboard(code)
            self.notify("The share code is copied, if this terminal allows it.")

    def action_help(self) -> None:
        self._step_away(lambda: self.push_screen_wait(Help()))

    def action_new_game(self) -> None:
        self._step_away(self._offer_new_game)

    def action_saves(self) -> None:
        self._step_away(self._offer_saves)

    async def action_quit(self) -> None:
        """Let the moves already asked for land, but do not sit out a long search."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._turn.acquire(), _PATIENCE)
        self.exit()

    # Dialogs

    def _step_away(self, errand: Callable[[], Awaitable[None]]) -> None:
        """From this moment no key is a move, and the time is time away."""

        async def run() -> None:
            self.session.attend(False)
            await errand()
            self.session.attend(True)
            self._away, self._back_at = False, time.monotonic()

        if not self._away:
            self._away = True
            self.run_worker(run())

    async def _offer_new_game(self) -> None:
        dialog = NewGame(self.session.game, await in_thread(list_policies))
        if game := await self.push_screen_wait(dialog):
            async with self._turn:
                self._leave()
                self._take_up(Session(game, self.session.folder))

    async def _offer_saves(self) -> None:
        folder = self.session.folder
        if (name := await self.push_screen_wait(Saves(folder))) and name != self.session.name:
            async with self._turn:
                if saved := await self._off_thread(folder.load, name):
                    self._leave()
                    self._take_up(Session.resume(saved, folder))

    # Carrying it out

    def _move_at(self, move: Callable[[Game, int, int], Outcome], position: Position) -> None:
        self._move(lambda game: move(game, *position))

    def _move(self, move: Callable[[Game], Outcome]) -> None:
        if not self._away:
            self._make(move)

    @work
    async def _make(self, move: Callable[[Game], Outcome]) -> None:
        async with self._turn:
            game = self.session.game
            if game.layout is None or game.spec.width * game.spec.height > _QUICK_CELLS:
                note = self.set_timer(0.3, lambda: self._tell("Working..."))
                self.session.moving = True
                outcome = await self._off_thread(move, game)
                self.session.moving = False
                note.stop()
            else:
                outcome = move(game)
            if outcome and outcome.ignored and outcome.ignored is not Ignored.GAME_OVER:
                self._tell(messages.IGNORED[outcome.ignored])

    async def _off_thread(self, job: Callable[..., Result], *arguments: object) -> Result | None:
        """The result of slow work, or None once its error has been shown."""
        try:
            return await in_thread(job, *arguments)
        except MinesweeperError as error:
            self._tell(messages.sentence(error))
            return None

    def _leave(self) -> None:
        self.session.close()
        self._pass_on_notices()

    def _take_up(self, session: Session) -> None:
        game, self.session, self._shading = session.game, session, False
        self._title.update(plain(f"{game.setup.policy}   seed {game.seed}"))
        game.subscribe(lambda _: self.post_message(Changed()))
        last = (
            game.history[-1]
            if game.moves
            else Position(game.spec.width // 2, game.spec.height // 2)
        )
        self.board.show(game, Position(last.x, last.y))
        self.on_changed()

    # Showing it

    def on_changed(self) -> None:
        game, board = self.session.game, self.board
        self._changes += 1
        board.advice = None
        self._tell(
            "Reveal any cell: the first is always safe. Press ? for the rules." * (not game.moves)
        )
        self._show_status()
        self._pass_on_notices()
        self._shade()
        if self.session.over:
            self._sum_up()

    @work
    async def _sum_up(self) -> None:
        async with self._turn:
            if self.session.over:
                game = self.session.game
                summary = await in_thread(verdict, game, self.session.played)
                code = share_code(game) if game.status is Status.WON else None
                self._tell(summary, *([f"Share code (y copies): {code}"] if code else []))

    def _shade(self) -> None:
        """Old chances come off at once: on a changed board they would mislead."""
        self.board.odds = None
        self.board.refresh()
        if self._shading and self.session.game.status is Status.IN_PROGRESS:
            self.session.used_hints = True
            self._count_odds(self._changes)

    @work
    async def _count_odds(self, changes: int) -> None:
        async with self._turn:
            if changes != self._changes:
                return
            view = self.session.game.view()
        odds = await self._off_thread(analyze, view)
        if self._shading and changes == self._changes:
            self.board.odds = odds
            self.board.refresh()

    def _show_status(self) -> None:
        game = self.session.game
        facts = {
            "Mines": game.mines_left,
            "Moves": game.moves,
            "Time": messages.clock(self.session.timer.seconds),
        }
        self.stage.show_status(facts)

    def _tell(self, *lines: str) -> None:
        self.stage.tell(*lines)

    def _pass_on_notices(self) -> None:
        for notice in self.session.take_notices():
            self.notify(plain(notice), severity="warning", timeout=10, markup=False)


def _reveal_or_chord(game: Game, x: int, y: int) -> Outcome:
    return game.chord(x, y) if game.cell(x, y).state is CellState.REVEALED else game.reveal(x, y)

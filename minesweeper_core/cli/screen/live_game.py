"""A session on the stage: its moves, hints, odds, pause and result."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import work
from textual.message import Message

from ... import (
    CellState,
    Flag,
    Game,
    Ignored,
    MinesweeperError,
    Outcome,
    Position,
    Status,
    Unflag,
    View,
)
from ...play.session import Session
from ...play.share_codes import share_code
from ...play.verdict import explain_loss
from ...solver import analyze, hint
from ..output import messages
from ..output.terminal import plain
from .mouse import Click
from .stage import Stage
from .threads import in_thread, stoppable
from .turns import Turns

# On a larger board, any move may flood or save for long enough to be felt.
_QUICK_CELLS = 10_000


class LiveGame(Stage):
    class Changed(Message):
        """The game changed, or another was taken up."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.session = session
        self.turns = Turns(self, self.tell)
        self._wants_odds = False
        self._present = True

    def on_mount(self) -> None:
        self.take_up(self.session)
        self.set_interval(0.2, self._show_status)

    def take_up(self, session: Session) -> None:
        game, self.session, self._wants_odds = session.game, session, False
        centre = Position(game.spec.width // 2, game.spec.height // 2)
        last = game.history[-1] if game.moves else centre
        self.board.show(game, Position(last.x, last.y))
        self.attend(self._present)
        self._show_change()

    def attend(self, present: bool) -> None:
        """While the timer is stopped, the board cannot be studied."""
        self._present = present
        self.session.attend(present)
        stopped = self.session.paused or not present
        self.board.covered = stopped and self.session.game.status is Status.IN_PROGRESS
        self.board.repaint()
        self._show_status()

    def pass_on_notices(self) -> None:
        for notice in self.session.take_notices():
            self.notify(plain(notice), severity="warning", timeout=10, markup=False)

    # What the player asks for

    def click(self, click: Click, position: Position) -> None:
        self._ask(lambda: self._click(click, position))

    def undo(self) -> None:
        self._ask(lambda: self._move(self.session.undo))

    def redo(self) -> None:
        self._ask(lambda: self._move(self.session.redo))

    def hint(self) -> None:
        self._ask(self._hint)

    def toggle_odds(self) -> None:
        self._ask(self._toggle_odds)

    def pause(self) -> None:
        self._ask(self._pause)

    def cancel(self) -> bool:
        """Stop a slow search. Returns whether there was one."""
        if cancelled := self.turns.cancel():
            self.tell("Cancelled. The game is as it was.")
        return cancelled

    # Carrying it out

    def _ask(self, step: Callable[[], Awaitable[None]]) -> None:
        """During a pause the click or key was made blind, so it only ends the pause."""

        async def wake_or_step() -> None:
            if not self.session.paused:
                await step()
                return
            self.session.paused = False
            self.attend(self._present)
            self._show_advice()

        self.turns.take(wake_or_step)

    async def _pause(self) -> None:
        if self.session.game.status is Status.IN_PROGRESS:
            self.session.paused = True
            self.attend(self._present)
            self.tell("Paused. Press b or click to go on.")

    async def _toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        self._show_odds()
        self._show_status()

    async def _click(self, click: Click, position: Position) -> None:
        session = self.session
        state = session.game.cell(*position).state
        if click == "flag":
            await self._move(session.toggle_flag, *position)
        elif click == "chord" or state is CellState.REVEALED:
            await self._move(session.chord, *position)
        elif session.game.layout is None and state is CellState.HIDDEN:
            await self._deal(position)
        else:
            await self._move(session.reveal, *position)

    async def _deal(self, position: Position) -> None:
        """The search runs on a copy, so that stopping it leaves the game untouched."""
        twin = self.session.game.copy()
        await self.turns.search("Looking for a board", twin.reveal, *position)
        await in_thread(self.session.adopt, twin)
        self.board.game = twin
        self._show_change()

    async def _move(self, move: Callable[..., Outcome], *position: int) -> None:
        spec = self.session.game.spec
        if spec.width * spec.height > _QUICK_CELLS:
            with self.turns.progress("Working"):
                outcome = await in_thread(move, *position)
        else:
            outcome = move(*position)
        if not outcome.ignored:
            self._show_change(outcome)
        elif outcome.ignored is not Ignored.GAME_OVER:
            self.tell(messages.IGNORED[outcome.ignored])

    async def _hint(self) -> None:
        if self.session.game.is_over:
            return
        look_ahead = partial(hint, lookahead=True)
        if advice := await self.turns.search("Thinking", look_ahead, self.session.game.view()):
            self.session.count_hint()
            self.board.advice = advice
            self.board.point_at(*advice.position)
            self._show_advice()

    # Showing it

    def _show_change(self, outcome: Outcome | None = None) -> None:
        """Flags change no chance, and flagging the mines that a hint names leaves it standing."""
        action, advice = outcome.action if outcome else None, self.board.advice
        if not isinstance(action, Flag | Unflag):
            self.board.advice = None
            self._show_odds()
        elif advice and (action.x, action.y) not in advice.mines:
            self.board.advice = None
        self._show_advice()
        self.attend(self._present)
        self.pass_on_notices()
        self.post_message(self.Changed())
        self.workers.cancel_group(self, "result")
        if self.session.game.is_over:
            self._show_result()

    def _show_advice(self) -> None:
        if advice := self.board.advice:
            self.tell(messages.sentence(advice.text))
        elif self.session.game.moves:
            self.tell()
        else:
            self.tell("Reveal any cell: the first is always safe. Press ? for the rules.")
        self.board.repaint()

    def _show_result(self) -> None:
        game, result = self.session.game, self.session.result
        assert result is not None
        figures = f"{result.figures}, with {result.aids}." if result.aids else f"{result.figures}."
        self.tell(result.headline, figures)
        if not result.won:
            self._explain_loss(game.copy(), f"{result.headline} {figures}")
        elif code := share_code(game):
            self.tell(result.headline, figures, f"Share code (y copies): {code}")

    @work(group="result")
    async def _explain_loss(self, game: Game, result: str) -> None:
        loss = await stoppable(explain_loss, game)
        self.board.advice = loss.safe
        self.board.repaint()
        self.tell(result, messages.sentence(loss.cause))

    def _show_odds(self) -> None:
        """Old chances come off at once: on a changed board they would mislead."""
        self.workers.cancel_group(self, "odds")
        self.board.odds = None
        self.board.repaint()
        if self._wants_odds and self.session.game.status is Status.IN_PROGRESS:
            self._count_odds(self.session.game.view())

    @work(group="odds")
    async def _count_odds(self, view: View) -> None:
        try:
            self.board.odds = await stoppable(analyze, view)
        except MinesweeperError as error:
            self.tell(messages.sentence(error))
        else:
            self.session.count_hint()
            self.board.repaint()
            self._show_status()

    def _show_status(self) -> None:
        session, game = self.session, self.session.game
        facts = {
            "Mines": 0 if game.status is Status.WON else game.mines_left,
            "Moves": game.moves,
            "Time": messages.clock(session.timer.seconds),
        }
        self.show_status(facts, "Paused" if session.paused else "Odds" * self._wants_odds)

"""A session on screen: its moves, hints, odds, pause and result."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import work
from textual.message import Message

from ... import Flag, Game, Ignored, MinesweeperError, Outcome, Position, Status, Unflag
from ...play import messages
from ...play.live import new_games
from ...play.live.session import Gesture, Session
from ...play.sharing import share_code
from ...play.study.explanations import Explanation
from ...play.study.moments import explain_loss
from ..output.terminal import plain
from ..playing.signals import uninterrupted
from .game_pane import GamePane
from .threads import in_thread
from .turns import Turns

# On a larger board, any move may flood or save for long enough to be felt.
_QUICK_CELLS = 10_000


class LiveGame(GamePane):
    class Changed(Message):
        """The game changed, or another is shown."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.session = session
        self.turns = Turns(self, self.tell)
        self._wants_odds = False
        self._present = True

    def on_mount(self) -> None:
        self._show_session(self.session)
        self.set_interval(0.2, self._show_status)
        self.set_interval(1, self._keep_up)

    def switch(self, make: Callable[[], Session], *, restart: bool = False) -> None:
        """Go to another game, after the moves that wait. Making the game may take a while."""
        self.turns.cancel()
        self.turns.take(lambda: self._switch(make, restart=restart))

    async def _switch(self, make: Callable[[], Session], *, restart: bool = False) -> None:
        with self.turns.progress("Working"):
            session = await in_thread(make)
        with uninterrupted():
            self.session.leave_for(session, restart=restart)
        self._show_session(session)

    def _show_session(self, session: Session) -> None:
        game, self.session, self._wants_odds = session.game, session, False
        last = game.history[-1] if game.moves else game.suggested_start
        self.board.show(game, Position(last.x, last.y))
        self.attend(self._present)
        self._show_change()

    def attend(self, present: bool) -> None:
        self._present = present
        self.session.attend(present)
        self.board.covered = self.session.is_covered
        self.board.repaint()
        self._show_status()

    def pass_on_notices(self) -> None:
        for notice in self.session.take_notices():
            self.notify(plain(notice), severity="warning", timeout=10, markup=False)

    # What the player asks for

    def click(self, click: Gesture, position: Position) -> None:
        self._ask(lambda: self._click(click, position))

    def undo(self) -> None:
        self._ask(lambda: self._move(self.session.undo))

    def redo(self) -> None:
        self._ask(lambda: self._move(self.session.redo))

    def hint(self) -> None:
        self._ask(lambda: self._explain(self.session.hint))

    def why(self) -> None:
        cell = self.board.cursor
        self._ask(lambda: self._explain(self.session.why, *cell))

    def toggle_odds(self) -> None:
        self._ask(self._toggle_odds)

    def pause(self) -> None:
        self._ask(self._pause)

    def cancel(self) -> bool:
        """Stop a slow search. Returns whether there was one."""
        if cancelled := self.turns.cancel():
            self.tell("Cancelled. The game is as it was.")
        return cancelled

    # Carrying out the player's requests

    def _ask(self, step: Callable[[], Awaitable[None]]) -> None:
        async def wake_or_step() -> None:
            try:
                if self.board.covered and self.session.paused:
                    self.session.end_pause()
                else:
                    await step()
            finally:
                self._catch_up()

        self.turns.take(wake_or_step)

    @work(group="clock", exclusive=True)
    async def _keep_up(self) -> None:
        await in_thread(self.session.keep_up)
        self._catch_up()

    async def _replace_ended_game(self) -> None:
        if self.session.ended_elsewhere:
            await self._switch(lambda: new_games.successor(self.session))

    async def _pause(self) -> None:
        self.session.pause()

    async def _toggle_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        self._show_odds()
        self._show_status()

    async def _click(self, click: Gesture, position: Position) -> None:
        if click == "reveal" and self.session.would_deal(*position):
            await self._deal(position)
        else:
            await self._move(partial(self.session.click, click), *position)

    async def _deal(self, position: Position) -> None:
        """Deal on a copy, so that stopping the search leaves the game untouched."""
        copy = self.session.game.copy()
        outcome = await self.turns.search("Looking for a board", copy.reveal, *position)
        await in_thread(self.session.adopt, copy, outcome)
        self._show_change()

    async def _move(self, move: Callable[..., Outcome], *position: int) -> None:
        shown = self.board.game
        spec, seen = shown.spec, None if shown is self.session.game else shown.view()
        if spec.width * spec.height > _QUICK_CELLS:
            with self.turns.progress("Working"):
                outcome = await in_thread(move, *position, seen)
        else:
            with uninterrupted():
                outcome = move(*position, seen)
        if not outcome.ignored:
            self._show_change(outcome)
        elif outcome.ignored is not Ignored.GAME_OVER:
            self.tell(messages.IGNORED[outcome.ignored])

    async def _explain(self, ask: Callable[..., Explanation | None], *cell: int) -> None:
        if told := await self.turns.search("Thinking", ask, *cell):
            if told.focus:
                self.board.point_at(*told.focus)
            self._show_explanation()

    # Showing the game

    def _catch_up(self) -> None:
        """Show changes that no move here caused: a pause, its end, or another program's moves."""
        session = self.session
        if session.ended_elsewhere:
            self.turns.take(self._replace_ended_game)
        elif (self.board.game, self.board.covered) != (session.game, session.is_covered):
            self._show_change()
        self.pass_on_notices()

    def _show_change(self, outcome: Outcome | None = None) -> None:
        is_same_game, self.board.game = self.board.game is self.session.game, self.session.game
        is_flag = outcome and isinstance(outcome.action, Flag | Unflag)
        if not (is_same_game and is_flag):  # A flag does not change the odds.
            self._show_odds()
        self._show_explanation()
        self.attend(self._present)
        self.pass_on_notices()
        self.post_message(self.Changed())
        self.workers.cancel_group(self, "result")
        if self.session.game.is_over:
            self._show_result()

    def _show_explanation(self) -> None:
        told = self.board.explanation = self.session.explanation
        if self.session.is_waiting:
            self.tell("Press b or click to start. The clock runs from then on.")
        elif self.session.paused:
            self.tell("Paused. Press b or click to go on.")
        elif told:
            self.explain(told, *["Press t for more."] * told.has_more)
        elif self.session.game.moves or self.session.game.layout:
            self.tell()
        else:
            self.tell("Reveal any cell: the first is always safe. Press ? for the rules.")
        self.board.repaint()

    def _show_result(self) -> None:
        game, result = self.session.game, self.session.result
        assert result is not None
        details = f"{result.details}, with {result.aids}." if result.aids else f"{result.details}."
        details = " ".join([details, *result.remarks])
        self.tell(result.headline, details)
        if not result.won:
            self._explain_loss(game.copy(), f"{result.headline} {details}")
        elif code := share_code(game):
            self.tell(result.headline, details, f"Share code (y copies it, Y a link): {code}")

    @work(group="result")
    async def _explain_loss(self, game: Game, result: str) -> None:
        guesses = self.session.played.guesses
        self.explain(await in_thread(explain_loss, game, guesses), result)

    def _show_odds(self) -> None:
        """Take the old odds off at once, since they would mislead, and count new ones if wanted."""
        self.workers.cancel_group(self, "odds")
        self.board.odds = None
        self.board.repaint()
        if self._wants_odds and self.session.game.status is Status.IN_PROGRESS:
            self._count_odds()

    @work(group="odds")
    async def _count_odds(self) -> None:
        try:
            self.board.odds = await in_thread(self.session.odds)
        except MinesweeperError as error:
            self.tell(messages.sentence(error))
        else:
            self.board.repaint()
            self._show_status()

    def _show_status(self) -> None:
        session, game = self.session, self.session.game
        facts = {
            "Mines": 0 if game.status is Status.WON else game.mines_left,
            "Moves": game.moves,
            "Time": messages.clock(session.timer.seconds),
        }
        pause = "Ready" if session.is_waiting else "Paused"
        self.show_status(facts, pause if session.paused else "Odds" * self._wants_odds)

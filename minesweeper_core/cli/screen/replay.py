"""Watching a replay."""

import time
from contextlib import suppress
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from ... import Game, MinesweeperError, TooComplexError
from ...play.messages import sentence
from ...play.study import review_words as words
from ...play.study.explanations import Explanation, explain_cell
from ...play.study.moments import judged_moves
from ...play.study.recorded_games import RecordedGame
from ...play.study.replay_cursor import ReplayCursor
from ...play.study.verdicts import MISTAKES, JudgedMove
from ...solver import analyze
from ..output.terminal import plain
from .base import TerminalApp
from .game_pane import GamePane
from .key_bar import Key, KeyBar
from .threads import in_thread

_FRAME = 1 / 30  # Seconds.
_LONGEST_FRAME = 1.0  # A longer gap between ticks means that the process was suspended.
_SLOWEST, _FASTEST = 1 / 8, 16

_KEYS = [
    Key(name, label, f"simulate_key({key!r})")
    for name, label, key in [
        ("space", "Pause", "space"),
        ("←→", "Step", "right"),
        ("m", "Mistake", "m"),
        ("-+", "Speed", "plus"),
        ("w", "Why", "w"),
        ("p", "Odds", "p"),
        ("enter", "Play on", "enter"),
        ("q", "Close", "q"),
    ]
]


class ReplayScreen(ModalScreen[Game | None]):
    """Plays a replay, with the cursor on the next move. Gives a game to play on with, or None."""

    DEFAULT_CSS = "ReplayScreen { background: $background; align: left top; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("space", "play_or_pause"),
        ("left,h", "step(-1)"),
        ("right,l", "step(1)"),
        ("home", "go_to_start"),
        ("end", "go_to_end"),
        ("m", "find_mistake(1)"),
        ("M", "find_mistake(-1)"),
        ("minus", "change_speed(0.5)"),
        ("plus,equals_sign", "change_speed(2)"),
        ("shift+left,H", "point(-1, 0)"),
        ("shift+right,L", "point(1, 0)"),
        ("up,shift+up,k,K", "point(0, -1)"),
        ("down,shift+down,j,J", "point(0, 1)"),
        ("w", "why"),
        ("p", "toggle_odds"),
        ("d", "app.toggle_dark"),
        ("enter", "play_on"),
        ("q,escape", "dismiss"),
    ]

    def __init__(self, recorded: RecordedGame) -> None:
        super().__init__()
        self._recorded, self._timed = recorded, recorded.timed
        self._cursor = ReplayCursor(recorded)
        self._pane = GamePane(self._cursor.game, playable=False)
        self._times = words.times_of_actions(recorded.replay)
        self._verdicts: dict[int, JudgedMove] | None = None
        """The verdict on each move, by its number; None while the review runs."""
        self._ending: list[str] = []
        self._playing = True
        self._speed = 1.0
        self._shows_odds = False
        self._last_frame = time.monotonic()

    def compose(self) -> ComposeResult:
        yield Static(plain(self._recorded.title), classes="title", markup=False)
        yield self._pane
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(KeyBar).keys = _KEYS
        self.app.theme_changed_signal.subscribe(self, lambda _: self._pane.board.refresh())
        self._last_frame = time.monotonic()
        self.set_interval(_FRAME, self._next_frame)
        self._show_position()
        self._review()

    def action_play_or_pause(self) -> None:
        if self._cursor.is_at_end:
            self._cursor.go_to(0)
        self._playing = not self._playing
        self._show_position()

    def action_step(self, moves: int) -> None:
        self._stop_at(self._cursor.made + moves)

    def action_go_to_start(self) -> None:
        self._stop_at(0)

    def action_go_to_end(self) -> None:
        self._stop_at(len(self._cursor.actions))

    def action_find_mistake(self, direction: int) -> None:
        """Go to the next guess or mistake, and stop at the position that the player saw."""
        if self._verdicts is None:
            self._pane.tell("The moves are still being judged.")
            return
        if mistakes := [n for n, move in self._verdicts.items() if move.verdict in MISTAKES]:
            self._cursor.go_before(mistakes, direction)
            self._stop_at(self._cursor.made)
        else:
            self._pane.tell("This game has no needless guess and no blunder.")

    def action_change_speed(self, factor: float) -> None:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)
        self._show_status()

    def action_toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._show_position()

    def action_play_on(self) -> None:
        try:
            self.dismiss(self._cursor.playable_game())
        except MinesweeperError as error:
            self._pane.tell(sentence(error))

    def action_point(self, dx: int, dy: int) -> None:
        x, y = self._pane.board.cursor
        self._point_at(x + dx, y + dy)

    def on_click(self, event: events.Click) -> None:
        if cell := self._pane.board.cell_at(event.screen_offset):
            self._point_at(*cell)

    def action_why(self) -> None:
        self._playing = False
        self._show_status()
        self._explain_cell()

    def _point_at(self, x: int, y: int) -> None:
        self._playing = False
        self._pane.board.point_at(x, y)
        self._show_status()

    def _stop_at(self, made: int) -> None:
        self._playing = False
        self._cursor.go_to(made)
        self._show_position()

    def _next_frame(self) -> None:
        before, self._last_frame = self._last_frame, time.monotonic()
        if not self._playing:
            return
        made = self._cursor.made
        self._cursor.run_for(1000 * self._speed * min(self._last_frame - before, _LONGEST_FRAME))
        self._playing = not self._cursor.is_at_end
        if self._cursor.made == made:
            self._show_status()
        else:
            self._show_position()

    def _show_position(self) -> None:
        cursor, board = self._cursor, self._pane.board
        self.workers.cancel_group(self, "why")
        if cursor.actions:
            action = cursor.actions[min(cursor.made, len(cursor.actions) - 1)]
            board.point_at(action.x, action.y)
        if not self._shows_odds or cursor.game.layout is None or cursor.game.is_over:
            board.odds = None
            self.workers.cancel_group(self, "odds")
        else:
            self._count_odds()
        self._show_verdict()
        self._show_status()

    def _show_verdict(self) -> None:
        cursor, board = self._cursor, self._pane.board
        move = (self._verdicts or {}).get(min(cursor.made + 1, len(cursor.actions)))
        lines, board.explanation = [], None
        if move and move.verdict != "proved":
            line = words.move_line(move, self._times[move.index] if self._timed else None)
            lines.append(f"{'Last' if cursor.is_at_end else 'Next'}, {line}")
            if move.safest and not cursor.is_at_end:
                board.explanation = (
                    Explanation(line, guess=move.safest)
                    if move.least_risk
                    else Explanation(line, safe=(move.safest,))
                )
        self._pane.tell(*lines, *(self._ending if cursor.is_at_end else ()))
        board.refresh()

    def _show_status(self) -> None:
        cursor = self._cursor
        facts: dict[str, object] = {"Mines": cursor.game.mines_left}
        facts["Move"] = f"{cursor.made}/{len(cursor.actions)}"
        if self._timed:
            facts["Time"] = f"{cursor.milliseconds / 1000:.1f}"
        if self._speed != 1:
            facts["Speed"] = f"{self._speed:g}x"
        paused = not self._playing and not cursor.is_at_end
        modes = ["Paused"] * paused + ["Odds"] * self._shows_odds
        self._pane.show_status(facts, ", ".join(modes) or None)

    @work
    async def _review(self) -> None:
        moves = await in_thread(judged_moves, self._recorded)
        undone = await in_thread(words.undone_risks, self._recorded)
        score = await in_thread(self._recorded.replay.score)
        self._verdicts = {move.number: move for move in moves}
        self._ending = [*words.figure_lines(score), words.survival_line(moves, len(undone))]
        self._show_verdict()

    @work(exclusive=True, group="why")
    async def _explain_cell(self) -> None:
        board = self._pane.board
        try:
            game, guesses = self._cursor.game.copy(), self._recorded.guesses
            told = await in_thread(explain_cell, game, *board.cursor, guesses)
        except TooComplexError as error:
            told = Explanation(sentence(error))
        self._pane.explain(told)

    @work(exclusive=True, group="odds")
    async def _count_odds(self) -> None:
        odds = None
        with suppress(TooComplexError):
            odds = await in_thread(analyze, self._cursor.game.view())
        if odds is None:
            self._pane.tell("This position is too complex to count its odds.")
        self._pane.board.odds = odds
        self._pane.board.refresh()
        self._show_status()


class ReplayApp(TerminalApp):
    """An app that shows only a `ReplayScreen`, for `minesweeper replay`."""

    def __init__(self, viewer: ReplayScreen, *, dark: bool = True) -> None:
        super().__init__(dark=dark)
        self._viewer = viewer
        self.game: Game | None = None
        """The game to play on with, once the app has ended."""

    def on_mount(self) -> None:
        self.push_screen(self._viewer, self._finish)

    def _finish(self, game: Game | None) -> None:
        self.game = game
        self.exit()

"""Watching a replay."""

import time
from contextlib import suppress
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from ... import Game, Reveal, TooComplexError
from ...formats import Replay
from ...solver import Hint, ReviewedMove, analyze, review
from ..output import review_words as words
from ..output.terminal import plain
from .base import TerminalApp
from .key_bar import Key, KeyBar
from .replay_reel import Reel
from .stage import Stage
from .threads import in_thread

_FRAME = 1 / 30  # Seconds.
_LONGEST_FRAME = 1.0  # After a longer one the process was suspended, and nobody was watching.
_SLOWEST, _FASTEST = 1 / 8, 16

_KEYS = [
    Key(name, label, f"simulate_key({key!r})")
    for name, label, key in [
        ("space", "Pause", "space"),
        ("←→", "Step", "right"),
        ("m", "Mistake", "m"),
        ("-+", "Speed", "plus"),
        ("p", "Odds", "p"),
        ("enter", "Play on", "enter"),
        ("q", "Close", "q"),
    ]
]


class ReplayScreen(ModalScreen[Game | None]):
    """Its result is a game to play on with, or None. The cursor is on the move that comes next."""

    DEFAULT_CSS = "ReplayScreen { background: $background; align: left top; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("space", "play_or_pause"),
        ("left,h", "step(-1)"),
        ("right,l", "step(1)"),
        ("home", "wind_to_start"),
        ("end", "wind_to_end"),
        ("m", "find_mistake(1)"),
        ("M", "find_mistake(-1)"),
        ("minus", "change_speed(0.5)"),
        ("plus,equals_sign", "change_speed(2)"),
        ("p", "toggle_odds"),
        ("d", "app.toggle_dark"),
        ("enter", "play_on"),
        ("q,escape", "dismiss"),
    ]

    def __init__(self, replay: Replay, title: str, *, timed: bool = True) -> None:
        super().__init__()
        self._replay, self._heading, self._timed = replay, title, timed
        self._reel = Reel(replay, timed=timed)
        self._stage = Stage(self._reel.game, playable=False)
        self._times = words.times_of_actions(replay)
        self._verdicts: dict[int, ReviewedMove] | None = None
        """By the move's number; None while the review runs."""
        self._ending: list[str] = []
        self._playing = True
        self._speed = 1.0
        self._shows_odds = False
        self._last_frame = time.monotonic()

    def compose(self) -> ComposeResult:
        yield Static(plain(self._heading), classes="title", markup=False)
        yield self._stage
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(KeyBar).keys = _KEYS
        self.app.theme_changed_signal.subscribe(self, lambda _: self._stage.board.refresh())
        self._last_frame = time.monotonic()
        self.set_interval(_FRAME, self._next_frame)
        self._show_position()
        self._review()

    def action_play_or_pause(self) -> None:
        if self._reel.is_at_end:
            self._reel.wind_to(0)
        self._playing = not self._playing
        self._show_position()

    def action_step(self, moves: int) -> None:
        self._stop_at(self._reel.made + moves)

    def action_wind_to_start(self) -> None:
        self._stop_at(0)

    def action_wind_to_end(self) -> None:
        self._stop_at(len(self._reel.actions))

    def action_find_mistake(self, direction: int) -> None:
        """Stop just before it, at the position that the player saw."""
        if self._verdicts is None:
            self._stage.tell("The moves are still being judged.")
            return
        stops = [n - 1 for n, move in self._verdicts.items() if move.verdict in words.MISTAKES]
        if ahead := [stop for stop in stops if (stop - self._reel.made) * direction > 0]:
            self._stop_at(ahead[0] if direction > 0 else ahead[-1])
        elif stops:  # Go round, so that the key also works once the replay has run to its end.
            self._stop_at(stops[0] if direction > 0 else stops[-1])
        else:
            self._stage.tell("This game has no needless guess and no blunder.")

    def action_change_speed(self, factor: float) -> None:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)
        self._show_status()

    def action_toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._show_position()

    def action_play_on(self) -> None:
        if self._reel.is_at_end and self._reel.ends_the_game:
            self._stage.tell("The game is over here. Step back to play on.")
        else:
            self.dismiss(self._reel.playable_game())

    def _stop_at(self, made: int) -> None:
        self._playing = False
        self._reel.wind_to(made)
        self._show_position()

    def _next_frame(self) -> None:
        before, self._last_frame = self._last_frame, time.monotonic()
        if not self._playing:
            return
        made = self._reel.made
        self._reel.run_for(1000 * self._speed * min(self._last_frame - before, _LONGEST_FRAME))
        self._playing = not self._reel.is_at_end
        if self._reel.made == made:
            self._show_status()
        else:
            self._show_position()

    def _show_position(self) -> None:
        reel, board = self._reel, self._stage.board
        if reel.actions:
            action = reel.actions[min(reel.made, len(reel.actions) - 1)]
            board.point_at(action.x, action.y)
        if not self._shows_odds or reel.game.layout is None or reel.game.is_over:
            board.odds = None
            self.workers.cancel_group(self, "odds")
        else:
            self._count_odds()
        self._show_verdict()
        self._show_status()

    def _show_verdict(self) -> None:
        reel, board = self._reel, self._stage.board
        move = (self._verdicts or {}).get(min(reel.made + 1, len(reel.actions)))
        lines, board.advice = [], None
        if move and move.verdict != "proved":
            line = words.move_line(move, self._times[move.index] if self._timed else None)
            lines.append(f"{'Last' if reel.is_at_end else 'Next'}, {line}")
            if move.safest and not reel.is_at_end:
                risk = move.least_risk or 0.0
                board.advice = Hint(Reveal(*move.safest), move.safest, risk, (), line)
        self._stage.tell(*lines, *(self._ending if reel.is_at_end else ()))
        board.refresh()

    def _show_status(self) -> None:
        reel = self._reel
        facts: dict[str, object] = {"Mines": reel.game.mines_left}
        facts["Move"] = f"{reel.made}/{len(reel.actions)}"
        if self._timed:
            facts["Time"] = f"{reel.milliseconds / 1000:.1f}"
        if self._speed != 1:
            facts["Speed"] = f"{self._speed:g}x"
        paused = not self._playing and not reel.is_at_end
        modes = ["Paused"] * paused + ["Odds"] * self._shows_odds
        self._stage.show_status(facts, ", ".join(modes) or None)

    @work
    async def _review(self) -> None:
        moves = await in_thread(review, self._replay.layout, self._replay.actions)
        score = await in_thread(self._replay.score)
        self._verdicts = {move.number: move for move in moves}
        self._ending = [*words.figure_lines(score), words.survival_line(moves)]
        self._show_verdict()

    @work(exclusive=True, group="odds")
    async def _count_odds(self) -> None:
        odds = None
        with suppress(TooComplexError):
            odds = await in_thread(analyze, self._reel.game.view())
        if odds is None:
            self._stage.tell("This position is too complex to count its odds.")
        self._stage.board.odds = odds
        self._stage.board.refresh()
        self._show_status()


class ReplayApp(TerminalApp):
    """The viewer on its own."""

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

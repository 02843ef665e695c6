"""A recorded game, and its figures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import product
from typing import Literal, TypeAlias, get_args

from ...engine.actions import Action, Chord, Flag, Reveal
from ...engine.arguments import instance, several, shown, whole
from ...engine.errors import InvalidArgumentError
from ...engine.geometry import Position, check_bounds
from ...engine.layout import Layout
from ...engine.states import CellState, Status
from ...solver.metrics.three_bv import islands, openings, solved_three_bv, three_bv
from ...solver.metrics.zini import zini
from ...solver.playback import Playback

Button: TypeAlias = Literal["left", "right", "middle", "both"]
GameEnd: TypeAlias = Literal["won", "lost", "unfinished"]

_BUTTONS = get_args(Button)


@dataclass(frozen=True, slots=True)
class Click:
    """One click, whether or not it changed anything."""

    milliseconds: int
    button: Button
    action: Action | None
    """What it asked for; None if it was off the board, or only took a question mark away."""

    def __post_init__(self) -> None:
        if type(self.milliseconds) is not int:
            object.__setattr__(self, "milliseconds", whole(self.milliseconds, "milliseconds"))
        if abs(self.milliseconds) >= 2**63:
            raise InvalidArgumentError(f"no click is at {shown(self.milliseconds)} milliseconds")
        if not isinstance(self.button, str) or self.button not in _BUTTONS:
            raise InvalidArgumentError(
                f"button must be one of {', '.join(_BUTTONS)}, not {shown(self.button)}"
            )
        if self.action is not None and not isinstance(self.action, Action):
            raise InvalidArgumentError(
                f"action must be a Reveal, Flag, Unflag, Chord or None, not {shown(self.action)}"
            )


@dataclass(frozen=True, slots=True)
class Score:
    """How a game was played: the figures by which speed players compare games."""

    result: GameEnd
    milliseconds: int
    """From the first reveal, or from 0 in a game from a position, to the last action."""
    three_bv: int
    """The board's 3BV. In a game from a position, only the part that was left to do."""
    solved_three_bv: int
    left: int
    right: int
    chords: int
    three_bv_per_second: float
    """The solved 3BV for each second; 0 if no time passed."""
    efficiency: float
    """The solved 3BV for each click; 0 if there was none."""


@dataclass(frozen=True, slots=True)
class Summary(Score):
    """A game's score, and the other figures of its board."""

    openings: int
    islands: int
    zini: int


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Replay:
    """A layout, and the clicks that were made on it, in order."""

    layout: Layout
    clicks: tuple[Click, ...]
    player: str
    opened: frozenset[Position] = frozenset()
    """The cells that were open before the first click, in a game that started from a position."""

    def __init__(
        self,
        layout: Layout,
        clicks: Iterable[Click],
        player: str = "",
        *,
        opened: Iterable[tuple[int, int]] = (),
    ) -> None:
        object.__setattr__(self, "layout", instance(layout, Layout, "layout"))
        object.__setattr__(self, "clicks", tuple(several(clicks, "clicks")))
        object.__setattr__(self, "player", instance(player, str, "player"))
        object.__setattr__(self, "opened", frozenset(Playback(layout, opened).game.opened_at_start))
        spec = layout.spec
        for click in self.clicks:
            if action := instance(click, Click, "a click").action:
                check_bounds(spec, action.x, action.y)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action of each click that has one."""
        return tuple([click.action for click in self.clicks if click.action])

    def summary(self) -> Summary:
        """All the figures of the game and its board."""
        return Summary(
            **asdict(self.score()),
            openings=openings(self.layout),
            islands=islands(self.layout),
            zini=zini(self.layout),
        )

    def score(self) -> Score:
        """Play the clicks and score them. Unlike `summary`, this skips ZiNi, which can be slow."""
        layout, playback = self.layout, Playback(self.layout, self.opened)
        counts: Counter[str | None] = Counter()
        times = [0] if self.opened else []
        for click in self.clicks:
            is_given = self.opened and isinstance(click.action, Flag) and not click.milliseconds
            counts[None if is_given else _counts_as(click)] += 1
            if click.action:
                playback.apply(click.action)
                if playback.has_started:
                    times.append(click.milliseconds)
            if playback.is_over:
                break
        milliseconds = times[-1] - times[0] if times else 0
        view = playback.game.view()
        if self.opened:
            total = _reveals_left(layout, self.opened)
            shown = [
                cell for cell in _safe_cells(layout) if view.cell(*cell).state is CellState.REVEALED
            ]
            solved = max(total - _reveals_left(layout, shown), 0)
        else:
            total, solved = three_bv(layout), solved_three_bv(layout, view)
        clicks = counts["left"] + counts["right"] + counts["chords"]
        return Score(
            result=end_of(playback),
            milliseconds=milliseconds,
            three_bv=total,
            solved_three_bv=solved,
            left=counts["left"],
            right=counts["right"],
            chords=counts["chords"],
            three_bv_per_second=solved * 1000 / milliseconds if milliseconds else 0.0,
            efficiency=solved / clicks if clicks else 0.0,
        )

    def __repr__(self) -> str:
        return f"<Replay {self.layout.spec}, {len(self.clicks)} clicks>"


def end_of(playback: Playback) -> GameEnd:
    if not playback.is_over:
        return "unfinished"
    return "won" if playback.game.status is Status.WON else "lost"


def _safe_cells(layout: Layout) -> list[tuple[int, int]]:
    cells = product(range(layout.width), range(layout.height))
    return [cell for cell in cells if not layout.is_mine(*cell)]


def _reveals_left(layout: Layout, opened: Iterable[tuple[int, int]]) -> int:
    """The 3BV of a position. It is played out, since an open zero may have hidden neighbours."""
    playback = Playback(layout, opened)
    zeros_first = sorted(_safe_cells(layout), key=lambda cell: layout.adjacent(*cell))
    return sum(playback.apply(Reveal(*cell)) for cell in zeros_first)


def _counts_as(click: Click) -> str | None:
    """The figure that a click adds to. Its action decides: a left click that chords is a chord."""
    match click.action:
        case None:
            return click.button if click.button in ("left", "right") else None
        case Reveal():
            return "left"
        case Chord():
            return "chords"
    return "right"

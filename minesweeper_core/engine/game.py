"""The rules of a game.

Every action goes the same way: refuse it if it cannot apply, ask the policy and the strategy,
change the cells, record the move, and notify the listeners.
"""

from collections.abc import Callable, Iterable
from typing import Any, Self

from .actions import Action, Chord, Flag, Reveal, Unflag
from .arguments import function, instance, several, shown
from .cell_store import COUNT, FLAG, KNOWN, OPEN, TRUTH, CellStore, OpenedCells, as_shown
from .errors import InvalidArgumentError, InvalidBoardError, InvalidOptionError
from .geometry import Position, Spec, check_position
from .grid import position_of
from .layout import Layout
from .listeners import Listener, Listeners
from .outcome import Ignored, Move, Outcome, OutcomeKind, action_of
from .setup import (
    Dealer,
    FirstClick,
    Place,
    Setup,
    a_mine_among,
    cells_to_keep_clear,
    centre_of,
    check_first_click,
    check_layout,
)
from .states import Cell, Status
from .strategies import Opener, RevealStrategy, flood
from .view import View

# Looking a member up on its enum costs as much as the rest of a simple move.
_NOT_STARTED, _IN_PROGRESS, _WON, _LOST = Status
_GAME_OVER, _ALREADY_OPEN, _ALREADY_FLAGGED = Ignored.GAME_OVER, Ignored.REVEALED, Ignored.FLAGGED
_MOVE = OutcomeKind.MOVE


class Game:
    """One game, from a fresh board to won or lost. Hosts usually get one from `new_game`.

    At the first reveal it calls `place(click, keep_clear)` for a `Layout`, and checks the answer.
    A game with `opened` cells calls it at once, and moves no mine: those cells must be safe.
    """

    def __init__(
        self,
        spec: Spec,
        place: Place,
        *,
        first_click: FirstClick = "safe",
        reveal: RevealStrategy = flood,
        opened: Iterable[tuple[int, int]] = (),
    ) -> None:
        check_first_click(instance(spec, Spec, "spec"), first_click)
        if not callable(reveal):
            raise InvalidOptionError(f"reveal takes a function such as flood, not {shown(reveal)}")
        self._spec = spec
        self._place = function(place, "place")
        self._first_click = first_click
        self._cells = CellStore(spec)
        self._stride = self._cells.stride
        self._opener = Opener(self._cells, reveal)
        self._status = _NOT_STARTED
        self._over = False
        self._flags = 0
        self._safe_left = spec.width * spec.height - spec.mines
        # Kept when the first reveal is undone, so that redo has the same mines.
        self._layout: Layout | None = None
        self._done: list[Move] = []
        self._undone: list[Move] = []
        self._listeners: Listeners | None = None
        cells = [check_position(spec, cell, "an opened cell") for cell in several(opened, "opened")]
        self._opened_at_start = frozenset(cells)
        if self._opened_at_start:
            self._start_from(self._opened_at_start)

    # Reading

    @property
    def spec(self) -> Spec:
        return self._spec

    @property
    def status(self) -> Status:
        return self._status

    @property
    def is_over(self) -> bool:
        """Whether the game is won or lost."""
        return self._over

    @property
    def seed(self) -> str | None:
        """The seed that deals this game again; None if the host gave its own `place`."""
        return self._place.seed if isinstance(self._place, Dealer) else None

    @property
    def setup(self) -> Setup:
        place = self._place
        policy, options = (
            (place.policy, place.options()) if isinstance(place, Dealer) else (None, {})
        )
        rules = self._first_click, self._opener.strategy, self._spec.tiling
        return Setup(policy, options, self.seed, *rules)

    @property
    def suggested_start(self) -> Position:
        """A good first click: the centre, unless the policy's weights demand a mine there.

        If a click at the centre would displace such mines, this is the cell nearest the centre that
        displaces the fewest.
        """
        place, spec = self._place, self._spec
        return place.suggested_start(spec) if isinstance(place, Dealer) else centre_of(spec)

    @property
    def layout(self) -> Layout | None:
        """The mines, or None before the first reveal."""
        return None if self._status is _NOT_STARTED else self._layout

    @property
    def opened_at_start(self) -> frozenset[Position]:
        """The cells that were open before any move. An ordinary game has none."""
        return self._opened_at_start

    @property
    def mines_left(self) -> int:
        """Mines minus flags, which may be negative."""
        return self._spec.mines - self._flags

    @property
    def safe_left(self) -> int:
        """The safe cells that are not yet open."""
        return self._safe_left

    @property
    def moves(self) -> int:
        return len(self._done)

    @property
    def history(self) -> tuple[Action, ...]:
        """The moves that stand, oldest first."""
        return tuple([action_of(move, self._stride) for move in self._done])

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def cell(self, x: int, y: int) -> Cell:
        """What the player knows of a cell: once the game is over, whether it is a mine too."""
        code = self._cells.code(x, y)
        return TRUTH[code] if self._over else KNOWN[code]

    def view(self) -> View:
        return self._cells.view()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(outcome)` after every change. Returns the function that unsubscribes."""
        if self._listeners is None:
            self._listeners = Listeners()
        return self._listeners.add(function(listener, "a listener"))

    def copy(self) -> Self:
        """An independent game in the same state, with the same history and no listeners."""
        twin = object.__new__(type(self))
        cells = self._cells.copy()
        vars(twin).update(
            vars(self),
            _listeners=None,
            _cells=cells,
            _opener=Opener(cells, self._opener.strategy),
            _done=self._done.copy(),
            _undone=self._undone.copy(),
        )
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_listeners": None}

    def __repr__(self) -> str:
        return f"<Game {self._spec} {self._status}, {self.moves} moves>"

    # Acting

    def apply(self, action: Action) -> Outcome:
        match action:
            case Reveal():
                return self.reveal(action.x, action.y)
            case Flag():
                return self.flag(action.x, action.y)
            case Unflag():
                return self.unflag(action.x, action.y)
            case Chord():
                return self.chord(action.x, action.y)
        raise InvalidArgumentError(
            f"an action is a Reveal, Flag, Unflag or Chord, not {shown(action)}"
        )

    def reveal(self, x: int, y: int) -> Outcome:
        """Open a hidden cell. The first reveal lays the mines, and never loses."""
        index = self._cells.index(x, y)
        code = self._cells.codes[index]
        if self._over:
            return self._ignore(Reveal, index, _GAME_OVER)
        if code & OPEN:
            return self._ignore(Reveal, index, _ALREADY_OPEN)
        if code & FLAG:
            return self._ignore(Reveal, index, _ALREADY_FLAGGED)
        if self._status is _NOT_STARTED:
            return self._record(Reveal, index, self._lay_mines_and_open(index))
        return self._record(Reveal, index, self._opener.open([index]))

    def flag(self, x: int, y: int) -> Outcome:
        return self._mark(Flag, self._cells.index(x, y))

    def unflag(self, x: int, y: int) -> Outcome:
        return self._mark(Unflag, self._cells.index(x, y))

    def toggle_flag(self, x: int, y: int) -> Outcome:
        index = self._cells.index(x, y)
        return self._mark(Unflag if self._cells.codes[index] & FLAG else Flag, index)

    def chord(self, x: int, y: int) -> Outcome:
        """Open the hidden neighbours of a number that has exactly as many flags around it."""
        cells = self._cells
        index = cells.index(x, y)
        if self._over:
            return self._ignore(Chord, index, _GAME_OVER)
        if not cells.codes[index] & OPEN:
            return self._ignore(Chord, index, Ignored.NOT_REVEALED)
        if cells.flags_around(index) != cells.codes[index] & COUNT:
            return self._ignore(Chord, index, Ignored.FLAG_COUNT)
        if not (hidden := cells.hidden_around(index)):
            return self._ignore(Chord, index, Ignored.NOTHING_TO_OPEN)
        return self._record(Chord, index, self._opener.open(hidden))

    def undo(self) -> Outcome:
        """Take back the last move, a losing one too."""
        if not self._done:
            return Outcome(
                None, self._stride, self._status, Ignored.NOTHING_TO_UNDO, OutcomeKind.UNDO
            )
        move = self._done.pop()
        self._undone.append(move)
        status = _IN_PROGRESS if self._opened_at_start else _NOT_STARTED
        if self._done:
            *_, status = self._done[-1]
        self._flip(move, -1)
        if status is _NOT_STARTED and self._status is not _NOT_STARTED:
            self._cells.remove_mines()
        return self._announce(move, status, OutcomeKind.UNDO)

    def redo(self) -> Outcome:
        """Make the last undone move again, asking neither the policy nor the strategy."""
        if not self._undone:
            return Outcome(
                None, self._stride, self._status, Ignored.NOTHING_TO_REDO, OutcomeKind.REDO
            )
        move = self._undone.pop()
        self._done.append(move)
        *_, status = move
        if self._status is _NOT_STARTED and status is not _NOT_STARTED:
            assert self._layout is not None
            self._cells.lay(self._layout)
        self._flip(move, +1)
        return self._announce(move, status, OutcomeKind.REDO)

    def rearrange(self, layout: Layout) -> None:
        """Swap in other mines that agree with every open cell, or raise `InvalidBoardError`.

        It is no move and tells no listener. What was undone can no longer be redone.
        """
        if instance(layout, Layout, "layout").spec != self._spec:
            raise InvalidBoardError(f"the layout is {layout.spec}, but the game is {self._spec}")
        if self._status is not _IN_PROGRESS:
            raise InvalidBoardError(
                f"only a game in progress can be rearranged, and this one is {self._status}"
            )
        self._cells.change_mines(layout)
        self._layout = layout
        self._undone.clear()

    def _start_from(self, cells: frozenset[Position]) -> None:
        self._layout = check_layout(self._place(min(cells), frozenset()), self._spec, frozenset())
        if mined := a_mine_among(self._layout, cells):
            raise InvalidBoardError(f"({mined.x},{mined.y}) is a mine, so it cannot be `opened`")
        self._cells.lay(self._layout)
        self._cells.open_each([self._cells.index(x, y) for x, y in cells], OpenedCells([]))
        self._safe_left -= len(cells)
        self._over = not self._safe_left
        self._status = _WON if self._over else _IN_PROGRESS

    def _lay_mines_and_open(self, index: int) -> OpenedCells:
        """If the policy or the strategy raises, the board stays as it was."""
        click = position_of(self._stride, index)
        keep_clear = cells_to_keep_clear(self._spec, self._first_click, click)
        layout = check_layout(self._place(click, keep_clear), self._spec, keep_clear)
        self._cells.lay(layout)
        try:
            opened = self._opener.open([index])
        except BaseException:
            self._cells.remove_mines()
            raise
        self._layout = layout
        return opened

    def _mark(self, verb: type[Flag | Unflag], index: int) -> Outcome:
        code = self._cells.codes[index]
        if self._over:
            return self._ignore(verb, index, _GAME_OVER)
        if code & OPEN:
            return self._ignore(verb, index, _ALREADY_OPEN)
        if code & FLAG and verb is Flag:
            return self._ignore(verb, index, _ALREADY_FLAGGED)
        if not code & FLAG and verb is Unflag:
            return self._ignore(verb, index, Ignored.NOT_FLAGGED)
        self._flip_flag(index)
        return self._record(verb, index, None)

    def _flip_flag(self, index: int) -> None:
        self._cells.codes[index] ^= FLAG
        self._flags += 1 if self._cells.codes[index] & FLAG else -1

    def _flip(self, move: Move, direction: int) -> None:
        """Make a recorded move (+1), or unmake it (-1)."""
        _, index, opened, _ = move
        if opened:
            self._cells.flip(opened)
            self._safe_left -= direction * opened.safe()
        else:
            self._flip_flag(index)

    def _ignore(self, verb: type[Action], index: int, reason: Ignored) -> Outcome:
        """The outcome of an action that does nothing."""
        attempt = verb, index, None, self._status
        return Outcome(attempt, self._stride, self._status, reason)

    def _record(self, verb: type[Action], index: int, opened: OpenedCells | None) -> Outcome:
        """Add a move to the history. A mine loses, and the last safe cell wins."""
        status = self._status
        if opened:
            self._safe_left -= opened.safe()
            status = _LOST if opened.mines else _IN_PROGRESS if self._safe_left else _WON
        move = verb, index, opened, status
        self._done.append(move)
        self._undone.clear()
        return self._announce(move, status, _MOVE)

    def _announce(self, move: Move, status: Status, kind: OutcomeKind) -> Outcome:
        self._status = status
        self._over = status is _WON or status is _LOST
        outcome = Outcome(move, self._stride, status, None, kind)
        if self._listeners:
            self._listeners.notify(outcome)
        return outcome


def joined_views(games: Iterable[Game]) -> bytearray:
    """Each game's `bytes(game.view())`, end to end."""
    return as_shown(bytearray().join([game._cells.codes for game in games]))  # noqa: SLF001

"""The state machine of a game."""

from collections.abc import Callable
from typing import Any, Self

from .actions import Action, Chord, Flag, Reveal, Unflag
from .arguments import function, instance, shown
from .cell_store import COUNT, FLAG, KNOWN, MINE, OPEN, TRUTH, CellStore, OpenedCells
from .errors import InvalidArgumentError, InvalidOptionError
from .geometry import Spec
from .grid import position_of
from .layout import Layout
from .listeners import Listener, Listeners
from .moves import Move, number_opened_alone
from .outcome import AlreadyOpen, Ignored, OpenedAlone, Outcome, OutcomeKind
from .setup import (
    Dealer,
    FirstClick,
    Place,
    Setup,
    cells_to_keep_clear,
    check_first_click,
    check_layout,
)
from .states import Cell, Status
from .strategies import Opener, RevealStrategy, flood
from .view import View

# Looking a member up on its enum costs as much as the rest of a simple move.
_NOT_STARTED, _IN_PROGRESS, _WON, _LOST = Status
_MOVE = OutcomeKind.MOVE


class Game:
    """One game, from a fresh board to won or lost. Hosts usually get one from `new_game`.

    At the first reveal it calls `place(click, keep_clear)` for a `Layout`, and checks the answer.
    """

    def __init__(
        self,
        spec: Spec,
        place: Place,
        *,
        first_click: FirstClick = "safe",
        reveal: RevealStrategy = flood,
    ) -> None:
        check_first_click(instance(spec, Spec, "spec"), first_click)
        if not callable(reveal):
            raise InvalidOptionError(f"reveal takes a function such as flood, not {shown(reveal)}")
        self._spec = spec
        self._place = function(place, "place")
        self._first_click = first_click
        self._cells = CellStore(spec)
        self._opener = Opener(self._cells, reveal)
        self._status = _NOT_STARTED
        self._over = False
        self._flags = 0
        self._safe_left = spec.width * spec.height - spec.mines
        self._layout: Layout | None = None  # Outlives an undo of the first reveal, for redo.
        self._done: list[Move | int] = []  # A number that opened alone is kept as its index.
        self._undone: list[Move] = []
        self._listeners: Listeners | None = None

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
        return Setup(policy, options, self.seed, self._first_click, self._opener.strategy)

    @property
    def layout(self) -> Layout | None:
        """The mines, or None before the first reveal."""
        return None if self._status is _NOT_STARTED else self._layout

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
        return tuple([self._as_move(done).action() for done in self._done])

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
        # Bots spend their time on open cells and plain numbers, so those make no further call.
        cells = self._cells
        try:
            if x < 0 or y < 0:
                raise IndexError
            index = cells.row_starts[y] + cells.columns[x]
        except (ArithmeticError, IndexError, TypeError, ValueError):
            index = cells.index(x, y)  # This one says what is wrong.
        code = cells.codes[index]
        if self._status is _IN_PROGRESS:
            if code >= OPEN:
                nothing: AlreadyOpen = AlreadyOpen()
                nothing._stride, nothing._index = cells.stride, index  # noqa: SLF001
                return nothing
            if code < MINE and code and self._opener.numbers_open_alone and self._safe_left > 1:
                cells.codes[index] = code + OPEN
                self._safe_left -= 1
                self._done.append(index)
                outcome: OpenedAlone = OpenedAlone()
                outcome._stride, outcome._index = cells.stride, index  # noqa: SLF001
                if self._undone:
                    self._undone.clear()
                if self._listeners:
                    self._listeners.notify(outcome)
                return outcome
        if self._over or code & FLAG:
            return self._ignore(Reveal, index, Ignored.FLAGGED)
        if self._status is _NOT_STARTED:
            return self._start(index)
        return self._record_opening(Reveal, index, self._opener.open([index]))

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
        if self._over or not cells.codes[index] & OPEN:
            return self._ignore(Chord, index, Ignored.NOT_REVEALED)
        if cells.flags_around(index) != cells.codes[index] & COUNT:
            return self._ignore(Chord, index, Ignored.FLAG_COUNT)
        if not (hidden := cells.hidden_around(index)):
            return self._ignore(Chord, index, Ignored.NOTHING_TO_OPEN)
        return self._record_opening(Chord, index, self._opener.open(hidden))

    def undo(self) -> Outcome:
        """Take back the last move, a losing one too."""
        if not self._done:
            return Outcome(None, self._status, Ignored.NOTHING_TO_UNDO, OutcomeKind.UNDO)
        move = self._as_move(self._done.pop())
        self._undone.append(move)
        status = self._as_move(self._done[-1]).status if self._done else _NOT_STARTED
        self._flip(move, -1)
        if status is _NOT_STARTED and self._status is not _NOT_STARTED:
            self._cells.take_up()
        return self._announce(move, status, OutcomeKind.UNDO)

    def redo(self) -> Outcome:
        """Make the last undone move again, asking neither the policy nor the strategy."""
        if not self._undone:
            return Outcome(None, self._status, Ignored.NOTHING_TO_REDO, OutcomeKind.REDO)
        move = self._undone.pop()
        self._done.append(move)
        if self._status is _NOT_STARTED and move.status is not _NOT_STARTED:
            assert self._layout is not None
            self._cells.lay(self._layout)
        self._flip(move, +1)
        return self._announce(move, move.status, OutcomeKind.REDO)

    def _start(self, index: int) -> Outcome:
        click = position_of(self._cells.stride, index)
        keep_clear = cells_to_keep_clear(self._spec, self._first_click, click)
        layout = check_layout(self._place(click, keep_clear), self._spec, keep_clear)
        self._cells.lay(layout)
        try:
            opened = self._opener.open([index])
        except BaseException:
            self._cells.take_up()
            raise
        self._layout = layout
        return self._record_opening(Reveal, index, opened)

    def _mark(self, verb: type[Flag | Unflag], index: int) -> Outcome:
        code = self._cells.codes[index]
        if self._over or code & OPEN:
            return self._ignore(verb, index, Ignored.REVEALED)
        if code & FLAG and verb is Flag:
            return self._ignore(verb, index, Ignored.FLAGGED)
        if not code & FLAG and verb is Unflag:
            return self._ignore(verb, index, Ignored.NOT_FLAGGED)
        move = Move(verb, self._cells.stride, index, self._status)
        self._flip(move, +1)
        return self._record(move)

    def _ignore(self, verb: type[Action], index: int, reason: Ignored) -> Outcome:
        """The outcome of an action that does nothing. Once the game is over, that is why."""
        attempt = Move(verb, self._cells.stride, index, self._status)
        return Outcome(attempt, self._status, Ignored.GAME_OVER if self._over else reason)

    def _as_move(self, done: Move | int) -> Move:
        return done if isinstance(done, Move) else number_opened_alone(self._cells.stride, done)

    def _flip(self, move: Move, direction: int) -> None:
        """Make a recorded move (+1), or unmake it (-1)."""
        if move.opened:
            self._cells.flip(move.opened)
            self._safe_left -= direction * move.opened.safe()
        elif move.verb is Reveal:
            self._cells.codes[move.index] ^= OPEN
            self._safe_left -= direction
        else:
            self._cells.codes[move.index] ^= FLAG
            self._flags += direction if move.verb is Flag else -direction

    def _record_opening(self, verb: type[Action], index: int, opened: OpenedCells) -> Outcome:
        self._safe_left -= opened.safe()
        status = _LOST if opened.mines else _IN_PROGRESS if self._safe_left else _WON
        return self._record(Move(verb, self._cells.stride, index, status, opened))

    def _record(self, move: Move) -> Outcome:
        self._done.append(move)
        self._undone.clear()
        return self._announce(move, move.status, _MOVE)

    def _announce(self, move: Move, status: Status, kind: OutcomeKind) -> Outcome:
        self._status = status
        self._over = status is _WON or status is _LOST
        outcome = Outcome(move, status, None, kind)
        if self._listeners:
            self._listeners.notify(outcome)
        return outcome

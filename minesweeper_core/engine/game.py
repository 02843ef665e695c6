"""The state machine of a game."""

from collections.abc import Callable
from typing import Self

from .actions import Action, Chord, Flag, Reveal, Unflag
from .board import Board
from .codes import COUNT, FLAG, KNOWN, MINE, OPEN, TRUTH
from .errors import InvalidOptionError
from .geometry import Position, Spec, off_board
from .layout import Layout
from .listeners import Listener, Listeners
from .outcome import AlreadyOpen, Ignored, OpenedAlone, Outcome, OutcomeKind, outcome
from .patch import Patch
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
from .strategies import RevealStrategy, flood, single_cell
from .view import View

# Looking a member up on its enum costs as much as the rest of a simple move.
_NOT_STARTED, _IN_PROGRESS, _WON, _LOST = Status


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
        check_first_click(spec, first_click)
        if not callable(reveal):
            raise InvalidOptionError(f"reveal takes a function such as flood, not {reveal!r}")
        self._spec = spec
        self._place = place
        self._first_click = first_click
        self._strategy = reveal
        self._numbers_open_alone = reveal is flood or reveal is single_cell
        self._board = Board(spec)
        self._status = _NOT_STARTED
        self._over = False
        self._flags = 0
        self._safe_left = spec.width * spec.height - spec.mines
        self._layout: Layout | None = None  # Outlives an undo of the first reveal, for redo.
        self._done: list[Outcome] = []
        self._undone: list[Outcome] = []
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
        return Setup(policy, options, self.seed, self._first_click, self._strategy)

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
        return tuple([action for move in self._done if (action := move.action)])

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def cell(self, x: int, y: int) -> Cell:
        """What the player knows of a cell: once the game is over, whether it is a mine too."""
        code = self._board._cells[self._board._index(x, y)]
        return TRUTH[code] if self._over else KNOWN[code]

    def view(self) -> View:
        return self._board._view()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(outcome)` after every change. Returns the function that unsubscribes."""
        if self._listeners is None:
            self._listeners = Listeners()
        return self._listeners.add(listener)

    def copy(self) -> Self:
        """An independent game in the same state, with the same history and no listeners."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._board = self._board._copy()
        twin._done = self._done.copy()
        twin._undone = self._undone.copy()
        twin._listeners = None
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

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
        raise TypeError(f"an action is a Reveal, Flag, Unflag or Chord, not {action!r}")

    def reveal(self, x: int, y: int) -> Outcome:
        """Open a hidden cell. The first reveal lays the mines, and never loses."""
        # Bots spend their time on open cells and plain numbers, so those make no further call.
        board = self._board
        if not (0 <= x < board._width and 0 <= y < board._height):
            raise off_board(board._width, board._height, x, y)
        index = (y + 1) * board._stride + x + 1
        code = board._cells[index]
        if self._status is _IN_PROGRESS:
            made: Outcome
            if code >= OPEN:
                made = AlreadyOpen()
                made._x, made._y = x, y
                return made
            if 0 < code < MINE and self._numbers_open_alone and self._safe_left > 1:
                board._cells[index] = code + OPEN
                self._safe_left -= 1
                made = OpenedAlone()
                made._x, made._y = x, y
                if self._undone or self._listeners:
                    return self._record(made)
                self._done.append(made)
                return made
        return self._reveal(x, y, index, code)

    def flag(self, x: int, y: int) -> Outcome:
        return self._mark(Flag, x, y)

    def unflag(self, x: int, y: int) -> Outcome:
        return self._mark(Unflag, x, y)

    def toggle_flag(self, x: int, y: int) -> Outcome:
        flagged = self._board._cells[self._board._index(x, y)] & FLAG
        return self._mark(Unflag if flagged else Flag, x, y)

    def chord(self, x: int, y: int) -> Outcome:
        """Open the hidden neighbours of a number that has exactly as many flags around it."""
        board, cells = self._board, self._board._cells
        index = board._index(x, y)
        hidden = [index + step for step in board._steps if cells[index + step] < FLAG]
        if self._over:
            return outcome(Chord, x, y, self._status, Ignored.GAME_OVER)
        if not cells[index] & OPEN:
            return outcome(Chord, x, y, self._status, Ignored.NOT_REVEALED)
        if board._flags_around(index) != cells[index] & COUNT:
            return outcome(Chord, x, y, self._status, Ignored.FLAG_COUNT)
        if not hidden:
            return outcome(Chord, x, y, self._status, Ignored.NOTHING_TO_OPEN)
        patch = self._open_each(hidden)
        if mines := [neighbour for neighbour in hidden if cells[neighbour] & MINE]:
            return self._detonate(Chord, x, y, mines, patch)
        return self._record_opening(Chord, x, y, patch)

    def undo(self) -> Outcome:
        """Take back the last move, a losing one too."""
        if not self._done:
            return outcome(
                None, 0, 0, self._status, Ignored.NOTHING_TO_UNDO, None, OutcomeKind.UNDO
            )
        move = self._done.pop()
        self._undone.append(move)
        status = self._done[-1]._status if self._done else _NOT_STARTED
        self._flip(move, -1)
        if status is _NOT_STARTED and self._status is not _NOT_STARTED:
            self._board._take_up()
        return self._announce(move, status, OutcomeKind.UNDO)

    def redo(self) -> Outcome:
        """Make the last undone move again, asking neither the policy nor the strategy."""
        if not self._undone:
            return outcome(
                None, 0, 0, self._status, Ignored.NOTHING_TO_REDO, None, OutcomeKind.REDO
            )
        move = self._undone.pop()
        self._done.append(move)
        if self._status is _NOT_STARTED and move._status is not _NOT_STARTED:
            assert self._layout is not None
            self._board._lay(self._layout)
        self._flip(move, +1)
        return self._announce(move, move._status, OutcomeKind.REDO)

    def _reveal(self, x: int, y: int, index: int, code: int) -> Outcome:
        if self._over:
            return outcome(Reveal, x, y, self._status, Ignored.GAME_OVER)
        if code & FLAG:
            return outcome(Reveal, x, y, self._status, Ignored.FLAGGED)
        if self._status is _NOT_STARTED:
            return self._start(x, y, index)
        board = self._board
        patch = Patch(board._stride)
        if code & MINE:
            return self._detonate(Reveal, x, y, [index], patch)
        board._open(index, self._strategy(board, x, y), patch)
        self._safe_left -= patch.safe
        return self._record_opening(Reveal, x, y, patch)

    def _start(self, x: int, y: int, index: int) -> Outcome:
        click = Position(int(x), int(y))
        keep_clear = cells_to_keep_clear(self._spec, self._first_click, click)
        layout = check_layout(self._place(click, keep_clear), self._spec, keep_clear)
        self._board._lay(layout)
        try:
            patch = self._open_each([index])
        except BaseException:
            self._board._take_up()
            raise
        self._layout = layout
        return self._record_opening(Reveal, x, y, patch)

    def _open_each(self, indices: list[int]) -> Patch:
        """Put each cell that is still hidden and safe through the strategy: all of them or none."""
        board = self._board
        patch = Patch(board._stride)
        try:
            for index in indices:
                if board._cells[index] < MINE:
                    row, column = divmod(index, board._stride)
                    board._open(index, self._strategy(board, column - 1, row - 1), patch)
        except BaseException:
            board._flip(patch)
            raise
        self._safe_left -= patch.safe
        return patch

    def _detonate(
        self, verb: type[Action], x: int, y: int, mines: list[int], patch: Patch
    ) -> Outcome:
        for index in mines:
            self._board._cells[index] |= OPEN
        patch.indices += mines
        return self._record(outcome(verb, x, y, _LOST, None, patch))

    def _mark(self, verb: type[Flag | Unflag], x: int, y: int) -> Outcome:
        code = self._board._cells[self._board._index(x, y)]
        if self._over:
            return outcome(verb, x, y, self._status, Ignored.GAME_OVER)
        if code & OPEN:
            return outcome(verb, x, y, self._status, Ignored.REVEALED)
        if code & FLAG and verb is Flag:
            return outcome(verb, x, y, self._status, Ignored.FLAGGED)
        if not code & FLAG and verb is Unflag:
            return outcome(verb, x, y, self._status, Ignored.NOT_FLAGGED)
        move = outcome(verb, x, y, self._status)
        self._flip(move, +1)
        return self._record(move)

    def _flip(self, move: Outcome, direction: int) -> None:
        """Make a recorded move (+1), or unmake it (-1)."""
        cells, index = self._board._cells, self._board._index(move._x, move._y)
        if move._patch:
            self._board._flip(move._patch)
            self._safe_left -= direction * move._patch.safe
        elif move._verb is Reveal:
            cells[index] ^= OPEN
            self._safe_left -= direction
        else:
            cells[index] ^= FLAG
            self._flags += direction if move._verb is Flag else -direction

    def _record_opening(self, verb: type[Action], x: int, y: int, patch: Patch) -> Outcome:
        status = _IN_PROGRESS if self._safe_left else _WON
        return self._record(outcome(verb, x, y, status, None, patch))

    def _record(self, move: Outcome) -> Outcome:
        self._done.append(move)
        if self._undone:
            self._undone.clear()
        if move._status is not self._status:
            self._enter(move._status)
        if self._listeners:
            self._listeners.notify(move)
        return move

    def _announce(self, move: Outcome, status: Status, kind: OutcomeKind) -> Outcome:
        told = outcome(move._verb, move._x, move._y, status, None, move._patch, kind)
        self._enter(status)
        if self._listeners:
            self._listeners.notify(told)
        return told

    def _enter(self, status: Status) -> None:
        self._status = status
        self._over = status is _WON or status is _LOST

"""What came of an action."""

from enum import StrEnum, auto

from .actions import Action
from .geometry import Position
from .moves import Move, number_opened_alone
from .states import Status


class OutcomeKind(StrEnum):
    MOVE = auto()
    UNDO = auto()
    REDO = auto()


class Ignored(StrEnum):
    """Why an action changed nothing."""

    GAME_OVER = auto()
    FLAGGED = auto()
    NOT_FLAGGED = auto()
    REVEALED = auto()
    NOT_REVEALED = auto()
    FLAG_COUNT = auto()
    NOTHING_TO_OPEN = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()


class Outcome:
    """The read-only result of an action, an undo or a redo. Only a game makes one."""

    __slots__ = ("_ignored", "_kind", "_move", "_status")

    def __init__(
        self,
        move: Move | None,
        status: Status,
        ignored: Ignored | None = None,
        kind: OutcomeKind = OutcomeKind.MOVE,
    ) -> None:
        self._move = move
        self._status = status
        self._ignored = ignored
        self._kind = kind

    @property
    def action(self) -> Action | None:
        """The action made, undone or redone; None if there was nothing to undo or redo."""
        move = self._move
        return move.action() if move else None

    @property
    def kind(self) -> OutcomeKind:
        return self._kind

    @property
    def status(self) -> Status:
        """The status of the game just afterwards."""
        return self._status

    @property
    def ignored(self) -> Ignored | None:
        """Why nothing happened, or None if something did."""
        return self._ignored

    @property
    def cells(self) -> tuple[Position, ...]:
        """The cells whose state changed, in row order. Built on each read."""
        move = self._move
        return move.positions() if move and not self._ignored else ()

    def __reduce__(self) -> tuple[object, ...]:
        return Outcome, (self._move, self._status, self._ignored, self._kind)

    def __repr__(self) -> str:
        result = f"ignored: {self._ignored}" if self._ignored else self._status
        return f"<Outcome {self._kind} {self.action} {result}>"


class OpenedAlone(Outcome):
    """One of the two commonest outcomes. All but its cell is constant, so it is quick to make.

    `Game.reveal` sets the two slots itself: an initialiser would add a third to the move's time.
    """

    __slots__ = ("_index", "_stride")
    __init__ = object.__init__

    _stride: int
    _index: int
    _status = Status.IN_PROGRESS
    _ignored: Ignored | None = None
    _kind = OutcomeKind.MOVE

    @property
    def _move(self) -> Move:  # type: ignore[override]
        return number_opened_alone(self._stride, self._index)


class AlreadyOpen(OpenedAlone):
    """The other one."""

    __slots__ = ()
    _ignored = Ignored.REVEALED

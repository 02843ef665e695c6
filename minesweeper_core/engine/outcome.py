"""What came of an action: the game's record of it, and what a host is told."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .actions import Action
from .cell_store import OpenedCells
from .geometry import Position
from .grid import position_of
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


@dataclass(slots=True)
class Move:
    """An action and what it changed. Fixed once made, since outcomes and copies share it."""

    verb: type[Action]
    stride: int
    index: int
    status: Status
    """The game's, just afterwards."""
    opened: OpenedCells | None = None
    """None if the move opened nothing."""

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.verb, self.stride, self.index, self.status, self.opened)

    def action(self) -> Action:
        return self.verb(*position_of(self.stride, self.index))

    def positions(self) -> tuple[Position, ...]:
        if self.opened:
            return self.opened.positions(self.stride)
        return (position_of(self.stride, self.index),)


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

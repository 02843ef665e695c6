"""What came of an action: the game's record of it, and what a host is told."""

from enum import StrEnum, auto
from typing import TypeAlias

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


Move: TypeAlias = tuple[type[Action], int, OpenedCells | None, Status]
"""A game's record of an action: its verb, its cell's index, what opened, and the status after."""


def action_of(move: Move, stride: int) -> Action:
    verb, index, _, _ = move
    return verb(*position_of(stride, index))


class Outcome:
    """The read-only result of an action, an undo or a redo. Only a game makes one."""

    __slots__ = ("_ignored", "_kind", "_move", "_status", "_stride")

    def __init__(
        self,
        move: Move | None,
        stride: int,
        status: Status,
        ignored: Ignored | None = None,
        kind: OutcomeKind = OutcomeKind.MOVE,
    ) -> None:
        self._move = move
        self._stride = stride
        self._status = status
        self._ignored = ignored
        self._kind = kind

    @property
    def action(self) -> Action | None:
        """The action made, undone or redone; None if there was nothing to undo or redo."""
        return action_of(self._move, self._stride) if self._move else None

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
        if self._ignored or not self._move:
            return ()
        _, index, opened, _ = self._move
        return opened.positions(self._stride) if opened else (position_of(self._stride, index),)

    def __reduce__(self) -> tuple[object, ...]:
        return Outcome, (self._move, self._stride, self._status, self._ignored, self._kind)

    def __repr__(self) -> str:
        result = f"ignored: {self._ignored}" if self._ignored else self._status
        return f"<Outcome {self._kind} {self.action} {result}>"

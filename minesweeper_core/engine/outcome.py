"""What came of an action."""

from enum import StrEnum, auto

from .actions import Action, Reveal
from .geometry import Position
from .patch import Patch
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
    """The read-only result of an action, an undo or a redo. Only a game makes one.

    It is also the game's record of a move. Without a patch, that changed its own cell alone.
    """

    __slots__ = ("_ignored", "_kind", "_patch", "_status", "_verb", "_x", "_y")

    _verb: type[Action] | None
    _x: int
    _y: int
    _status: Status
    _ignored: Ignored | None
    _patch: Patch | None
    _kind: OutcomeKind

    @property
    def action(self) -> Action | None:
        """The action made, undone or redone; None if there was nothing to undo or redo."""
        return None if self._verb is None else self._verb(int(self._x), int(self._y))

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
        if self._ignored:
            return ()
        return self._patch.positions() if self._patch else (Position(self._x, self._y),)

    def __repr__(self) -> str:
        result = f"ignored: {self._ignored}" if self._ignored else self._status
        return f"<Outcome {self._kind} {self.action} {result}>"


class OpenedAlone(Outcome):
    """One of the two commonest outcomes. All but the cell is constant, so it is quick to make."""

    __slots__ = ()
    _verb = Reveal
    _status = Status.IN_PROGRESS
    _ignored: Ignored | None = None
    _patch = None
    _kind = OutcomeKind.MOVE


class AlreadyOpen(OpenedAlone):
    """The other one."""

    __slots__ = ()
    _ignored = Ignored.REVEALED


def outcome(
    verb: type[Action] | None,
    x: int,
    y: int,
    status: Status,
    ignored: Ignored | None = None,
    patch: Patch | None = None,
    kind: OutcomeKind = OutcomeKind.MOVE,
) -> Outcome:
    """Any other outcome. An `__init__` would slow down the two above."""
    made = Outcome()
    made._verb = verb
    made._x = x
    made._y = y
    made._status = status
    made._ignored = ignored
    made._patch = patch
    made._kind = kind
    return made

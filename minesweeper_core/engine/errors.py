"""One exception for each way to be wrong."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .geometry import Position
    from .layout import Layout


class MinesweeperError(Exception):
    """The base of every error that this library raises."""


class InvalidArgumentError(MinesweeperError, TypeError):
    """An argument is of the wrong type."""


class InvalidBoardError(MinesweeperError, ValueError):
    """No board has this size, count or set of mines."""


class SizeTypeError(InvalidBoardError, InvalidArgumentError):
    """A size or a count is of the wrong type: an invalid argument, and an invalid board."""


class OutOfBoundsError(MinesweeperError, IndexError):
    """A coordinate is off the board."""


class UnknownPolicyError(MinesweeperError, LookupError):
    """No installed policy has this name."""


class UnknownTilingError(MinesweeperError, LookupError):
    """No installed tiling has this name."""


class InvalidOptionError(MinesweeperError, ValueError):
    """An option is unknown, missing, or has a value that it cannot take."""


class UnsupportedBoardError(MinesweeperError):
    """The board is valid, but the policy or the tiling cannot serve it."""

    closest: "Layout | None" = None
    """Of the layouts that the judges turned down, the one nearest to being accepted."""
    at_fault: "frozenset[Position]" = frozenset()
    """The cells that the judges blamed when they turned down the layout `closest`."""


class PlacementError(MinesweeperError):
    """A policy or a tiling is broken: it failed to load, raised, or gave a wrong answer."""


class FormatError(MinesweeperError, ValueError):
    """Data cannot be read, or cannot be written, in a format."""


class ContradictionError(MinesweeperError):
    """No layout of mines fits the position."""

    clue: tuple[int, int] | None = None
    """The cell of a number that cannot be met. None if the total of mines is at fault."""


class TooComplexError(MinesweeperError):
    """Counting the layouts of a position would pass the step budget."""

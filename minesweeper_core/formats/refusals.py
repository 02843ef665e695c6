"""The errors that every reader raises in the same words."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.errors import FormatError, InvalidBoardError, OutOfBoundsError


def at_line(number: int, problem: str) -> FormatError:
    return FormatError(f"line {number}: {problem}")


class SeveralBoardsError(FormatError):
    """The reader of puzzles says this in its own words."""


def several_boards(where: str) -> FormatError:
    return SeveralBoardsError(f"{where}: a second board starts here; give one board at a time")


@contextmanager
def as_format_error(where: str = "") -> Iterator[None]:
    """To a reader's caller, an impossible board is a fault of the data."""
    try:
        yield
    except (InvalidBoardError, OutOfBoundsError) as error:
        raise FormatError(f"{where}: {error}" if where else str(error)) from error

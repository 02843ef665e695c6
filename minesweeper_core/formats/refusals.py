"""The errors that every reader raises in the same words."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from ..engine.arguments import shown
from ..engine.errors import FormatError, InvalidBoardError, OutOfBoundsError, UnsupportedBoardError


def at_line(number: int, problem: str) -> FormatError:
    return FormatError(f"line {number}: {problem}")


class UnsettledError(FormatError):
    """A refusal that the caller can settle with a setting. Each front end words the remedy."""

    problem: str
    setting: Literal["size", "symbols", "mines"]
    choices: Sequence[str]


def needs_size(problem: str, sizes: Sequence[tuple[int, int]]) -> FormatError:
    choices = [f"{width}x{height}" for width, height in sizes]
    flags = " or ".join(f"--size {choice}" for choice in choices)
    return _unsettled(problem, "size", choices, f"choose with {flags} (size={sizes[0]} in Python)")


def needs_symbol(problem: str, cell: str, meaning: str) -> FormatError:
    """The refusal for an unknown symbol. `meaning` is what the symbol most likely means."""
    cell = cell[:40]
    flag = f"--symbol {shlex.quote(f'{cell}={meaning}')}"
    if meaning == "hidden":
        flag = f"--hidden {shlex.quote(cell)}"
    remedy = f"say what it means, as in {flag} (symbols={{{shown(cell)}: {meaning!r}}} in Python)"
    return _unsettled(problem, "symbols", [f"{cell}={meaning}"], remedy)


def needs_total(problem: str) -> FormatError:
    remedy = "give the number with --mines N (mines= in Python), or in a line 'Mines: N'"
    return _unsettled(problem, "mines", [], remedy)


def _unsettled(
    problem: str, setting: Literal["size", "symbols", "mines"], choices: list[str], remedy: str
) -> FormatError:
    error = UnsettledError(f"{problem}; {remedy}")
    error.problem, error.setting, error.choices = problem, setting, choices
    return error


class SeveralBoardsError(FormatError):
    """A file holds several boards where one is wanted. The puzzle reader rewords the message."""


def several_boards(where: str) -> FormatError:
    return SeveralBoardsError(f"{where}: a second board starts here; give one board at a time")


@contextmanager
def as_format_error(where: str = "") -> Iterator[None]:
    """Re-raise an error about an impossible board as a `FormatError`: the file is at fault."""
    try:
        yield
    except (InvalidBoardError, OutOfBoundsError, UnsupportedBoardError) as error:
        raise FormatError(f"{where}: {error}" if where else str(error)) from error

"""A view as constraints. A flag is an opinion: it reads as a hidden cell."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

from ...engine.arguments import instance
from ...engine.errors import ContradictionError
from ...engine.geometry import Position, graph_of
from ...engine.grid import position_of
from ...engine.view import DETONATED, FLAGGED, HIDDEN, NUMBERS, View

# Each cell has a byte, its code. A clue's code is its number; other codes have 0 in the low four
# bits.
_HIDDEN, _FLAGGED, _DETONATED, _SPARE = 16, 32, 48, 64
_CODES = bytes.maketrans(
    bytes([*NUMBERS, HIDDEN, FLAGGED, DETONATED]),
    bytes([*range(len(NUMBERS)), _HIDDEN, _FLAGGED, _DETONATED]),
)

# Tables for `translate`: 1 for the codes of that kind of cell, else 0.
_IS_COVERED = bytes(code in (_HIDDEN, _FLAGGED) for code in range(256))
IS_CLUE = bytes(code < _HIDDEN for code in range(256))
IS_DETONATED = bytes(code == _DETONATED for code in range(256))


class Clue(NamedTuple):
    """The number at index `at` needs exactly `need` mines among `cells`."""

    at: int
    need: int
    cells: list[int]


class UnmetClueError(Exception):
    """The clue at grid index `args[0]` cannot be met, given the clues already applied."""


class ClueGrid:
    """A view with a byte at each index of its `graph`. The solver names cells by those indices."""

    def __init__(self, view: View) -> None:
        self.spec = instance(view, View, "view").spec
        self.graph = graph_of(view.spec)
        self.codes = bytearray(self.graph.padded(bytes(view).translate(_CODES), bytes([_SPARE])))
        self.covered = self.codes.translate(_IS_COVERED)

    def reveal(self, index: int, number: int) -> None:
        self.codes[index], self.covered[index] = number, False

    def opened(self, index: int, number: int) -> "ClueGrid":
        """A copy with one more number showing."""
        other = copy(self)
        other.codes, other.covered = self.codes.copy(), self.covered.copy()
        other.reveal(index, number)
        return other

    @property
    def is_untouched(self) -> bool:
        return self.covered.count(1) == self.spec.width * self.spec.height

    @property
    def is_lost(self) -> bool:
        return _DETONATED in self.codes

    @property
    def is_cleared(self) -> bool:
        return self.covered.count(1) + self.codes.count(_DETONATED) == self.spec.mines

    @property
    def has_flags(self) -> bool:
        return _FLAGGED in self.codes

    def is_clue(self, index: int) -> bool:
        return self.codes[index] < _HIDDEN

    def is_flagged(self, index: int) -> bool:
        return self.codes[index] == _FLAGGED

    def flags_last(self, index: int) -> tuple[bool, int]:
        """A sort key for cells that are equally good: a player would rather keep a flag."""
        return self.is_flagged(index), index

    def flags_first(self, index: int) -> tuple[bool, int]:
        """A sort key for safe cells: a wrong flag is the first thing to put right."""
        return not self.is_flagged(index), index

    def around(self, index: int, cells: bytes | bytearray) -> list[int]:
        """The neighbours of `index` whose byte in `cells` is not 0."""
        return [index + step for step in self.graph.steps(index) if cells[index + step]]

    def index(self, x: int, y: int) -> int:
        return self.graph.index(x, y)

    def position(self, index: int) -> Position:
        return position_of(self.graph.stride, index)

    def positions(self, indices: Iterable[int]) -> tuple[Position, ...]:
        """These indices as positions, in row order."""
        return tuple(map(self.position, sorted(indices)))

    def name(self, index: int) -> str:
        x, y = self.position(index)
        return f"({x},{y})"

    def clue_name(self, index: int) -> str:
        return f"the {self.codes[index]} at {self.name(index)}"

    def contradiction(self, index: int) -> ContradictionError:
        error = ContradictionError(
            f"no layout fits this position: {self.clue_name(index)} cannot be met; "
            "check it and the numbers near it"
        )
        error.clue = self.position(index)
        return error

    @contextmanager
    def naming_unmet_clues(self) -> Iterator[None]:
        """Turns `UnmetClueError` into the `ContradictionError` that callers see."""
        try:
            yield
        except UnmetClueError as error:
            raise self.contradiction(error.args[0]) from None


def with_cells(cells: bytes, indices: Iterable[int], value: int) -> bytes:
    changed = bytearray(cells)
    for index in indices:
        changed[index] = value
    return bytes(changed)

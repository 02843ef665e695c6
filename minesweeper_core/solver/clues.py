"""A view as constraints, with what single clues prove already settled.

A set of cells is here a bordered grid of 0 and 1 read as one integer, a byte a cell, so that
`window_sums` counts for every clue at once. A flag is an opinion: it reads as a hidden cell.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..engine import grid
from ..engine.errors import ContradictionError
from ..engine.geometry import Position
from ..engine.view import DETONATED, FLAGGED, HIDDEN, View

_BORDER = 12
# Each round costs the whole board. A longer chain of deductions is left to the counting.
_ROUNDS = 12

_IS_CLUE = bytes(code < HIDDEN for code in range(256))
_IS_COVERED = bytes(code in (HIDDEN, FLAGGED) for code in range(256))
_IS_DETONATED = bytes(code == DETONATED for code in range(256))


class Clue(NamedTuple):
    """The number at index `at` needs exactly `need` mines among `cells`."""

    at: int
    need: int
    cells: list[int]


@dataclass(frozen=True, slots=True)
class Settled:
    """A position once single clues have had their say. Its sets are bordered grids of 0 and 1."""

    mines: bytes
    undecided: bytes
    clues: list[Clue]
    """The clues that touch an undecided cell."""


class ClueGrid:
    """A view with a border. The solver names cells by their index in it."""

    def __init__(self, view: View) -> None:
        self.spec = view.spec
        self.stride = view.spec.width + 1
        self.codes = grid.add_border(bytes(view), view.spec.width, bytes([_BORDER]))
        self.covered = self.codes.translate(_IS_COVERED)

    def position(self, index: int) -> Position:
        return grid.position_of(self.stride, index)

    def name(self, index: int) -> str:
        x, y = self.position(index)
        return f"({x},{y})"

    def clue_name(self, index: int) -> str:
        return f"the {self.codes[index]} at {self.name(index)}"

    def settle(self, rounds: int = _ROUNDS) -> Settled:
        stride, size = self.stride, len(self.codes)
        numbers = _lanes(self.codes)
        is_clue = _lanes(self.codes.translate(_IS_CLUE))
        mines = _lanes(self.codes.translate(_IS_DETONATED))
        undecided = _lanes(self.covered)
        fifteens = _lanes(b"\x0f" * size)

        def nonzero(counts: int) -> int:
            """Adding 15 carries into bit 4 unless a count is 0. The caller masks the rest off."""
            return (counts + fifteens) >> 4

        def beside_clues_met_by(cells: int) -> int:
            unmet = is_clue & nonzero(grid.window_sums(cells, stride) ^ numbers)
            return nonzero(grid.window_sums(is_clue ^ unmet, stride))

        for _ in range(rounds):
            found = undecided & beside_clues_met_by(mines | undecided)
            mines |= found
            undecided ^= found
            cleared = undecided & beside_clues_met_by(mines)
            undecided ^= cleared
            if not cleared:
                break

        # A clue still matters if it touches an undecided cell, or if its number is not met.
        mines_around = grid.window_sums(mines, stride)
        live = is_clue & nonzero(grid.window_sums(undecided, stride) | (mines_around ^ numbers))
        left, found_around = (
            undecided.to_bytes(size, "little"),
            mines_around.to_bytes(size, "little"),
        )
        steps = grid.neighbour_steps(stride)
        clues = []
        for at in grid.find_all(live.to_bytes(size, "little"), 1):
            cells = [at + step for step in steps if left[at + step]]
            need = self.codes[at] - found_around[at]
            if not 0 <= need <= len(cells):
                raise self.contradiction(at)
            clues.append(Clue(at, need, cells))
        return Settled(mines.to_bytes(size, "little"), left, clues)

    def contradiction(self, index: int) -> ContradictionError:
        return ContradictionError(
            f"no layout fits this position: {self.clue_name(index)} cannot be met; "
            "check it and the numbers near it"
        )


def _lanes(cells: bytes) -> int:
    return int.from_bytes(cells, "little")

"""The cells of one game, with a byte, the code, at each index of its `Graph`.

A code has a count of mines in its low four bits, then the bits `MINE`, `FLAG`, `OPEN` and `BORDER`.
So a cell that may be opened safely is below `MINE`, and one that a flood spreads from is 0.
"""

from dataclasses import dataclass

from . import grid, view
from .errors import InvalidBoardError
from .geometry import Position, Spec, check_bounds, graph_of
from .graph import lanes_of
from .layout import Layout
from .states import Cell

COUNT = 15
MINE = 16
FLAG = 32
OPEN = 64
BORDER = 128
"""Set at each index that is padding around the board, and not a cell."""


def _shown(code: int) -> int:
    if code & OPEN:
        return (
            view.DETONATED
            if code & MINE
            else view.NUMBERS[min(code & COUNT, len(view.NUMBERS) - 1)]
        )
    return view.FLAGGED if code & FLAG else view.HIDDEN


# Tables indexed by a cell's code. With the `bytes` ones, `translate` maps the whole grid at once.
_SHOWN = bytes(map(_shown, range(256)))
_WITHOUT_MINES = bytes(code & (FLAG | OPEN | BORDER) for code in range(256))
_OPENABLE = bytes(OPEN if code < MINE else 0 for code in range(256))
KNOWN = tuple(view.CELLS[shown] for shown in _SHOWN[:BORDER])
TRUTH = tuple(Cell(c.state, c.adjacent, bool(code & MINE)) for code, c in enumerate(KNOWN))

_BORDER = bytes([BORDER])
_BORDER_CODES = bytes(range(BORDER, 256))


def as_shown(codes: bytearray) -> bytearray:
    """What the player sees of each cell, without the border."""
    return codes.translate(_SHOWN, _BORDER_CODES)


@dataclass(slots=True)
class OpenedCells:
    """The cells that one move opened: all that undo and redo need."""

    indices: list[int]
    """The cells opened one by one."""
    lanes: int = 0
    """The cells opened in bulk: an int with a byte for each index, `OPEN` where a cell opened."""
    mines: int = 0

    def __reduce__(self) -> tuple[object, ...]:
        return OpenedCells, (self.indices, self.lanes, self.mines)

    def safe(self) -> int:
        return len(self.indices) + self.lanes.bit_count() - self.mines

    def positions(self, stride: int) -> tuple[Position, ...]:
        """The opened cells, in row order."""
        marked = self.lanes.to_bytes(self.lanes.bit_length() // 8 + 1, "little")
        indices = sorted([*self.indices, *grid.find_all(marked, OPEN)])
        return tuple([grid.position_of(stride, index) for index in indices])


class CellStore:
    """Mines, counts, flags and open cells. It knows no rule, and no host is given it."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.graph = graph = graph_of(spec)
        self.stride = stride = graph.stride
        self.codes = bytearray((bytes(spec.width) + _BORDER * 2) * spec.height + _BORDER * stride)

    def __reduce__(self) -> tuple[object, ...]:
        return CellStore, (self.spec,), {"codes": self.codes}

    def index(self, x: int, y: int) -> int:
        """The index of (x, y). Raises our own errors if it is off the board or of a wrong type."""
        spec = self.spec
        if not (type(x) is int is type(y) and 0 <= x < spec.width and 0 <= y < spec.height):
            x, y = check_bounds(spec, x, y)
        return y * self.stride + x

    def code(self, x: int, y: int) -> int:
        return self.codes[self.index(x, y)]

    def flags_around(self, index: int) -> int:
        return len([step for step in self.graph.steps(index) if self.codes[index + step] & FLAG])

    def hidden_around(self, index: int) -> list[int]:
        """The neighbours that are neither open nor flagged."""
        steps = self.graph.steps(index)
        return [index + step for step in steps if self.codes[index + step] < FLAG]

    def view(self) -> view.View:
        return view.View(self.spec, bytes(as_shown(self.codes)))

    def copy(self) -> "CellStore":
        twin = CellStore(self.spec)
        twin.codes[:] = self.codes
        return twin

    def lay(self, layout: Layout) -> None:
        """Add the mines and every count, to a grid that has none."""
        mines = lanes_of(self.graph.padded(bytes(layout)))
        self._toggle(self.graph.sums(mines) | mines * MINE)

    def remove_mines(self) -> None:
        """Take the mines and the counts off the grid. Flags and open cells stay."""
        self.codes[:] = self.codes.translate(_WITHOUT_MINES)

    def change_mines(self, layout: Layout) -> None:
        """Replace the mines with those of `layout`.

        Raises `InvalidBoardError`, and changes nothing, if an open cell would look different.
        """
        changed = self.copy()
        changed.remove_mines()
        changed.lay(layout)
        before, after = self.codes.translate(_SHOWN), changed.codes.translate(_SHOWN)
        if before != after:
            index = next(index for index, shown in enumerate(before) if shown != after[index])
            x, y = grid.position_of(self.stride, index)
            number = self.codes[index] & COUNT
            raise InvalidBoardError(f"the layout does not fit the {number} at ({x},{y})")
        self.codes[:] = changed.codes

    def open_each(self, indices: list[int], opened: OpenedCells) -> None:
        """Open those of the cells that are hidden and safe, and add them to `opened`."""
        for index in indices:
            if self.codes[index] < MINE:
                self.codes[index] += OPEN
                opened.indices.append(index)

    def open_at_once(self, lanes: int, opened: OpenedCells) -> None:
        """Open the hidden, safe cells that have `OPEN` in their byte of `lanes`."""
        lanes &= int.from_bytes(self.codes.translate(_OPENABLE), "little")
        self._toggle(lanes)
        opened.lanes |= lanes

    def detonate(self, index: int, opened: OpenedCells) -> None:
        self.codes[index] |= OPEN
        opened.indices.append(index)
        opened.mines += 1

    def flip(self, opened: OpenedCells) -> None:
        """Close these cells if they are open, and open them if they are closed."""
        if opened.lanes:
            self._toggle(opened.lanes)
        for index in opened.indices:
            self.codes[index] ^= OPEN

    def _toggle(self, lanes: int) -> None:
        codes = int.from_bytes(self.codes, "little") ^ lanes
        self.codes[:] = codes.to_bytes(len(self.codes), "little")

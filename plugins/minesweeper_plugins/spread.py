"""The `spread` policy: at random, with at most `cap` mines in any 3x3 window."""

from array import array
from dataclasses import dataclass, field
from random import Random

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

from .moves import move_one_mine

# The budget for moving mines once no further mine fits: so many for each cell, up to a limit.
_REPACKS_PER_CELL, _MOST_REPACKS = 100, 200_000


@dataclass(frozen=True)
class Options:
    cap: int | None = field(
        default=None,
        metadata={"help": "The most mines in any 3x3 window, 1 to 9. Unset, it suits the board"},
    )

    def __post_init__(self) -> None:
        if self.cap is not None and not 1 <= self.cap <= 9:
            raise ValueError(f"cap runs from 1 to 9, not {self.cap}")


def _cap(spec: Spec, options: Options) -> int:
    """By default, one more than the mines in an average window, rounded up."""
    window = min(spec.width, 3) * min(spec.height, 3)
    average = -(-window * spec.mines // (spec.width * spec.height))
    return options.cap or min(average + 1, 9)


class CappedGrid:
    """Mines on a grid with a border three cells deep, and each 3x3 window's load of mines."""

    def __init__(self, request: PlacementRequest, cap: int) -> None:
        spec = request.spec
        self.mines: list[int] = []
        self._cap = cap
        self._stride = stride = spec.width + 3
        self._window = [y * stride + x for y in (-1, 0, 1) for x in (-1, 0, 1)]
        self._nearby = [y * stride + x for y in range(-2, 3) for x in range(-2, 3) if x or y]
        self._load = bytearray(stride * (spec.height + 6) + 3)
        self._vacant = bytearray(len(self._load))
        self._cells = array("i")
        for y in range(spec.height):
            start = self._index(0, y)
            self._vacant[start : start + spec.width] = b"\1" * spec.width
            self._cells.extend(range(start, start + spec.width))
        for x, y in request.keep_clear:
            self._vacant[self._index(x, y)] = 0

    def _index(self, x: int, y: int) -> int:
        return (y + 3) * self._stride + x + 3

    def positions(self) -> list[tuple[int, int]]:
        return [(mine % self._stride - 3, mine // self._stride - 3) for mine in self.mines]

    def scatter(self, count: int, rng: Random) -> None:
        """Try every cell once, in random order, until there are `count` mines."""
        self._try_each(self._cells, count, rng)

    def repack(self, count: int, rng: Random) -> None:
        """Lift a mine and refill the cells near it, which may take more than one."""
        pick = int(rng.random() * len(self.mines))
        self.mines[pick], self.mines[-1] = self.mines[-1], self.mines[pick]
        lifted = self.mines.pop()
        self._vacant[lifted] = 1
        for step in self._window:
            self._load[lifted + step] -= 1
        fitting = [lifted + step for step in self._nearby if self._fits(lifted + step)]
        self._try_each(array("i", [lifted, *fitting]), count, rng)

    def _try_each(self, cells: "array[int]", count: int, rng: Random) -> None:
        while cells and len(self.mines) < count:
            pick = int(rng.random() * len(cells))
            cells[pick], cells[-1] = cells[-1], cells[pick]
            if self._fits(cell := cells.pop()):
                self.mines.append(cell)
                self._vacant[cell] = 0
                for step in self._window:
                    self._load[cell + step] += 1

    def _fits(self, cell: int) -> bool:
        if not self._vacant[cell]:
            return False
        load, above, below = self._load, cell - self._stride, cell + self._stride
        loads = (
            load[above - 1 : above + 2] + load[cell - 1 : cell + 2] + load[below - 1 : below + 2]
        )
        return self._cap not in loads


def _examples(spec: Spec) -> list[dict[str, object]]:
    return [{}, {"cap": 4}]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "At random without clusters: a cap on the mines in any 3x3 window",
        Options,
        examples=_examples,
        prefers_judging=True,
    )


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    """Tile the board with windows: none can hold more than the cap, or than its cells."""
    cap = _cap(spec, options)
    room = sum(
        columns * rows * min(cap, width * height)
        for width, columns in ((3, spec.width // 3), (spec.width % 3, 1))
        for height, rows in ((3, spec.height // 3), (spec.height % 3, 1))
    )
    if spec.mines > room:
        raise UnsupportedBoardError(
            f"with cap={cap}, a {spec.width}x{spec.height} board has room for at most {room} "
            f"mines, not {spec.mines}: raise the cap or use fewer mines"
        )


@hookimpl
def place_mines(request: PlacementRequest) -> list[tuple[int, int]]:
    """Draw outside `keep_clear`, since the default repair would break the cap."""
    spec, cap = request.spec, _cap(request.spec, request.options)
    grid = CappedGrid(request, cap)
    grid.scatter(spec.mines, request.rng)
    repacks = budget = min(_REPACKS_PER_CELL * spec.width * spec.height, _MOST_REPACKS)
    while len(grid.mines) < spec.mines:
        if not repacks:
            raise UnsupportedBoardError(
                f"with cap={cap}, spread fitted only {len(grid.mines)} of {spec.mines} mines on "
                f"{spec.width}x{spec.height}: raise the cap or use fewer mines"
            )
        request.report_progress(1 - repacks / budget)
        grid.repack(spec.mines, request.rng)
        repacks -= 1
    return grid.positions()


@hookimpl
def judge_layout(request: PlacementRequest, layout: Layout) -> int:
    """The mines over the cap, summed over the windows.

    With a byte for each cell in one integer, adding its shifted copies counts every window at once.
    """
    cells, width, cap = bytes(layout), layout.width, _cap(request.spec, request.options)
    rows = b"\0\0".join([cells[start : start + width] for start in range(0, len(cells), width)])
    row, loads = 8 * (width + 2), int.from_bytes(rows)
    loads += (loads << 8) + (loads << 16)
    loads += (loads << row) + (loads << 2 * row)
    windows = loads.to_bytes(loads.bit_length() // 8 + 1)
    return sum((load - cap) * windows.count(load) for load in range(cap + 1, 10))


@hookimpl
def vary_layout(request: PlacementRequest, layout: Layout) -> Layout:
    return move_one_mine(request, layout)

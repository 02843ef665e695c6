"""The `spread` policy: at random, with at most `cap` mines in any window.

A window is a cell and its neighbours: on squares, 3x3.
"""

from dataclasses import dataclass, field

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

from ..moves import move_one_mine
from .packing import Packing
from .windows import LARGEST, windows_of

# The budget for moving mines once no further mine fits: so many for each cell, up to a limit.
_REPACKS_PER_CELL, _MOST_REPACKS = 100, 200_000


@dataclass(frozen=True)
class Options:
    cap: int | None = field(
        default=None,
        metadata={
            "help": "The most mines on any cell and its neighbours. Unset, it suits the board"
        },
    )

    def __post_init__(self) -> None:
        if self.cap is not None and not 1 <= self.cap <= LARGEST:
            raise ValueError(f"cap runs from 1 to {LARGEST}, not {self.cap}")


def _cap(spec: Spec, options: Options) -> int:
    """By default, one more than the mines in an average window, rounded up."""
    window = windows_of(spec).largest
    average = -(-window * spec.mines // (spec.width * spec.height))
    return options.cap or min(average + 1, max(window, 9))


def _examples(spec: Spec) -> list[dict[str, object]]:
    return [{}, {"cap": 4}]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "At random without clusters: a cap on the mines on any cell and its neighbours",
        Options,
        examples=_examples,
        prefers_judging=True,
        any_tiling=True,
    )


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    cap = _cap(spec, options)
    room = windows_of(spec).room(cap)
    if spec.mines > room:
        raise UnsupportedBoardError(
            f"with cap={cap}, a {spec.width}x{spec.height} board has room for at most {room} "
            f"mines, not {spec.mines}: raise the cap or use fewer mines"
        )


@hookimpl
def place_mines(request: PlacementRequest) -> list[tuple[int, int]]:
    """Lay mines at random under the cap, and none in `keep_clear`.

    Otherwise the default repair of the first click would move them, and could break the cap.
    """
    spec, cap = request.spec, _cap(request.spec, request.options)
    grid = Packing(windows_of(spec), cap, request.keep_clear)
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
    """The mines over the cap, summed over the windows."""
    windows = windows_of(request.spec)
    loads, cap = windows.loads(layout), _cap(request.spec, request.options)
    return sum((load - cap) * loads.count(load) for load in range(cap + 1, windows.largest + 1))


@hookimpl
def vary_layout(request: PlacementRequest, layout: Layout) -> Layout:
    return move_one_mine(request, layout)

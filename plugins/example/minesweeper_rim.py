"""The `rim` policy: mines thicken toward the edges."""

from collections.abc import Iterable
from dataclasses import dataclass

from minesweeper_core import Layout, PlacementRequest, PolicyInfo, Position, hookimpl


@dataclass(frozen=True)
class Options:
    strength: float = 6.0
    """How many times likelier a mine is on the edge than in the centre."""

    def __post_init__(self) -> None:
        if not 1 <= self.strength <= 1000:
            raise ValueError(f"strength runs from 1 to 1000, not {self.strength}")


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "Mines thicken toward the edges", Options, examples=lambda spec: [{}, {"strength": 50}]
    )


@hookimpl
def place_mines(request: PlacementRequest) -> list[Position]:
    spec = request.spec
    cells = (Position(x, y) for y in range(spec.height) for x in range(spec.width))
    return _draw(request, cells, spec.mines)


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> list[Position]:
    """Draw the moved mines by the same weights. The default repair would draw them evenly."""
    kept = layout.mines - request.keep_clear
    empty = (cell for cell in request.allowed_cells if cell not in kept)
    return [*kept, *_draw(request, empty, request.spec.mines - len(kept))]


def _draw(request: PlacementRequest, cells: Iterable[Position], count: int) -> list[Position]:
    """A weighted sample: each cell waits a random time, the heavier the shorter."""
    width, height = request.spec.width, request.spec.height

    def wait(cell: Position) -> float:
        outward = max(abs(2 * cell.x + 1 - width) / width, abs(2 * cell.y + 1 - height) / height)
        return request.rng.expovariate(request.options.strength**outward)

    return sorted(cells, key=wait)[:count]

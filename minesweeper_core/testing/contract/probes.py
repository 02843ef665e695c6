"""Policies that weigh cells, which the contract adds to test a placer's claim to follow weights."""

from math import inf

from ...discovery import hookimpl
from ...engine.geometry import Position, Spec
from ...engine.layout import Layout


def _bands(spec: Spec) -> list[Position]:
    """Every other ring of cells from the edge in. Any mirror maps these cells onto themselves."""
    right, bottom = spec.width - 1, spec.height - 1
    cells = (Position(x, y) for y in range(spec.height) for x in range(spec.width))
    return [cell for cell in cells if min(*cell, right - cell.x, bottom - cell.y) % 2]


def mines_in_bands(layout: Layout) -> int:
    return len(layout.mines.intersection(_bands(layout.spec)))


class BandWeights:
    def __init__(self, weight: float) -> None:
        self._weight = weight

    @hookimpl
    def weigh_cells(self, spec: Spec) -> dict[Position, float]:
        return dict.fromkeys(_bands(spec), self._weight)


class ForcingWeights:
    """No mine in the bands, and always one in the top left corner."""

    @hookimpl
    def weigh_cells(self, spec: Spec) -> dict[Position, float]:
        return dict.fromkeys(_bands(spec), 0.0) | {Position(0, 0): inf}


FORCING, HEAVY_BANDS, LIGHT_BANDS = ForcingWeights(), BandWeights(20), BandWeights(1 / 20)

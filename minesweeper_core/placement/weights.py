"""The weights of a board's cells, multiplied over all the members that give any."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf

from ..engine.errors import UnsupportedBoardError
from ..engine.geometry import Position, Spec


class Weights(Mapping[Position, float]):
    """Lists the cells that do not weigh 1, in row order. Looking up any other cell gives 1."""

    def __init__(self, width: int = 0, flat: tuple[float, ...] = ()) -> None:
        self._width = width
        self.flat = flat
        """Every cell's weight, in the order of `bytes(layout)`. Empty if no member weighs."""

    def __getitem__(self, cell: tuple[int, int]) -> float:
        x, y = cell
        index = y * self._width + x
        return self.flat[index] if 0 <= x < self._width and 0 <= index < len(self.flat) else 1.0

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and self[cell] != 1

    def __iter__(self) -> Iterator[Position]:
        for index, weight in enumerate(self.flat):
            if weight != 1:
                yield Position(index % self._width, index // self._width)

    def __len__(self) -> int:
        return self._listed

    @cached_property
    def _listed(self) -> int:
        return len(self.flat) - self.flat.count(1)

    def __repr__(self) -> str:
        return repr(dict(self))


NO_WEIGHTS = Weights()


def multiply(spec: Spec, factors: Sequence[tuple[str, Mapping[int, float]]]) -> Weights:
    """Multiply the weights cell by cell. Each factor is (policy label, weights by cell index)."""
    flat = [1.0] * (spec.width * spec.height)
    for label, weights in factors:
        for index, weight in weights.items():
            before = flat[index]
            if 0 < (product := before * weight) < inf:
                flat[index] = product
            elif {before, weight} == {0, inf}:
                other = next(name for name, its in factors if its.get(index) == before)
                never, always = (other, label) if weight else (label, other)
                raise UnsupportedBoardError(
                    f"({index % spec.width},{index // spec.width}) is always a mine for {always}, "
                    f"and never for {never}"
                )
            elif before in (0, inf) or weight in (0, inf):
                flat[index] = product
            else:  # Rounding must not turn "unlikely" into "never", or "likely" into "always".
                flat[index] = sys.float_info.max if product else sys.float_info.min
    return Weights(spec.width, tuple(flat))

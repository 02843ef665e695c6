"""The cells whose weight forces them to be a mine (`inf`) or to be safe (0).

The first click is kept safe even if its weight is `inf`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import starmap
from math import inf

from ..engine.errors import UnsupportedBoardError
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, cells_to_keep_clear, centre_of
from .weights import Weights


def _cells(spec: Spec) -> Iterator[tuple[int, int]]:
    return ((x, y) for y in range(spec.height) for x in range(spec.width))


class ForcedCells:
    """The cells of a board that its weights force to be mines, or to be safe.

    The constructor raises `UnsupportedBoardError` if no layout could obey the weights.
    `linked(cells)` returns those cells, and every cell that the placer mines together with one.
    `owners` names the policies that gave the weights and the links, for error messages.
    """

    def __init__(
        self,
        spec: Spec,
        weights: Weights,
        first_click: FirstClick,
        linked: Callable[[Iterable[Position]], frozenset[Position]],
        owners: str,
    ) -> None:
        self._spec, self._first_click = spec, first_click
        self._linked, self._owners = linked, owners
        forced = [
            Position(*cell)
            for cell, weight in zip(_cells(spec), weights.flat, strict=True)
            if weight in (0, inf)
        ]
        self._always = linked(cell for cell in forced if weights[cell])
        self._never = linked(cell for cell in forced if not weights[cell])
        self._room = spec.width * spec.height - len(self._never)
        if both := self._always & self._never:
            x, y = min(both)
            raise UnsupportedBoardError(
                f"with {owners}, ({x},{y}) must both be a mine and be safe: cells that are mined "
                "together weigh 0 and inf; change the weights, or the placer's options"
            )
        if not len(self._always) <= spec.mines <= self._room:
            raise UnsupportedBoardError(
                f"with {owners}, a {spec.width}x{spec.height} board takes {len(self._always)} to "
                f"{self._room} mines, not {spec.mines}"
            )
        self._always_mask, self._never_mask = self._mask(self._always), self._mask(self._never)

    def _mask(self, cells: Iterable[Position]) -> int:
        """The cells as one integer that lines up with a layout's bytes."""
        marks = bytearray(self._spec.width * self._spec.height)
        for x, y in cells:
            marks[y * self._spec.width + x] = 1
        return int.from_bytes(marks)

    def breach(self, layout: Layout, keep_clear: frozenset[Position]) -> str | None:
        """In words, a weight of 0 or `inf` that the layout does not obey; None if it obeys all."""
        mines = int.from_bytes(bytes(layout))
        if mines & self._never_mask:
            x, y = min(self._never & layout.mines)
            return f"put a mine at ({x},{y}), which weighs 0"
        if self._always_mask & ~mines and (
            missing := self._always - layout.mines - self._linked(keep_clear)
        ):
            x, y = min(missing)
            return f"left no mine at ({x},{y}), which weighs inf"
        return None

    def check_click(self, click: Position, keep_clear: frozenset[Position]) -> None:
        if self._lacks_room(self._linked(keep_clear)):
            x, y = self.best_start
            remedy = "use fewer mines" if self._harm(self.best_start)[0] else f"start at ({x},{y})"
            raise UnsupportedBoardError(
                f"with {self._owners}, a first click at ({click.x},{click.y}) leaves no room for "
                f"{self._spec.mines} mines: {remedy}"
            )

    def better_start(self, click: Position) -> Position | None:
        return self.best_start if self._harm(self.best_start) < self._harm(click) else None

    @cached_property
    def best_start(self) -> Position:
        """Of the first clicks that displace the fewest mines, the one nearest the centre."""
        best = centre_of(self._spec)
        least = self._harm(best)
        for cell in self._from_the_centre() if any(least) else ():
            if (harm := self._harm(cell)) < least:
                best, least = cell, harm
            if not any(least):
                break
        return best

    def _from_the_centre(self) -> list[Position]:
        x, y = centre_of(self._spec)
        cells = starmap(Position, _cells(self._spec))
        return sorted(cells, key=lambda cell: (cell.x - x) ** 2 + (cell.y - y) ** 2)

    def _harm(self, click: Position) -> tuple[bool, int]:
        """Whether the click leaves too few cells for the mines, and how many mines it displaces."""
        cleared = self._linked(cells_to_keep_clear(self._spec, self._first_click, click))
        return self._lacks_room(cleared), len(cleared & self._always)

    def _lacks_room(self, cleared: frozenset[Position]) -> bool:
        return self._spec.mines > self._room - len(cleared - self._never)

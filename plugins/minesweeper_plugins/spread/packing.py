"""Laying mines one at a time, under a cap on every window."""

from array import array
from collections.abc import Iterable
from random import Random

from .windows import Windows


class Packing:
    def __init__(self, windows: Windows, cap: int, keep_clear: Iterable[tuple[int, int]]) -> None:
        self.mines: list[int] = []
        self._windows, self._cap = windows, cap
        self._loads = bytearray(windows.size)
        self._cells = windows.cells()
        self._vacant = windows.marks()
        for x, y in keep_clear:
            self._vacant[windows.index(x, y)] = 0

    def positions(self) -> list[tuple[int, int]]:
        return list(map(self._windows.position, self.mines))

    def scatter(self, count: int, rng: Random) -> None:
        """Try every cell once, in random order, until there are `count` mines."""
        self._try_each(self._cells, count, rng)

    def repack(self, count: int, rng: Random) -> None:
        """Remove a random mine and refill the cells near it, where more than one may now fit."""
        pick = int(rng.random() * len(self.mines))
        self.mines[pick], self.mines[-1] = self.mines[-1], self.mines[pick]
        lifted = self.mines.pop()
        self._vacant[lifted] = 1
        for step in self._windows.steps(lifted):
            self._loads[lifted + step] -= 1
        fitting = filter(self._fits, self._windows.nearby(lifted))
        self._try_each(array("i", [lifted, *fitting]), count, rng)

    def _try_each(self, cells: "array[int]", count: int, rng: Random) -> None:
        loads, steps = self._loads, self._windows.steps
        while cells and len(self.mines) < count:
            pick = int(rng.random() * len(cells))
            cells[pick], cells[-1] = cells[-1], cells[pick]
            if self._fits(cell := cells.pop()):
                self.mines.append(cell)
                self._vacant[cell] = 0
                for step in steps(cell):
                    loads[cell + step] += 1

    def _fits(self, cell: int) -> bool:
        return self._vacant[cell] == 1 and self._cap not in self._windows.loads_at(
            self._loads, cell
        )

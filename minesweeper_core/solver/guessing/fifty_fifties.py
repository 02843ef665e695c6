"""50/50s: cells whose mines can swap places without changing any number."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, isclose
from typing import NamedTuple

from ..counting.budget import Budget
from ..counting.exact_count import ExactCount
from ..counting.groups import Group

# With more hidden witnesses than this, a 50/50 is too unlikely to matter.
_MOST_WITNESSES = 2


class _Swap(NamedTuple):
    """Mines in `these` or in `those` give the same number on every cell but the `witnesses`.

    If the witnesses are all mines, it is a 50/50: no play wins both of the two layouts.
    """

    these: Sequence[int]
    those: Sequence[int]
    witnesses: Sequence[int]

    @property
    def cells(self) -> tuple[int, ...]:
        return *self.these, *self.those


class FiftyFifties:
    """Finds them in pairs, in squares of four, and along chains of pairs."""

    def __init__(self, count: ExactCount, budget: Budget) -> None:
        self._count, self._budget = count, budget
        down = count.grid.stride
        # Shapes, as steps from their top left cell.
        self._pairs = [self._swap([0], [1]), self._swap([0], [down])]
        self._square = self._swap([0, down + 1], [1, down])
        self._shapes = [*self._pairs, self._square]

    def unavoidable(self) -> int | None:
        """A cell that is part of a 50/50 whenever it is a mine.

        Opening it loses nothing that could be saved, and its number may help elsewhere.
        """
        count = self._count
        places = [(shape, cell) for cell in sorted(count.group_of) for shape in self._shapes]
        for swap, corner in places + [(chain, 0) for chain in self._chains(count.totals.groups)]:
            if loss := self._chance_of_loss(swap, corner, most_witnesses=0):
                cells = [corner + step for step in swap.cells]
                if stuck := [cell for cell in cells if loss > count.risk(cell) * (1 - 1e-9)]:
                    return min(stuck, key=count.grid.is_flagged)
        return None

    def includes(self, cell: int) -> bool:
        """Whether the cell is in a 50/50 in every layout."""
        places = [(shape, cell - step) for shape in self._shapes for step in shape.cells]
        chains = self._chains(self._count.groups_of([cell]))
        places += [(chain, 0) for chain in chains if cell in chain.cells]
        return any(isclose(self._chance_of_loss(*place, most_witnesses=0), 0.5) for place in places)

    def loss_averted(self, cell: int) -> float:
        """The chance of dying here in a 50/50 later on, which opening the cell now averts."""

        def losses(shape: _Swap) -> list[float]:
            return [
                self._chance_of_loss(shape, cell - step, _MOST_WITNESSES) for step in shape.cells
            ]

        across, upright = map(losses, self._pairs)
        risk = self._count.risk(cell)
        return min(fsum([*across, *upright, max(losses(self._square))]), risk, 1 - risk)

    def _chance_of_loss(self, swap: _Swap, corner: int, most_witnesses: int) -> float:
        """Half the chance that a shape, moved to `corner`, is a 50/50."""
        count = self._count
        undecided = count.undecided
        for step in (*swap.those, *swap.these):
            if not undecided[corner + step]:
                return 0.0
        supposed = {}
        for step in swap.witnesses:
            if undecided[corner + step]:
                supposed[corner + step] = True
            if len(supposed) > most_witnesses or count.is_known_safe(corner + step):
                return 0.0
        supposed |= {corner + step: step in swap.these for step in swap.cells}
        return count.chance_of(supposed, self._budget)

    def _swap(self, these: list[int], those: list[int]) -> _Swap:
        steps = self._count.grid.steps
        balance = Counter([cell + step for cell in these for step in steps])
        balance.subtract([cell + step for cell in those for step in steps])
        inside = {*these, *those}
        return _Swap(these, those, [c for c, more in balance.items() if more and c not in inside])

    def _chains(self, groups: list[Group]) -> Iterator[_Swap]:
        """A clue with two cells left has a mine in just one, so along such clues they alternate."""
        partners: dict[int, list[int]] = {}
        for group in groups:
            for _, need, cells in group.clues:
                if (need, len(cells)) == (1, 2):
                    for cell, other in (cells, cells[::-1]):
                        partners.setdefault(cell, []).append(other)
        while partners:
            chain = [min(partners)]
            side = {chain[0]: True}
            for cell in chain:
                for other in partners.pop(cell):
                    if other not in side:
                        side[other] = not side[cell]
                        chain.append(other)
            chain.sort()
            these, those = [c for c in chain if side[c]], [c for c in chain if not side[c]]
            if len(these) == len(those) > 1:
                yield self._swap(these, those)

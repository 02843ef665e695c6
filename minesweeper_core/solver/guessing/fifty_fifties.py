"""50/50s: cells whose mines can swap places without changing any number."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, isclose
from typing import NamedTuple, TypeAlias

from ..counting.budget import Budget
from ..counting.exact_count import ExactCount
from ..counting.groups import Group

# A witness is a cell whose number would settle a 50/50, so the 50/50 stands only if every witness
# is a mine. With more undecided witnesses than this, that is too unlikely to matter.
_MOST_WITNESSES = 2


class _Swap(NamedTuple):
    """Two ways to place mines, in `these` or in `those`, that only the `witnesses` tell apart.

    If the witnesses are all mines, none can show a number, so the player faces a 50/50.
    """

    these: Sequence[int]
    those: Sequence[int]
    witnesses: Sequence[int]

    @property
    def cells(self) -> tuple[int, ...]:
        return *self.these, *self.those


_Placed: TypeAlias = tuple[_Swap, int]
"""A swap, and the offset that moves its cells to a place on the board.

On squares, one swap is reused at every place. On other tilings the offset is 0.
"""


class FiftyFifties:
    """Finds 50/50s in pairs of cells, along chains of pairs and, on squares, in blocks of four."""

    def __init__(self, count: ExactCount, budget: Budget) -> None:
        self._count, self._budget = count, budget
        self._graph = graph = count.grid.graph
        self._pairs: list[_Swap] = []
        self._blocks: list[_Swap] = []
        # Each swap's cells are given as offsets from its top left cell.
        if graph.is_square:
            down = graph.stride
            self._pairs = [self._swap([0], [1]), self._swap([0], [down])]
            self._blocks = [self._swap([0, down + 1], [1, down])]

    def unavoidable(self) -> int | None:
        """A cell that is a mine only in layouts where it is part of a 50/50; None if none is.

        That guess cannot be avoided, so making it now costs nothing, and its number may help.
        """
        count = self._count
        frontier, shapes = sorted(count.group_of), self._pairs + self._blocks
        if self._graph.is_square:
            places = [(shape, cell) for cell in frontier for shape in shapes]
        else:
            places = [place for cell in frontier for place in self._pairs_with(cell)]
        for swap, corner in places + [(chain, 0) for chain in self._chains(count.totals.groups)]:
            if loss := self._chance_of_loss(swap, corner, most_witnesses=0):
                cells = [corner + step for step in swap.cells]
                if stuck := [cell for cell in cells if loss > count.risk(cell) * (1 - 1e-9)]:
                    return min(stuck, key=count.grid.is_flagged)
        return None

    def includes(self, cell: int) -> bool:
        """Whether the cell is in a 50/50 in every layout."""
        places = self._pairs_with(cell) + _covering(self._blocks, cell)
        chains = self._chains(self._count.groups_of([cell]))
        places += [(chain, 0) for chain in chains if cell in chain.cells]
        return any(isclose(self._chance_of_loss(*place, most_witnesses=0), 0.5) for place in places)

    def loss_averted(self, cell: int) -> float:
        """The chance of dying here in a 50/50 later on, which opening the cell now averts."""

        def losses(places: list[_Placed]) -> list[float]:
            return [self._chance_of_loss(*place, _MOST_WITNESSES) for place in places]

        in_a_block = max(losses(_covering(self._blocks, cell)), default=0.0)
        risk = self._count.risk(cell)
        return min(fsum([*losses(self._pairs_with(cell)), in_a_block]), risk, 1 - risk)

    def _pairs_with(self, cell: int) -> list[_Placed]:
        """The pairs that may be 50/50s. On squares, those are the cells that share a side."""
        if self._graph.is_square:
            return _covering(self._pairs, cell)
        count, steps = self._count, self._graph.steps
        near = {cell + step for step in steps(cell)}
        others = near.union([cell + step for step in self._graph.double_steps(cell)])
        pairs = []
        for other in sorted(filter(count.undecided.__getitem__, others)):
            witnesses = (near ^ {other + step for step in steps(other)}) - {cell, other}
            pairs.append((_Swap([cell], [other], sorted(witnesses)), 0))
        return pairs

    def _chance_of_loss(self, swap: _Swap, corner: int, most_witnesses: int) -> float:
        """The chance of losing to this swap at `corner`: half the chance that it is a 50/50."""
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
        steps = self._graph.steps
        balance = Counter([cell + step for cell in these for step in steps(cell)])
        balance.subtract([cell + step for cell in those for step in steps(cell)])
        inside = {*these, *those}
        return _Swap(these, those, [c for c, more in balance.items() if more and c not in inside])

    def _chains(self, groups: list[Group]) -> Iterator[_Swap]:
        """The swaps along chains of clues that each need one mine in two cells."""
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


def _covering(shapes: list[_Swap], cell: int) -> list[_Placed]:
    """Each way to lay a shape over the cell."""
    return [(shape, cell - step) for shape in shapes for step in shape.cells]

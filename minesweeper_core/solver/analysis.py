"""Every provable cell and exact probabilities, from the view alone."""

from collections.abc import Iterator
from functools import cached_property

from ..engine.errors import ContradictionError
from ..engine.geometry import Position, off_board
from ..engine.grid import find_all
from ..engine.view import FLAGGED, View
from .clues import ClueGrid
from .counting import Budget, Group, UnmetClueError, independent_groups

# A cell's chance of a mine, as (layouts with a mine there, all layouts) up to a common factor.
Odds = tuple[int, int]


class Analysis:
    """What follows from a position if every layout that fits it is equally likely."""

    def __init__(self, grid: ClueGrid, budget: Budget) -> None:
        self._grid = grid
        self._width, self._height, self._stride = grid.spec.width, grid.spec.height, grid.stride
        settled = grid.settle()
        self._found, self._undecided = settled.mines, settled.undecided
        try:
            groups = [Group(settled.clues, b, budget) for b in independent_groups(settled.clues)]
        except UnmetClueError as error:
            raise grid.contradiction(error.args[0]) from None
        frontier = sum(len(box.cells) for group in groups for box in group.boxes)
        interior = self._undecided.count(1) - frontier
        weights, (mined, layouts) = _combine(grid, groups, self._found.count(1), interior, budget)

        self._interior = mined / layouts
        self._interior_proven = mined in (0, layouts)
        self._frontier: dict[int, float] = {}
        self._frontier_proven: set[int] = set()
        for group, weight in zip(groups, weights, strict=True):
            total = sum(ways * weight[mines] for mines, ways in group.ways.items())
            for (_, cells), mined in zip(group.boxes, group.mines_in_boxes(weight), strict=True):
                layouts = total * len(cells)
                chance = mined / layouts
                for cell in cells:
                    self._frontier[cell] = chance
                if mined in (0, layouts):
                    self._frontier_proven.update(cells)

    def probability(self, x: int, y: int) -> float:
        """The chance of a mine at (x, y): the float nearest to the exact fraction."""
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise off_board(self._width, self._height, x, y)
        index = (y + 1) * self._stride + x + 1
        if self._undecided[index]:
            return self._frontier.get(index, self._interior)
        return 1.0 if self._found[index] else 0.0

    @cached_property
    def safe(self) -> frozenset[Position]:
        """The unopened cells that are safe in every layout."""
        return frozenset(self._proven(0))

    @cached_property
    def mines(self) -> frozenset[Position]:
        """The unopened cells that are mines in every layout."""
        return frozenset(self._proven(1))

    @cached_property
    def wrong_flags(self) -> frozenset[Position]:
        """The flags that stand on provably safe cells."""
        return self.safe.intersection(map(self._grid.position, find_all(self._grid.codes, FLAGGED)))

    def _proven(self, mine: int) -> Iterator[Position]:
        # Proof is read from the exact counts: a float can round a tiny chance to 0.
        for index in find_all(self._grid.covered, 1):
            if not self._undecided[index]:
                proven = self._found[index] == mine
            elif index in self._frontier:
                proven = index in self._frontier_proven and self._frontier[index] == mine
            else:
                proven = self._interior_proven and self._interior == mine
            if proven:
                yield self._grid.position(index)


def analyze(view: View) -> Analysis:
    """Analyse a position, by its numbers and its total of mines. Flags are only opinions.

    Raises `ContradictionError` if no layout fits, and `TooComplexError` past the step budget.
    """
    return Analysis(ClueGrid(view), Budget())


def _combine(
    grid: ClueGrid, groups: list[Group], found: int, interior: int, budget: Budget
) -> tuple[list[dict[int, int]], Odds]:
    """Share the mines out among the groups and the interior, the cells that touch no clue.

    Gives, for each group, the ways for all else to hold the mines that each of its totals leaves,
    and the odds of an interior cell.
    """
    varying = [group for group in groups if len(group.ways) > 1]
    found += sum(min(group.ways) for group in groups if len(group.ways) == 1)
    left = grid.spec.mines - found
    spread = sum(max(group.ways) - min(group.ways) for group in varying)
    cost = 1 + spread // 100  # The numbers grow with the spread.

    totals = [{0: 1}]  # The ways for the first i varying groups to hold each total.
    for group in varying:
        budget.spend(len(totals[-1]) * len(group.ways) * cost)
        both: dict[int, int] = {}
        for mines, ways in group.ways.items():
            for total, count in totals[-1].items():
                both[total + mines] = both.get(total + mines, 0) + count * ways
        totals.append(both)

    fewest, most = min(totals[-1]), max(totals[-1])
    inside = _binomials(interior, left - most, left - fewest)
    rest = {total: inside.get(left - total, 0) for total in totals[-1]}
    layouts = sum(count * rest[total] for total, count in totals[-1].items())
    if not layouts:
        raise _wrong_total(grid.spec.mines, found + fewest, found + most + interior)
    mined = sum(count * rest[total] * (left - total) for total, count in totals.pop().items())

    weights = {group: dict.fromkeys(group.ways, 1) for group in groups}
    for group, before in zip(reversed(varying), reversed(totals), strict=True):
        earlier = dict.fromkeys(before, 0)
        for mines, ways in group.ways.items():
            weight = 0
            for total, count in before.items():
                weight += count * rest[total + mines]
                earlier[total] += ways * rest[total + mines]
            weights[group][mines] = weight
        rest = earlier
    return list(weights.values()), (mined, layouts * max(interior, 1))


def _binomials(cells: int, fewest: int, most: int) -> dict[int, int]:
    """comb(cells, k) for each k in a range, all divided by one factor so that they stay short."""
    fewest, most = max(fewest, 0), min(most, cells)
    value = 1
    for k in range(fewest + 1, most + 1):
        value *= k
    values = {}
    for k in range(fewest, most + 1):
        values[k] = value
        value = value * (cells - k) // (k + 1)
    return values


def _wrong_total(mines: int, fewest: int, most: int) -> ContradictionError:
    if mines < fewest:
        why = f"the numbers need at least {fewest}"
    elif mines > most:
        why = f"the numbers leave room for at most {most}"
    else:
        why = f"the numbers allow {fewest}, {most} and only some totals between"
    return ContradictionError(f"no layout fits this position with {mines} mines: {why}")

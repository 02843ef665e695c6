"""Sharing a number of mines out among groups and the interior, the cells that touch no clue."""

from collections.abc import Iterator, Sequence
from math import comb

from .budget import Budget
from .groups import Box, Group, Layer, extend_layers

# For cells with the same chance of a mine: its numerator, its denominator, and the cells.
Odds = tuple[int, int, Sequence[int]]


class MineTotals:
    """The layouts of `mines` mines, counted exactly."""

    def __init__(self, groups: list[Group], interior: int, mines: int, budget: Budget) -> None:
        self.groups, self.interior, self.mines = groups, interior, mines
        self.varying = [group for group in groups if len(group.ways) > 1]
        """The groups that may hold more mines or fewer."""
        self.boxes = [Box((), [*group.ways.items()]) for group in self.varying]
        fixed = sum([min(group.ways) for group in groups if len(group.ways) == 1])
        spread = sum([len(group.ways) - 1 for group in self.varying])
        # The wider the range of totals, the larger the counts, and the dearer each step.
        cost = 1 + spread // 100
        self.layers = extend_layers(self.boxes, [{fixed: 1}], budget, cost)
        """The ways for the groups to hold each total, as the varying ones join one by one."""
        totals = self.layers[-1]
        self.rest = _binomials(interior, mines - max(totals), mines - min(totals))
        """The ways for the interior to hold each number of mines, up to a common factor."""
        self.total = sum([ways * self.rest.get(mines - n, 0) for n, ways in totals.items()])
        """The number of layouts, up to the same common factor."""
        self._weights: dict[Group, Layer] | None = None

    def layout_count(self) -> int:
        some = min(self.rest)
        layouts = self.total * comb(self.interior, some) // self.rest[some]
        for group in self.groups:
            if len(group.ways) == 1:
                layouts *= sum(group.ways.values())
        return layouts

    def interior_odds(self) -> tuple[int, int]:
        """The chance of a mine in an interior cell, as a fraction."""
        totals = self.layers[-1]
        mined = sum([totals.get(self.mines - n, 0) * ways * n for n, ways in self.rest.items()])
        return mined, self.total * max(self.interior, 1)

    def weights(self, group: Group) -> Layer:
        """For each total of a group, the ways to place the other mines elsewhere."""
        if len(group.ways) == 1:
            return dict.fromkeys(group.ways, 1)
        if self._weights is None:
            self._weights = dict(self._weigh())
        return self._weights[group]

    def _weigh(self) -> Iterator[tuple[Group, Layer]]:
        ahead = {total: self.rest.get(self.mines - total, 0) for total in self.layers[-1]}
        for group, before in zip(reversed(self.varying), self.layers[-2::-1], strict=True):
            behind = dict.fromkeys(before, 0)
            weights = {}
            for mines, ways in group.ways.items():
                weight = 0
                for total, arrangements in before.items():
                    weight += arrangements * ahead[total + mines]
                    behind[total] += ways * ahead[total + mines]
                weights[mines] = weight
            yield group, weights
            ahead = behind


def odds_in(group: Group, weights: Layer) -> list[Odds]:
    """The odds of each box of a group, given the weight of each total that it may hold."""
    layouts = weighted_sum(group.ways, weights)
    return [
        (mined, layouts * len(box.cells), box.cells)
        for box, mined in zip(group.boxes, group.mines_in_boxes(weights), strict=True)
        if box.cells
    ]


def weighted_sum(ways: Layer, weights: Layer) -> int:
    return sum([arrangements * weights[total] for total, arrangements in ways.items()])


def _binomials(cells: int, fewest: int, most: int) -> dict[int, int]:
    """comb(cells, k) for each k in a range, all divided by one factor to keep them small."""
    fewest, most = max(fewest, 0), min(most, cells)
    value = 1
    for k in range(fewest + 1, most + 1):
        value *= k
    values = {}
    for k in range(fewest, most + 1):
        values[k] = value
        value = value * (cells - k) // (k + 1)
    return values

"""Counting the ways to meet a group of clues, without listing them.

The count is dynamic programming along the frontier, a box of cells at each stage. A state is one
integer. Its low bits hold the mines used so far, the next four a tally for what-ifs, and above
them is a five-bit lane for each half-done clue, holding the mines that the clue still needs.
A lane's top bit, its guard, is set if the need falls below 0 or, once `slack` is added, exceeds
the cells left to it. So a finished clue's lane is 0 in every state, and free for another clue.
"""

from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from ..engine.errors import TooComplexError
from .boxes import Box, independent_groups
from .clues import Clue

STEP_BUDGET = 4_000_000

_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]
_TALLY, _FIRST_LANE = 1 << 24, 28
_LANE, _GUARD = 5, 16

# How many arrangements lead to each state.
Layer = dict[int, int]


class Budget:
    """Steps left to spend. Steps, not seconds, so that every machine gives the same answer."""

    def __init__(self, steps: int = STEP_BUDGET) -> None:
        self._steps = self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooComplexError(
                f"counting this position takes more than {self._steps:,} steps: "
                "too many clues depend on one another; open more cells first"
            )


class UnmetClueError(Exception):
    """No arrangement meets the clue at index `args[0]` together with those before it."""


class Stage(NamedTuple):
    """A box: cells that touch the same clues, so that only their number of mines matters."""

    cells: Sequence[int]
    choices: list[tuple[int, int]]
    """Each number of mines, and the ways to place them."""
    start: int = 0
    per_mine: int = 1
    """A choice adds `start + mines * per_mine` to the state."""
    slack: int = 0
    guards: int = 0


def closing(amount: int) -> Stage:
    """A stage without cells that takes `amount` off the state."""
    return Stage((), _CHOICES[0], -amount)


class Group:
    """The arrangements of cells whose clues touch no others."""

    def __init__(self, clues: list[Clue], stages: list[Stage], layers: list[Layer]) -> None:
        self.clues = clues
        self.stages = stages
        self.layers = layers
        """The states before each stage, and after the last."""
        self.ways = layers[-1]
        """How many arrangements there are with each total of mines."""

    @property
    def cells(self) -> list[int]:
        return [cell for stage in self.stages for cell in stage.cells]

    def mines_in_boxes(self, weights: Mapping[int, int]) -> list[int]:
        """For each box, its mines summed over all arrangements, each weighted by its total."""
        sums = []
        ahead = weights
        for (_, choices, start, per_mine, _, _), states in zip(
            reversed(self.stages), self.layers[-2::-1], strict=True
        ):
            behind: Layer = {}
            in_box = 0
            for mines, ways in choices:
                change = start + mines * per_mine
                for state, weight in ahead.items():
                    state -= change
                    if state in states:
                        weight *= ways
                        behind[state] = behind.get(state, 0) + weight
                        if mines:
                            in_box += states[state] * weight * mines
            sums.append(in_box)
            ahead = behind
        return sums[::-1]

    def ways_with(self, pattern: Mapping[int, bool], budget: Budget) -> Layer:
        """`ways`, if each cell of the pattern is a mine or not as it says."""
        stages, first = list(self.stages), len(self.stages)
        for depth, stage in enumerate(stages):
            if not pattern.keys().isdisjoint(stage.cells):
                given = [pattern[cell] for cell in stage.cells if cell in pattern]
                choices = _CHOICES[len(stage.cells) - len(given)]
                stages[depth] = Stage((), [(sum(given) + n, w) for n, w in choices], *stage[2:])
                first = min(first, depth)
        return count(stages, self.layers[: first + 1], budget)[-1]


def count(stages: list[Stage], layers: list[Layer], budget: Budget, cost: int = 1) -> list[Layer]:
    """Extend `layers` to the end of the stages, or until no state is left."""
    states = layers[-1]
    for _, choices, start, per_mine, slack, guards in stages[len(layers) - 1 :]:
        # Long groups have long numbers, which cost more.
        budget.spend(len(states) * len(choices) * (cost + len(layers) // 500))
        following: Layer = {}
        for mines, ways in choices:
            change = start + mines * per_mine
            for state, arrangements in states.items():
                state += change
                if not (state | state + slack) & guards:
                    following[state] = following.get(state, 0) + arrangements * ways
        layers.append(states := following)
        if not states:
            break
    return layers


def count_groups(clues: Sequence[Clue], budget: Budget) -> list[Group]:
    """Split clues into independent groups, and count each. Raises `UnmetClueError`."""
    return [count_group(clues, boxes, budget) for boxes in independent_groups(clues)]


def count_group(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> Group:
    stages = []
    next_lane = _FIRST_LANE
    free_lanes: list[int] = []
    lanes: dict[int, int] = {}
    room: dict[int, int] = {}
    for numbers, cells in boxes:
        size = len(cells)
        needs = units = slack = 0
        finished = []
        for number in numbers:
            if number not in lanes:
                if not free_lanes:
                    free_lanes.append(1 << next_lane)
                    next_lane += _LANE
                lanes[number] = free_lanes.pop()
                room[number] = len(clues[number].cells)
                needs += clues[number].need * lanes[number]
            unit = lanes[number]
            room[number] = left = room[number] - size
            units += unit
            slack += (_GUARD - 1 - left) * unit
            if not left:
                finished.append(unit)
        free_lanes += finished
        stages.append(Stage(cells, _CHOICES[size], needs, 1 - units, slack, units * _GUARD))
    layers = count(stages, [{0: 1}], budget)
    if not layers[-1]:
        raise UnmetClueError(clues[boxes[len(layers) - 2][0][0]].at)
    return Group([clues[number] for number in lanes], stages, layers)


def split_by_number(
    groups: Sequence[Group], cell: int, near: set[int], interior: list[int], budget: Budget
) -> dict[int, Group]:
    """Join groups and some `interior` cells into one in which `cell` is safe.

    Gives that group for each number of mines that the cells in `near` can hold. They share one
    count, which tallies those mines as it goes.
    """
    stages, first = [], None
    for group in groups:
        for stage in group.stages:
            cells, _, start, per_mine, slack, guards = stage
            if near.isdisjoint(cells) and cell not in cells:
                stages.append(stage)
                continue
            if first is None:
                first = len(stages)
            seen = [c for c in cells if c in near]
            unseen = [c for c in cells if c not in near and c != cell]
            if seen and unseen:
                stages.append(Stage(unseen, _CHOICES[len(unseen)], start, per_mine, 0, guards))
                start = 0
            cells, per_mine = (seen, per_mine + _TALLY) if seen else (unseen, per_mine)
            stages.append(Stage(cells, _CHOICES[len(cells)], start, per_mine, slack, guards))
    stages.append(Stage(interior, _CHOICES[len(interior)], 0, 1 + _TALLY))
    layers = count(stages, groups[0].layers[: (first or 0) + 1] if groups else [{0: 1}], budget)
    ways: dict[int, Layer] = {}
    for state, arrangements in layers[-1].items():
        number, total = divmod(state, _TALLY)
        ways.setdefault(number, {})[total] = arrangements
    return {
        number: Group([], [*stages, closing(number * _TALLY)], [*layers, ways[number]])
        for number in sorted(ways)
    }

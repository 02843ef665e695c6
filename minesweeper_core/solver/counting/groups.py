"""Counting the ways to meet a group of clues, without listing them."""

from collections.abc import Mapping, Sequence

from .budget import Budget
from .clues import Clue
from .stages import CHOICES, TALLY, Plan, Stage, closing, plans

# How many arrangements lead to each state.
Layer = dict[int, int]


class UnmetClueError(Exception):
    """No arrangement meets the clue at index `args[0]` together with those before it."""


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
                choices = CHOICES[len(stage.cells) - len(given)]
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
    return [count_group(plan, budget) for plan in plans(clues, budget)]


def count_group(plan: Plan, budget: Budget) -> Group:
    clues, stages = plan
    layers = count(stages, [{0: 1}], budget)
    if not layers[-1]:
        # Of the clues on the box that failed, blame the one with the least room left.
        done = {cell for stage in stages[: len(layers) - 1] for cell in stage.cells}
        near = [clue for clue in clues if stages[len(layers) - 2].cells[0] in clue.cells]
        raise UnmetClueError(min(sorted(near), key=lambda clue: len({*clue.cells} - done)).at)
    return Group(clues, stages, layers)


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
                stages.append(Stage(unseen, CHOICES[len(unseen)], start, per_mine, 0, guards))
                start = 0
            cells, per_mine = (seen, per_mine + TALLY) if seen else (unseen, per_mine)
            stages.append(Stage(cells, CHOICES[len(cells)], start, per_mine, slack, guards))
    stages.append(Stage(interior, CHOICES[len(interior)], 0, 1 + TALLY))
    layers = count(stages, groups[0].layers[: (first or 0) + 1] if groups else [{0: 1}], budget)
    ways: dict[int, Layer] = {}
    for state, arrangements in layers[-1].items():
        number, total = divmod(state, TALLY)
        ways.setdefault(number, {})[total] = arrangements
    return {
        number: Group([], [*stages, closing(number * TALLY)], [*layers, ways[number]])
        for number in sorted(ways)
    }

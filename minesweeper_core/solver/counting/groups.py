"""Counting the ways to meet each independent group of clues, without listing them.

The count is dynamic programming along the frontier, one box of cells at a time. A state is one
integer. Its low bits hold the mines used so far, the next four a tally for what-ifs, and above
them is a five-bit lane for each half-done clue, holding the mines that the clue still needs.
A lane's top bit, its guard, is set if the need falls below 0 or, once `slack` is added, exceeds
the cells left to it. So a finished clue's lane is 0 in every state, and free for another clue.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from math import comb
from typing import NamedTuple

from ...engine.graph import MOST_NEIGHBOURS
from .budget import Budget
from .clues import Clue, UnmetClueError

CHOICES = [
    [(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(MOST_NEIGHBOURS + 1)
]
TALLY = 1 << 24
_FIRST_LANE, _LANE, _GUARD = TALLY << 4, 5, 16
_WIDE = 1 << 256

# The clues that a box touches, by their places in the list of clues.
_Places = tuple[int, ...]
# The count after some boxes. Each key is a state: an int that packs the mines used so far and what
# each half-done clue still needs. Its value is how many arrangements of mines lead there.
Layer = dict[int, int]


class Box(NamedTuple):
    """Cells that touch the same clues, so that only their number of mines matters.

    A box without cells is for bookkeeping: it only changes the states (the keys of a `Layer`).
    """

    cells: Sequence[int]
    choices: list[tuple[int, int]]
    """Each number of mines, and the ways to place them."""
    start: int = 0
    per_mine: int = 1
    """A choice adds `start + mines * per_mine` to the state."""
    slack: int = 0
    guards: int = 0


class Plan(NamedTuple):
    """Clues that share no cell with any others, and the boxes that count them."""

    clues: list[Clue]
    boxes: list[Box]


class Group:
    """The arrangements of cells whose clues touch no others."""

    def __init__(self, clues: list[Clue], boxes: list[Box], layers: list[Layer]) -> None:
        self.clues = clues
        self.boxes = boxes
        self.layers = layers
        """The partial count before each box, and after the last."""
        self.ways = layers[-1]
        """How many arrangements there are with each total of mines."""

    @property
    def cells(self) -> list[int]:
        return [cell for box in self.boxes for cell in box.cells]

    def mines_in_boxes(self, weights: Mapping[int, int]) -> list[int]:
        """For each box, its mines summed over all arrangements, each times `weights[its total]`."""
        sums = []
        ahead = weights
        for (_, choices, start, per_mine, _, _), states in zip(
            reversed(self.boxes), self.layers[-2::-1], strict=True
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

    def ways_with(self, supposed: Mapping[int, bool], budget: Budget) -> Layer:
        """`ways`, if each of the supposed cells is a mine or not as given."""
        boxes, first = list(self.boxes), len(self.boxes)
        for depth, box in enumerate(boxes):
            if not supposed.keys().isdisjoint(box.cells):
                given = [supposed[cell] for cell in box.cells if cell in supposed]
                choices = CHOICES[len(box.cells) - len(given)]
                boxes[depth] = Box((), [(sum(given) + n, w) for n, w in choices], *box[2:])
                first = min(first, depth)
        return extend_layers(boxes, self.layers[: first + 1], budget)[-1]


def subtracting(amount: int) -> Box:
    """A box without cells that takes `amount` off each key of a `Layer`."""
    return Box((), CHOICES[0], -amount)


def plans(clues: Sequence[Clue], budget: Budget) -> Iterator[Plan]:
    """A plan for each independent group.

    Counting costs more the more clues are half done, so the next clue to finish is always the
    one with the fewest boxes (sets of alike cells) left, and of those the first that was begun.
    """
    cells_of, boxes_of = _boxes(clues)
    left = list(map(len, boxes_of))
    # `lane` holds, for each clue, the lowest of the five bits that store its need in a state.
    lane, age = [0] * len(clues), [0] * len(clues)
    for first in sorted(range(len(clues)), key=left.__getitem__):
        if not left[first]:
            continue
        begun: list[Clue] = []
        boxes, waiting = [], [(0, 0, first)]
        free, next_lane, slack = [_FIRST_LANE], _FIRST_LANE << _LANE, 0
        while waiting:
            finishing = heappop(waiting)[2]
            if not left[finishing]:
                continue
            # Wide states cost extra steps, so that the budget runs out before the memory does.
            if next_lane > _WIDE:
                budget.spend(next_lane.bit_length() // 32)
            for places in boxes_of[finishing]:
                if not (cells := cells_of.pop(places, None)):
                    continue
                needs = lanes = 0
                for place in places:
                    if not lane[place]:
                        if not free:
                            free.append(next_lane)
                            next_lane <<= _LANE
                        lane[place], age[place] = free.pop(), len(begun)
                        begun.append(clue := clues[place])
                        needs += clue.need * lane[place]
                        slack += (_GUARD - 1 - len(clue.cells)) * lane[place]
                    lanes += lane[place]
                slack += len(cells) * lanes
                choices = CHOICES[len(cells)]
                boxes.append(Box(cells, choices, needs, 1 - lanes, slack, lanes * _GUARD))
                for place in places:
                    left[place] -= 1
                    if not left[place]:
                        free.append(lane[place])
                        slack -= (_GUARD - 1) * lane[place]
                    elif place != finishing:
                        heappush(waiting, (left[place], age[place], place))
        yield Plan(begun, boxes)


def _boxes(clues: Sequence[Clue]) -> tuple[dict[_Places, list[int]], list[list[_Places]]]:
    """The cells of each box, and the boxes of each clue."""
    touching: dict[int, _Places] = {}
    for place, clue in enumerate(clues):
        alone = (place,)
        for cell in clue.cells:
            touching[cell] = touching[cell] + alone if cell in touching else alone
    cells_of: dict[_Places, list[int]] = {}
    boxes_of: list[list[_Places]] = [[] for _ in clues]
    for cell, places in touching.items():
        if places in cells_of:
            cells_of[places].append(cell)
        else:
            cells_of[places] = [cell]
            for place in places:
                boxes_of[place].append(places)
    return cells_of, boxes_of


def extend_layers(
    boxes: list[Box], layers: list[Layer], budget: Budget, cost: int = 1
) -> list[Layer]:
    """Add a layer for each box not yet counted, stopping early if no arrangement is left."""
    states = layers[-1]
    for _, choices, start, per_mine, slack, guards in boxes[len(layers) - 1 :]:
        # A long group has large counts, whose arithmetic costs more.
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
    clues, boxes = plan
    layers = extend_layers(boxes, [{0: 1}], budget)
    if not layers[-1]:
        # Of the clues on the box that failed, blame the one with the least room left.
        done = {cell for box in boxes[: len(layers) - 1] for cell in box.cells}
        near = [clue for clue in clues if boxes[len(layers) - 2].cells[0] in clue.cells]
        raise UnmetClueError(min(sorted(near), key=lambda clue: len({*clue.cells} - done)).at)
    return Group(clues, boxes, layers)


def split_by_number(
    groups: Sequence[Group], cell: int, near: set[int], interior: list[int], budget: Budget
) -> dict[int, Group]:
    """Join groups and some `interior` cells into one in which `cell` is safe.

    Gives that group for each number of mines that the cells in `near` can hold. They share one
    count, which tallies those mines as it goes.
    """
    boxes, first = [], None
    for group in groups:
        for box in group.boxes:
            cells, _, start, per_mine, slack, guards = box
            if near.isdisjoint(cells) and cell not in cells:
                boxes.append(box)
                continue
            if first is None:
                first = len(boxes)
            seen = [c for c in cells if c in near]
            unseen = [c for c in cells if c not in near and c != cell]
            if seen and unseen:
                boxes.append(Box(unseen, CHOICES[len(unseen)], start, per_mine, 0, guards))
                start = 0
            cells, per_mine = (seen, per_mine + TALLY) if seen else (unseen, per_mine)
            boxes.append(Box(cells, CHOICES[len(cells)], start, per_mine, slack, guards))
    boxes.append(Box(interior, CHOICES[len(interior)], 0, 1 + TALLY))
    layers = extend_layers(
        boxes, groups[0].layers[: (first or 0) + 1] if groups else [{0: 1}], budget
    )
    ways: dict[int, Layer] = {}
    for state, arrangements in layers[-1].items():
        number, total = divmod(state, TALLY)
        ways.setdefault(number, {})[total] = arrangements
    return {
        number: Group([], [*boxes, subtracting(number * TALLY)], [*layers, ways[number]])
        for number in sorted(ways)
    }
